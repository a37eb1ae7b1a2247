#include "plan/tile/search.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "plan/factors.hpp"
#include "plan/tile/access.hpp"
#include "plan/tile/estimate.hpp"
#include "plan/tile/steps.hpp"

namespace stockade {
namespace {

// Below this, a direct butterfly always beats a convolution.
constexpr int64_t smallest_convolved_prime = 29;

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
    } else {
      search_clusters();
    }
    return std::move(best_);
  }

 private:
  // Every ordering worth trying of the radices of one axis.
  [[nodiscard]] std::vector<std::vector<int>> orderings(int64_t length, bool few) const {
    if (length > capacity_) return {};
    if (largest_prime_factor(length) > largest_prime_radix(arithmetic_, limits_)) return {};
    std::vector<std::vector<int>> found;
    for (std::vector<int>& set :
         radix_sets(static_cast<int>(length), arithmetic_ == Precision::f64 ? 25 : 36)) {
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
    }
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
      const int64_t lines = threads * widest / points;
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
    if (tile.bluestein || !step.has_leg()) return false;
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
    std::vector<Tile> tiles;
    combine(choices, tiles);
  }

  void combine(const std::vector<std::vector<Tile>>& choices, std::vector<Tile>& tiles) {
    if (tiles.size() < choices.size()) {
      for (const Tile& tile : choices[tiles.size()]) {
        tiles.push_back(tile);
        combine(choices, tiles);
        tiles.pop_back();
      }
      return;
    }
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

  void consider(std::span<const Tile> tiles, int blocks) {
    for (Design& design : launch_options(workload_of(passes_, tiles, blocks, limits_), limits_)) {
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
