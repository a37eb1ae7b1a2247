#include "plan/tile/tiles.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "plan/factors.hpp"
#include "plan/tile/access.hpp"

namespace stockade {
namespace {

// Below these, a butterfly in registers always beats Bluestein, and Rader in shared memory.
constexpr int64_t smallest_convolved_prime = 29;
constexpr int64_t smallest_cycled_prime = 41;

// A cycle whose radices add up to more would take over three seconds to compile.
constexpr int longest_cycle_code = 84;

// How many orders of its radices an axis gets, which planning pays for in time.
enum class Orders { descending, both_ways, all };

class Tiles {
 public:
  Tiles(Precision arithmetic, Scope scope, const DeviceLimits& limits)
      : limits_(limits),
        arithmetic_(arithmetic),
        capacity_(block_capacity(arithmetic, limits)),
        in_cluster_(scope == Scope::cluster) {}

  [[nodiscard]] std::vector<Tile> of(const Pass& pass) const {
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

 private:
  [[nodiscard]] int largest_radix() const { return arithmetic_ == Precision::f64 ? 25 : 36; }

  // Every ordering worth trying of the radices of one axis.
  [[nodiscard]] std::vector<std::vector<int>> orderings(int64_t length, Orders orders) const {
    const bool few = orders == Orders::descending;
    if (length > capacity_) return {};
    if (largest_prime_factor(length) > largest_prime_radix(arithmetic_, limits_)) return {};
    std::vector<std::vector<int>> found;
    for (std::vector<int>& set : radix_sets(static_cast<int>(length), largest_radix())) {
      if (few && !found.empty() && found.back().size() == set.size()) continue;
      found.push_back(set);
      if (few || set.front() == set.back()) continue;
      if (orders == Orders::all && set.size() == 3) {
        while (std::ranges::prev_permutation(set).found) found.push_back(set);
      } else {
        found.emplace_back(set.rbegin(), set.rend());
      }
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
    const Orders orders = pass.axes.size() > 1 || in_cluster_ ? Orders::descending
                          : has_columns(pass)                 ? Orders::both_ways
                                                              : Orders::all;
    tile.radices.emplace_back();
    for (std::vector<int>& radices : orderings(complex_length(pass, tile, axis), orders)) {
      tile.radices.back() = std::move(radices);
      add_direct(pass, tile, tiles);
    }
  }

  // The chirp is symmetric, so its two tails may share one point: 2n - 2 is long enough.
  void add_bluestein(const Pass& pass, Tile tile, std::vector<Tile>& tiles) const {
    const int64_t length = complex_length(pass, tile, 0);
    if (pass.axes.size() > 1 || in_cluster_ || 2 * length - 2 > capacity_) return;
    if (is_part_of_convolution(pass)) return;
    if (largest_prime_factor(length) < smallest_convolved_prime) return;
    tile.bluestein = true;
    for (const int64_t padded : fast_lengths(2 * length - 2, 4)) {
      for (std::vector<int>& radices : orderings(padded, Orders::descending)) {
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
    if (pass.axes.size() > 1 || in_cluster_ || length > capacity_) return;
    if (is_part_of_convolution(pass)) return;
    const auto prime = static_cast<int>(largest_prime_factor(length));
    if (prime < smallest_cycled_prime && prime <= largest_prime_radix(arithmetic_, limits_)) return;
    std::vector<std::vector<int>> sets = orderings(prime - 1, Orders::descending);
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
    const bool plain = pass.axes.size() == 1 && !in_cluster_ && pass.twiddle_order == 0;
    if (!plain || pass.axes[0].length % 2 == 0) return;
    for (Tile tile : std::vector(tiles)) {
      const auto digits = static_cast<int>(tile.radices[0].size());
      if (digits < 3 || tile.bluestein || tile.is_rader()) continue;
      tile.pruned_digit = pass.kind == PassKind::real_forward ? 0 : digits - 1;
      tiles.push_back(std::move(tile));
    }
  }

  const DeviceLimits& limits_;
  Precision arithmetic_;
  int64_t capacity_;
  bool in_cluster_;
};

}  // namespace

std::vector<Tile> tiles_for(const Pass& pass, Scope scope, const DeviceLimits& limits) {
  return Tiles(pass.arithmetic, scope, limits).of(pass);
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
