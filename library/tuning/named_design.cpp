#include "tuning/named_design.hpp"

#include <algorithm>
#include <charconv>
#include <sstream>
#include <utility>

#include "plan/cost/estimate.hpp"
#include "plan/factors.hpp"
#include "plan/kernel/access.hpp"
#include "plan/tile/cpu_design.hpp"
#include "plan/tile/search.hpp"

namespace stockade {
namespace {

// At least 1. Anything but a plain number is caught by writing the design out again.
int to_number(const std::string& word) {
  int number = 1;
  std::from_chars(word.data(), word.data() + word.size(), number);
  return std::clamp(number, 1, 1 << 16);
}

// Stops at a product that no tile could hold.
std::vector<std::vector<int>> to_radices(const std::string& word) {
  std::vector<std::vector<int>> axes(1);
  int64_t points = 1;
  for (size_t at = 0; at < word.size(); ++at) {
    const size_t end = word.find_first_of("x,", at);
    axes.back().push_back(to_number(word.substr(at, end - at)));
    if ((points *= axes.back().back()) > 1 << 16) break;
    if (end == std::string::npos) return axes;
    if (word[at = end] == ',') axes.emplace_back();
  }
  return {{1}};
}

// The choices that the name states for these passes, with an overlap of 1 if there is any.
std::optional<Design> parse_design(const std::string& name, std::span<const Pass> passes) {
  std::istringstream words(name);
  std::string word;
  const auto next = [&] {
    std::string taken = std::exchange(word, "");
    words >> word;
    return taken;
  };
  const auto skip = [&](const char* keyword) { return word == keyword && !next().empty(); };
  next();
  Design design;
  for (const Pass& pass : passes) {
    Tile& tile = design.tiles.emplace_back();
    skip("then");
    tile.in_registers = skip("registers");
    tile.staged_load = skip("staged");
    tile.paired = skip("paired");
    const bool pruned = skip("pruned");
    tile.radices = to_radices(next());
    if (pruned) tile.pruned_digit = digit_by_reals(pass, tile);
    if (product(tile.radices[0]) > complex_length(pass, tile, 0)) tile.method = Bluestein{};
    if (pass.matrices() != nullptr || pass.transposes()) tile.method = Direct{};
    if (skip("rader")) tile.method = Rader{to_radices(next())};
    tile.staged_store = skip("staged");
    if (skip("lines")) tile.lines = to_number(next());
  }
  const bool overlapped = skip("overlapped");
  for (Tile& tile : design.tiles) tile.overlap = overlapped ? 1 : 0;
  if (skip("threads")) design.threads = to_number(next());
  if (skip("cluster")) design.blocks = to_number(next());
  if (skip("resident")) design.resident_blocks = to_number(next());
  return to_string(design) == name ? std::optional(design) : std::nullopt;
}

bool fits_block(const Pass& pass, const Tile& tile, int blocks, const DeviceLimits& limits) {
  const InCluster* cluster = pass.cluster();
  const bool shared_out = cluster == nullptr
                              ? blocks == 1
                              : blocks > 1 && int64_t{blocks} * tile.lines >= cluster->lines;
  return shared_out && tile.lines % pass.lines_together() == 0 && can_run(pass, tile, limits) &&
         line_points(tile) * tile.lines <= block_capacity(pass.arithmetic, limits) &&
         (!tile.in_registers || may_wait_in_registers(pass, tile)) &&
         fits_script(lower(pass, tile).sweeps()) &&
         (may_stage(pass, tile) || !(tile.staged_load || tile.staged_store));
}

}  // namespace

std::optional<Design> design_named(const std::string& name, std::span<const Pass> passes,
                                   const DeviceLimits& limits) {
  std::optional<Design> named = parse_design(name, passes);
  if (!named || named->blocks > limits.blocks_per_cluster) return {};
  std::vector<Tile>& tiles = named->tiles;
  if (limits.is_cpu()) {
    std::optional<Design> design = cpu_design(passes[0], tiles[0], limits);
    return design && to_string(*design) == name ? design : std::nullopt;
  }
  for (size_t i = 0; i < passes.size(); ++i) {
    if (!fits_block(passes[i], tiles[i], named->blocks, limits)) return {};
  }
  if (std::exchange(tiles.back().overlap, 0) > 0) {
    const int overlap = aligning_overlap(passes, tiles.back(), limits.cache_units);
    if (overlap == 0) return {};
    for (Tile& tile : tiles) tile.overlap = overlap;
  }
  const std::vector<Workload> workloads = workloads_of(passes, tiles, named->blocks, limits);
  const int threads = named->threads;
  if (threads == 0 || threads % limits.warp_size != 0 ||
      threads > most_threads(workloads[0], limits))
    return {};
  std::vector<Design> options =
      launch_options(passes, workloads, threads, limits, named->resident_blocks);
  if (options.empty()) return {};
  options[0].tiles = std::move(tiles);
  return std::move(options[0]);
}

}  // namespace stockade
