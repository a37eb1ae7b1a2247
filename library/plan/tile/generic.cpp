#include "plan/tile/generic.hpp"

#include <algorithm>
#include <optional>

#include "kernels/generic/script.hpp"
#include "plan/cost/estimate.hpp"
#include "plan/factors.hpp"
#include "plan/kernel/access.hpp"
#include "plan/tile/search.hpp"

namespace stockade {
namespace {

using kernels::generic_threads;
using kernels::largest_generic_radix;

// Slots are permuted within groups of 16, and a real spectrum has one more bin.
int64_t slots_of(const Tile& tile) {
  const int extra_bin = tile.paired && tile.uses<Stockham>() ? 1 : 0;
  return round_up((line_points(tile) + extra_bin) * tile.lines, 16);
}

// One line of the pass: direct if its factors allow, else as a convolution.
std::optional<Tile> line_of(const Pass& pass, int64_t capacity) {
  Tile tile;
  tile.paired = pass.halved() && pass.axes[0].length % 2 == 0 && pass.axes[0].length >= 4;
  const int64_t length = complex_length(pass, tile, 0);
  if (length > capacity) return std::nullopt;
  const bool padded = largest_prime_factor(length) > largest_generic_radix;
  if (padded && !may_convolve(pass)) return std::nullopt;
  if (padded) tile.method = Bluestein{};
  for (const int64_t points : padded ? fast_lengths(2 * length - 2, 4) : std::vector{length}) {
    tile.radices = {radix_sets(static_cast<int>(points), largest_generic_radix).front()};
    if (slots_of(tile) <= capacity && tile.radices[0].size() <= kernels::max_generic_digits) {
      return tile;
    }
  }
  return std::nullopt;
}

// Doubles the lines while that widens short runs of memory, or gives idle threads work.
void add_lines(const Pass& pass, const DeviceLimits& limits, Tile& tile) {
  const bool load_columns = lines_come_first(pass, End::load);
  const bool store_columns = lines_come_first(pass, End::store);
  // Along a row, four threads together fill a sector.
  const int most_lines = generic_threads / (load_columns && store_columns ? 1 : 4);
  const int64_t lines = volume(pass.batch);
  const int64_t capacity = block_capacity(pass.arithmetic, limits);
  const int64_t ample_slots = block_capacity(Precision::f64, limits);
  while (tile.lines < std::min<int64_t>(lines, most_lines)) {
    const int64_t run_bytes = tile.lines * complex_bytes(pass.arithmetic);
    const bool short_runs = (load_columns || store_columns) && run_bytes < 64;
    const bool many_blocks = lines / tile.lines >= 4 * limits.multiprocessors;
    const bool tiny = slots_of(tile) < 2 * generic_threads;
    const int64_t room = short_runs ? capacity : many_blocks || tiny ? ample_slots : 0;
    if (2 * slots_of(tile) > room) return;
    tile.lines *= 2;
  }
}

// Coarse, since it only has to rank the ways to split a long axis.
double cycles_of(const Pass& pass, const Tile& tile, const DeviceLimits& limits) {
  constexpr double sweep_instructions = 35;  // for each value
  constexpr double run_price_bytes = 32;
  const int64_t value_bytes = complex_bytes(pass.arithmetic);
  double copies = 1;
  for (const End end : {End::load, End::store}) {
    if (!lines_come_first(pass, end)) continue;
    copies += run_price_bytes / static_cast<double>(2 * tile.lines * value_bytes);
  }
  const int64_t values = volume(pass.batch) * complex_length(pass, tile, 0);
  const int64_t stages = std::ssize(tile.radices[0]);
  const int64_t sweeps = 2 + (tile.uses<Bluestein>() ? 2 * stages + 3 : stages);
  const int64_t turns = ceil_div(cluster_count(pass, tile), limits.multiprocessors);
  const auto warp_sweeps = static_cast<double>(ceil_div(slots_of(tile), 32) * sweeps);
  return copies * copy_cycles(values * value_bytes, limits) +
         static_cast<double>(turns) * warp_sweeps * sweep_instructions * limits.model.instruction;
}

}  // namespace

DeviceLimits for_generic_kernels(DeviceLimits limits) {
  limits.generic_kernels = true;
  limits.blocks_per_cluster = 1;
  limits.shared_bytes_per_block =
      std::min<int64_t>(limits.shared_bytes_per_block, kernels::generic_shared_bytes);
  return limits;
}

std::vector<Design> generic_designs(const Pass& pass, const DeviceLimits& limits) {
  if (pass.axes.size() > 1) return {};
  std::optional<Tile> tile = line_of(pass, block_capacity(pass.arithmetic, limits));
  if (!tile) return {};
  add_lines(pass, limits, *tile);

  Design design;
  design.generic = true;
  design.tiles = {*tile};
  design.threads = generic_threads;
  // The most blocks that leave the butterflies their registers; a callback may need them all.
  const bool callbacks = pass.load.storage.callback || pass.store.storage.callback;
  design.resident_blocks = callbacks ? 1 : pass.arithmetic == Precision::f64 ? 2 : 3;
  design.shared_partition =
      design.resident_blocks * shared_footprint(generic_block_bytes(pass, *tile, limits));
  design.cycles = cycles_of(pass, *tile, limits);
  return {design};
}

int64_t generic_block_bytes(const Pass& pass, const Tile& tile, const DeviceLimits& limits) {
  const int64_t half = limits.shared_bytes_per_block / 2;
  return round_up(slots_of(tile) * complex_bytes(pass.arithmetic), half);
}

}  // namespace stockade
