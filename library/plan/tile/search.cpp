#include "plan/tile/search.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <numeric>
#include <tuple>
#include <utility>

#include "common/shared_values.hpp"
#include "plan/cost/estimate.hpp"
#include "plan/factors.hpp"
#include "plan/kernel/access.hpp"
#include "plan/kernel/steps.hpp"
#include "plan/tile/cpu_design.hpp"

namespace stockade {
namespace {

// Calls `visit` with every way to take one tile from each list.
template <class Visit>
void each_combination(std::span<const std::vector<Tile>> choices, Visit visit,
                      std::vector<Tile> taken = {}) {
  if (choices.empty()) return visit(taken);
  taken.emplace_back();
  for (const Tile& tile : choices[0]) {
    taken.back() = tile;
    each_combination(choices.subspan(1), visit, taken);
  }
}

class Search {
 public:
  Search(std::span<const Pass> passes, const DeviceLimits& limits, size_t count,
         std::span<const Tile> arithmetic)
      : passes_(passes),
        arithmetic_(arithmetic),
        limits_(limits),
        count_(count),
        capacity_(block_capacity(passes[0].arithmetic, limits)) {}

  std::vector<Design> run() && {
    if (passes_.size() == 1) {
      search_blocks();
    } else if (passes_[0].pipeline() != nullptr) {
      search_pipelines();
    } else {
      search_clusters();
    }
    return std::move(best_);
  }

 private:
  [[nodiscard]] std::vector<Tile> tiles_of(size_t pass) const {
    if (arithmetic_.empty()) return tiles_for(passes_[pass], limits_);
    const Tile& fixed = arithmetic_[pass];
    return {{.method = fixed.method,
             .radices = fixed.radices,
             .paired = fixed.paired,
             .pruned_digit = fixed.pruned_digit}};
  }

  [[nodiscard]] std::vector<int> line_counts(const Pass& pass, const Tile& tile) const {
    const int64_t points = line_points(tile);
    const int64_t most = std::min(volume(pass.batch), capacity_ / points);
    const bool columns = has_columns(pass);
    std::vector<int> counts;
    const auto add = [&](int64_t lines) {
      // Columns that do not fit are halved, which keeps their runs whole sectors.
      while (columns && lines > capacity_ / points) lines /= 2;
      counts.push_back(
          static_cast<int>(round_up(std::clamp<int64_t>(lines, 1, most), pass.lines_together())));
    };
    const int widest = std::ranges::max(lower(pass, tile).sweeps(), {}, &Sweep::size).size;
    for (const int64_t threads : {64, 128, 192, 256, 512}) {
      const int64_t lines = threads * widest / line_slots(tile);
      add(columns ? static_cast<int64_t>(std::bit_floor(static_cast<uint64_t>(lines))) : lines);
    }
    if (widest < 8) add(2048 / points);
    if (columns) {
      for (const int64_t lines : {2, 4, 8, 16, 32}) add(lines);
    }
    std::erase_if(counts, [&](int lines) { return lines > most; });
    std::ranges::sort(counts);
    counts.erase(std::unique(counts.begin(), counts.end()), counts.end());
    return counts;
  }

  // Whether a sweep at this end would touch memory in pieces far shorter than the tile has.
  [[nodiscard]] bool gains_from_staging(const Pass& pass, const Tile& tile, End end) const {
    if (!may_stage(pass, tile)) return false;
    const std::vector<Sweep> sweeps = lower(pass, tile).sweeps();
    const Sweep& sweep = end == End::load ? sweeps.front() : sweeps.back();
    if (!sweep.has_leg()) return false;
    const Access access = access_of(pass, tile, end, sweep, limits_.cache_units);
    return access.in_sweep.bytes < access.units.line_bytes &&
           access.in_tile.bytes > 2 * access.in_sweep.bytes;
  }

  void search_blocks() {
    const Pass& pass = passes_[0];
    for (Tile& tile : tiles_of(0)) {
      for (const int lines : line_counts(pass, tile)) {
        tile.lines = lines;
        tile.staged_load = tile.staged_store = false;
        const bool stage_load = gains_from_staging(pass, tile, End::load);
        const bool stage_store = gains_from_staging(pass, tile, End::store);
        consider_block(tile);
        if (std::exchange(tile.staged_store, stage_store) != stage_store) consider_block(tile);
        if (std::exchange(tile.staged_load, stage_load) != stage_load) consider_block(tile);
      }
    }
  }

  // A tile gains from waiting in registers only if shared memory holds few like it.
  void consider_block(Tile& tile) {
    consider({&tile, 1}, 1);
    const int64_t bytes = line_slots(tile) * tile.lines * complex_bytes(passes_[0].arithmetic);
    if (!has_registers_to_spare(limits_) || 8 * bytes < limits_.shared_bytes_per_multiprocessor ||
        !may_wait_in_registers(passes_[0], tile))
      return;
    tile.in_registers = true;
    consider({&tile, 1}, 1);
    tile.in_registers = false;
  }

  void search_clusters() {
    std::vector<std::vector<Tile>> choices;
    choices.reserve(passes_.size());
    for (size_t i = 0; i < passes_.size(); ++i) choices.push_back(tiles_of(i));
    each_combination(choices, [&](const std::vector<Tile>& tiles) { share_out(tiles); });
  }

