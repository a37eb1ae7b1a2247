#include "plan/tile/search.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <numeric>
#include <utility>

#include "plan/factors.hpp"
#include "plan/tile/access.hpp"
#include "plan/tile/estimate.hpp"
#include "plan/tile/steps.hpp"

namespace stockade {
namespace {

// Below these, a butterfly in registers always beats Bluestein, and Rader in shared memory.
constexpr int64_t smallest_convolved_prime = 29;
constexpr int64_t smallest_cycled_prime = 41;

// A cycle whose radices add up to more would take over three seconds to compile.
constexpr int longest_cycle_code = 84;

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
  Search(std::span<const Pass> passes, const DeviceLimits& limits, size_t count)
      : passes_(passes),
        limits_(limits),
        count_(count),
        arithmetic_(passes[0].arithmetic),
        capacity_(block_capacity(arithmetic_, limits)) {}

  std::vector<Design> run() && {
    if (passes_.size() == 1) {
      search_blocks();
    } else if (is_pipelined(passes_[0])) {
      search_pipelines();
    } else {
      search_clusters();
    }
    return std::move(best_);
  }

 private:
  [[nodiscard]] int largest_radix() const { return arithmetic_ == Precision::f64 ? 25 : 36; }

  // Every ordering worth trying of the radices of one axis.
  [[nodiscard]] std::vector<std::vector<int>> orderings(int64_t length, bool few) const {
    if (length > capacity_) return {};
    if (largest_prime_factor(length) > largest_prime_radix(arithmetic_, limits_)) return {};
    std::vector<std::vector<int>> found;
    for (std::vector<int>& set : radix_sets(static_cast<int>(length), largest_radix())) {
      if (few && !found.empty() && found.back().size() == set.size()) continue;
      found.push_back(set);
      if (few || set.front() == set.back()) continue;
      std::ranges::reverse(set);
      found.push_back(set);
    }
    return found;
  }

  void add_direct(const Pass& pass, Tile tile, std::vector<Tile>& tiles) const {
    const size_t axis = tile.radices.size();
    if (line_points(tile) > capacity_) return;
    if (axis == pass.axes.size()) {
      tiles.push_back(std::move(tile));
      return;
    }
    const bool few = pass.axes.size() > 1 || passes_.size() > 1;
    tile.radices.emplace_back();
    for (std::vector<int>& radices : orderings(complex_length(pass, tile, axis), few)) {
      tile.radices.back() = std::move(radices);
      add_direct(pass, tile, tiles);
    }
  }

  // The chirp is symmetric, so its two tails may share one point: 2n - 2 is long enough.
  void add_bluestein(const Pass& pass, Tile tile, std::vector<Tile>& tiles) const {
    const int64_t length = complex_length(pass, tile, 0);
    if (pass.axes.size() > 1 || passes_.size() > 1 || 2 * length - 2 > capacity_) return;
    if (largest_prime_factor(length) < smallest_convolved_prime) return;
    tile.bluestein = true;
    for (const int64_t padded : fast_lengths(2 * length - 2, 4)) {
      for (std::vector<int>& radices : orderings(padded, true)) {
        tile.radices = {std::move(radices)};
        tiles.push_back(tile);
      }
    }
  }

  // The radices before and after the prime's digit, whose product is `rest`.
  [[nodiscard]] std::vector<std::pair<int, int>> flanks(int rest) const {
    const auto fits = [&](int radix) {
      return radix <= (largest_prime_factor(radix) == radix
                           ? largest_prime_radix(arithmetic_, limits_)
                           : largest_radix());
    };
    std::vector<std::pair<int, int>> found;
    const auto add = [&](int larger) {
      if (!fits(larger) || !fits(rest / larger)) return;
      found.emplace_back(larger, rest / larger);
      if (larger * larger != rest) found.emplace_back(rest / larger, larger);
    };
    add(rest);
    for (const auto& split : even_splits(rest, 2, 1))
      add(static_cast<int>(std::ranges::max(split)));
    return found;
  }

