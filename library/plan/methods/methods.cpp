#include "plan/methods/methods.hpp"

#include <algorithm>

#include "kernels/butterfly_shape.hpp"
#include "plan/factors.hpp"
#include "plan/kernel/design.hpp"

namespace stockade {
namespace {

bool may_pair(const Pass& pass) {
  // The pre-process of several axes loads some bins twice, which a callback would notice.
  const bool loads_twice =
      pass.halved() == End::load && (pass.axes.size() > 1 || pass.twins() != 0);
  const int64_t length = pass.axes[0].length;
  return (pass.halved() || pass.needs_pairs() || pass.convolves_reals()) && length % 2 == 0 &&
         length >= 4 && !(loads_twice && pass.load.storage.callback);
}

// On a GPU a large prime factor admits other radices of its size, but not on a CPU.
std::vector<std::vector<int>> radix_sets_for(int length, Precision arithmetic,
                                             const DeviceLimits& limits) {
  const int largest = largest_radix(arithmetic, limits);
  const auto prime = static_cast<int>(largest_prime_factor(length));
  if (!limits.is_cpu() || prime <= largest || prime == length) return radix_sets(length, largest);
  std::vector<std::vector<int>> sets = radix_sets_for(length / prime, arithmetic, limits);
  for (std::vector<int>& set : sets) set.insert(set.begin(), prime);
  return sets;
}

}  // namespace

std::vector<Tile> tiles_for(const Pass& pass, const DeviceLimits& limits) {
  std::vector<Tile> tiles;
  if (pass.matrices() != nullptr || pass.transposes()) {
    Direct::add_tiles(pass, {}, limits, tiles);
    return tiles;
  }
  for (const bool paired : {true, false}) {
    if (!paired && pass.needs_pairs()) continue;
    if (paired ? !may_pair(pass) : !tiles.empty() && pass.axes[0].length > 32) continue;
    for (const auto add : {Stockham::add_tiles, Bluestein::add_tiles, Rader::add_tiles}) {
      add(pass, {.paired = paired}, limits, tiles);
    }
  }
  return tiles;
}

bool can_run(const Pass& pass, const Tile& tile, const DeviceLimits& limits) {
  return tile.radices.size() == pass.axes.size() &&
         (tile.paired ? may_pair(pass) : !pass.needs_pairs()) &&
         (tile.pruned_digit < 0 || tile.uses<Stockham>()) &&
         std::visit([&](const auto& method) { return method.can_run(pass, tile, limits); },
                    tile.method);
}

bool may_convolve(const Pass& pass) {
  return pass.axes.size() == 1 && pass.cluster() == nullptr && pass.twins() == 0 &&
         !is_part_of_convolution(pass);
}

int largest_radix(Precision arithmetic, const DeviceLimits& limits) {
  if (limits.is_cpu()) return kernels::largest_cpu_radix;
  return arithmetic == Precision::f64 ? 25 : 36;
}

int largest_prime_radix(Precision arithmetic, const DeviceLimits& limits) {
  if (limits.is_cpu()) return kernels::largest_cpu_prime;
  // The code of a butterfly grows with the square of its radix, and so does its compile time.
  const int by_registers = (limits.registers_per_thread - limits.spare_registers - 32) * 4 / 5;
  return std::min(61, by_registers / (arithmetic == Precision::f64 ? 4 : 2));
}

bool are_radices_of(int64_t length, const std::vector<int>& radices, Precision arithmetic,
                    const DeviceLimits& limits) {
  const int largest =
      std::max(largest_radix(arithmetic, limits), largest_prime_radix(arithmetic, limits));
  const auto fits = [&](int radix) {
    return radix <= largest && (!limits.is_cpu() || kernels::is_cpu_radix(radix)) &&
           (radix > 1 || radices.size() == 1);
  };
  return std::ranges::all_of(radices, fits) && product(radices) == length;
}

std::vector<std::vector<int>> orderings(int64_t length, Orders orders, Precision arithmetic,
                                        const DeviceLimits& limits) {
  const bool few = orders == Orders::descending;
  if (length > block_capacity(arithmetic, limits)) return {};
  if (largest_prime_factor(length) > largest_prime_radix(arithmetic, limits)) return {};
  std::vector<std::vector<int>> found;
  for (std::vector<int>& set : radix_sets_for(static_cast<int>(length), arithmetic, limits)) {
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

int64_t block_capacity(Precision arithmetic, const DeviceLimits& limits) {
  const int64_t in_shared = limits.shared_bytes_per_block / complex_bytes(arithmetic);
  if (!has_registers_to_spare(limits)) return in_shared;
  // The values can have half the registers, and a built-in kernel counts them in 15 bits.
  const int64_t in_registers = limits.registers_per_multiprocessor * 2 / complex_bytes(arithmetic);
  return std::max(in_shared, std::min({2 * in_shared, in_registers, int64_t{1} << 14}));
}

bool has_registers_to_spare(const DeviceLimits& limits) {
  return 4 * limits.registers_per_multiprocessor >= 2 * limits.shared_bytes_per_multiprocessor;
}

}  // namespace stockade