  void share_out(std::vector<Tile> tiles) {
    const int64_t points = line_points(tiles[0]) * passes_[0].cluster()->lines;
    const int64_t in_sector =
        limits_.cache_units.sector_bytes / complex_bytes(passes_[0].arithmetic);
    for (const int blocks : {2, 3, 4, 6, 8, 12, 16}) {
      if (blocks > limits_.blocks_per_cluster || points > blocks * capacity_) continue;
      for (size_t i = 0; i < tiles.size(); ++i) {
        tiles[i].lines = static_cast<int>(
            round_up(ceil_div(passes_[i].cluster()->lines, blocks), passes_[i].lines_together()));
      }
      consider(tiles, blocks);
      // Values travel between blocks in sectors, and a few spare lines can make those whole.
      bool widened = false;
      for (size_t i = 1; i < tiles.size(); ++i) {
        int& run = tiles[arrives_in_rows(passes_[i]) ? i - 1 : i].lines;
        const auto whole = static_cast<int>(round_up(run, std::lcm(in_sector, passes_[0].group())));
        widened |= std::exchange(run, whole) != whole;
      }
      if (widened) consider(tiles, blocks);
    }
  }

  // The passes must agree on their threads. For each number, their best two tiles are combined.
  void search_pipelines() {
    constexpr size_t designs_of_each = 48;
    std::map<int, std::vector<std::vector<Tile>>> by_threads;
    for (size_t i = 0; i < passes_.size(); ++i) {
      const auto fixed = arithmetic_.empty() ? arithmetic_ : arithmetic_.subspan(i, 1);
      for (Design& design : find_designs(passes_.subspan(i, 1), limits_, designs_of_each, fixed)) {
        auto& choices = by_threads.try_emplace(design.threads, passes_.size()).first->second;
        const bool known = !choices[i].empty() && choices[i][0] == design.tiles[0];
        if (choices[i].size() < 2 && !known) choices[i].push_back(std::move(design.tiles[0]));
      }
    }
    for (const auto& entry : by_threads) {
      each_combination(entry.second, [&](const std::vector<Tile>& tiles) {
        enter(tiles, workloads_of(passes_, tiles, 1, limits_), entry.first);
      });
    }
  }

  void consider(std::span<const Tile> tiles, int blocks) {
    enter_all_threads(tiles, blocks);
    if (const int overlap = aligning_overlap(passes_, tiles.back(), limits_.cache_units)) {
      std::vector<Tile> overlapped(tiles.begin(), tiles.end());
      for (Tile& tile : overlapped) tile.overlap = overlap;
      enter_all_threads(overlapped, blocks);
    }
  }

  void enter_all_threads(std::span<const Tile> tiles, int blocks) {
    const Workload workload = workload_of(passes_, tiles, blocks, limits_);
    if (workload.shared_bytes > limits_.shared_bytes_per_block) return;
    if (best_.size() == count_ && least_cycles(workload, limits_) >= best_.back().cycles) return;
    for (const int threads : thread_counts(workload, limits_))
      enter(tiles, {&workload, 1}, threads);
  }

  void enter(std::span<const Tile> tiles, std::span<const Workload> workloads, int threads) {
    for (Design& design : launch_options(passes_, workloads, threads, limits_)) {
      const auto place = std::ranges::upper_bound(best_, design.cycles, {}, &Design::cycles);
      if (std::cmp_greater_equal(place - best_.begin(), count_)) continue;
      design.tiles.assign(tiles.begin(), tiles.end());
      best_.insert(place, std::move(design));
      if (best_.size() > count_) best_.pop_back();
    }
  }

  std::span<const Pass> passes_;
  std::span<const Tile> arithmetic_;
  const DeviceLimits& limits_;
  size_t count_;
  int64_t capacity_;
  std::vector<Design> best_;
};

}  // namespace

bool may_stage(const Pass& pass, const Tile& tile) {
  return (tile.uses<Stockham>() || tile.uses<Direct>()) && tile.pruned_digit < 0 &&
         line_points(tile) > 1 && pass.cluster() == nullptr;
}

std::vector<Design> find_designs(std::span<const Pass> passes, const DeviceLimits& limits,
                                 size_t count, std::span<const Tile> arithmetic) {
  // The placements and directions of a problem, which are planned in a row, share most passes.
  using Key = std::tuple<std::vector<Pass>, size_t, std::vector<Tile>, DeviceLimits>;
  static auto& searches = *new SharedValues<Key, std::vector<Design>>(256);
  std::vector<Pass> same(passes.begin(), passes.end());
  for (Pass& pass : same) {
    pass.scale = 1;
    pass.load.conjugate = pass.store.conjugate = pass.load.streams = pass.store.streams = false;
    pass.out_of_place = may_overlap(passes);
  }
  return *searches.get({same, count, {arithmetic.begin(), arithmetic.end()}, limits}, [&] {
    return std::make_shared<const std::vector<Design>>(
        limits.is_cpu() ? cpu_designs(same[0], limits, count, arithmetic)
                        : Search(same, limits, count, arithmetic).run());
  });
}

}  // namespace stockade