  void add_rader(const Pass& pass, Tile tile, std::vector<Tile>& tiles) const {
    const int64_t length = complex_length(pass, tile, 0);
    if (pass.axes.size() > 1 || passes_.size() > 1 || length > capacity_) return;
    const auto prime = static_cast<int>(largest_prime_factor(length));
    if (prime < smallest_cycled_prime && prime <= largest_prime_radix(arithmetic_, limits_)) return;
    std::vector<std::vector<int>> sets = orderings(prime - 1, true);
    if (sets.empty()) return;
    for (std::vector<int>& set : coprime_radix_sets(prime - 1, largest_radix())) {
      if (std::ranges::count(sets, set) == 0) sets.push_back(std::move(set));
    }
    std::erase_if(sets, [](const std::vector<int>& set) {
      return std::reduce(set.begin(), set.end()) > longest_cycle_code;
    });
    for (const auto& [before, after] : flanks(static_cast<int>(length / prime))) {
      tile.radices = {{before, prime, after}};
      for (const std::vector<int>& set : sets) {
        tile.cycle = coprime_groups(set);
        tiles.push_back(tile);
      }
    }
  }

  // The digit next to the reals is the one whose bins mirror each other. With only one stage
  // besides, the shorter runs in memory cost more than the saved work.
  void add_pruned(const Pass& pass, std::vector<Tile>& tiles) const {
    const bool plain = pass.axes.size() == 1 && passes_.size() == 1 && pass.twiddle_order == 0;
    if (!plain || pass.axes[0].length % 2 == 0) return;
    for (Tile tile : std::vector(tiles)) {
      const auto digits = static_cast<int>(tile.radices[0].size());
      if (digits < 3 || tile.bluestein || tile.is_rader()) continue;
      tile.pruned_digit = pass.kind == PassKind::real_forward ? 0 : digits - 1;
      tiles.push_back(std::move(tile));
    }
  }

  // The ways to compute one line of a pass.
  [[nodiscard]] std::vector<Tile> algorithms(const Pass& pass) const {
    const int64_t length = pass.axes[0].length;
    const bool real = pass.kind == PassKind::real_forward || pass.kind == PassKind::real_inverse;
    // The pre-process of several axes loads some bins twice, which a callback would notice.
    const bool loads_twice = pass.kind == PassKind::real_inverse && pass.axes.size() > 1;
    const bool pairs =
        real && length % 2 == 0 && length >= 4 && !(loads_twice && pass.load.storage.callback);
    std::vector<Tile> tiles;
    for (const bool half_length : {true, false}) {
      if (half_length ? !pairs : !tiles.empty() && length > 32) continue;
      Tile tile;
      tile.half_length = half_length;
      add_direct(pass, tile, tiles);
      add_bluestein(pass, tile, tiles);
      add_rader(pass, tile, tiles);
    }
    if (real) add_pruned(pass, tiles);
    return tiles;
  }

  [[nodiscard]] std::vector<int> line_counts(const Pass& pass, const Tile& tile) const {
    const int64_t points = line_points(tile);
    const int64_t most = std::min(volume(pass.batch), capacity_ / points);
    const bool columns = has_columns(pass);
    std::vector<int> counts;
    const auto add = [&](int64_t lines) {
      // Columns that do not fit are halved, which keeps their runs whole sectors.
      while (columns && lines > capacity_ / points) lines /= 2;
      counts.push_back(static_cast<int>(std::clamp<int64_t>(lines, 1, most)));
    };
    const int widest = std::ranges::max(steps_of(pass, tile), {}, &Step::size).size;
    for (const int64_t threads : {64, 128, 192, 256, 512}) {
      const int64_t lines = threads * widest / line_slots(tile);
      add(columns ? static_cast<int64_t>(std::bit_floor(static_cast<uint64_t>(lines))) : lines);
    }
    if (widest < 8) add(2048 / points);
    if (columns) {
      for (const int64_t lines : {2, 4, 8, 16, 32}) add(lines);
    }
    std::ranges::sort(counts);
    counts.erase(std::unique(counts.begin(), counts.end()), counts.end());
    return counts;
  }

  // Whether a sweep at this end would touch memory in pieces far shorter than the tile has.
  static bool could_stage(const Pass& pass, const Tile& tile, End end) {
    const std::vector<Step> steps = steps_of(pass, tile);
    const Step& step = end == End::load ? steps.front() : steps.back();
    if (tile.bluestein || tile.is_rader() || tile.pruned_digit >= 0 || !step.has_leg())
      return false;
    const Access access = access_of(pass, tile, end, step);
    return access.in_sweep.bytes < 128 && access.in_tile.bytes > 2 * access.in_sweep.bytes;
  }

  void search_blocks() {
    const Pass& pass = passes_[0];
    for (Tile& tile : algorithms(pass)) {
      for (const int lines : line_counts(pass, tile)) {
        tile.lines = lines;
        tile.staged_load = tile.staged_store = false;
        const bool stage_load = could_stage(pass, tile, End::load);
        const bool stage_store = could_stage(pass, tile, End::store);
        consider({&tile, 1}, 1);
        if (std::exchange(tile.staged_store, stage_store) != stage_store) consider({&tile, 1}, 1);
        if (std::exchange(tile.staged_load, stage_load) != stage_load) consider({&tile, 1}, 1);
      }
    }
  }

  void search_clusters() {
    std::vector<std::vector<Tile>> choices;
    choices.reserve(passes_.size());
    for (const Pass& pass : passes_) choices.push_back(algorithms(pass));
    each_combination(choices, [&](const std::vector<Tile>& tiles) { share_out(tiles); });
  }

  void share_out(std::vector<Tile> tiles) {
    const int64_t points = line_points(tiles[0]) * passes_[0].cluster_lines;
    for (const int blocks : {2, 3, 4, 6, 8, 12, 16}) {
      if (blocks > limits_.blocks_per_cluster || points > blocks * capacity_) continue;
      for (size_t i = 0; i < tiles.size(); ++i) {
        tiles[i].lines = static_cast<int>(
            round_up(ceil_div(passes_[i].cluster_lines, blocks), passes_[i].group));
      }
      consider(tiles, blocks);
    }
  }

  // The passes must agree on their threads. For each number, their best two tiles are combined.
  void search_pipelines() {
    constexpr size_t designs_of_each = 48;
    std::map<int, std::vector<std::vector<Tile>>> by_threads;
    for (size_t i = 0; i < passes_.size(); ++i) {
      for (Design& design : find_designs(passes_.subspan(i, 1), limits_, designs_of_each)) {
        auto& choices = by_threads.try_emplace(design.threads, passes_.size()).first->second;
        const bool known = !choices[i].empty() && choices[i][0] == design.tiles[0];
        if (choices[i].size() < 2 && !known) choices[i].push_back(std::move(design.tiles[0]));
      }
    }
    for (const auto& entry : by_threads) {
      each_combination(entry.second, [&](const std::vector<Tile>& tiles) {
        std::vector<Workload> workloads;
        workloads.reserve(tiles.size());
        for (size_t i = 0; i < tiles.size(); ++i) {
          workloads.push_back(workload_of(passes_.subspan(i, 1), {&tiles[i], 1}, 1, limits_));
        }
        enter(tiles, workloads, entry.first);
      });
    }
  }

  void consider(std::span<const Tile> tiles, int blocks) {
    const Workload workload = workload_of(passes_, tiles, blocks, limits_);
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
  const DeviceLimits& limits_;
  size_t count_;
  Precision arithmetic_;
  int64_t capacity_;
  std::vector<Design> best_;
};

}  // namespace

std::vector<Design> find_designs(std::span<const Pass> passes, const DeviceLimits& limits,
                                 size_t count) {
  return Search(passes, limits, count).run();
}

int largest_prime_radix(Precision arithmetic, const DeviceLimits& limits) {
  // The code of a butterfly grows with the square of its radix, and so does its compile time.
  const int by_registers = (limits.registers_per_thread - 32) * 4 / 5;
  return std::min(61, by_registers / (arithmetic == Precision::f64 ? 4 : 2));
}

int64_t block_capacity(Precision arithmetic, const DeviceLimits& limits) {
  return limits.shared_bytes_per_block / complex_bytes(arithmetic);
}

}  // namespace stockade
