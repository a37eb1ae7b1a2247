// A length a p b, where the digit of the prime p is transformed in shared memory as a correlation.
#include <algorithm>
#include <numeric>
#include <utility>

#include "plan/factors.hpp"
#include "plan/kernel/steps.hpp"

namespace stockade {
namespace {

// The pairs (a, b) worth trying whose product is `rest`.
std::vector<std::pair<int, int>> flanks(int rest, Precision arithmetic,
                                        const DeviceLimits& limits) {
  const auto fits = [&](int radix) {
    return radix <= (largest_prime_factor(radix) == radix ? largest_prime_radix(arithmetic, limits)
                                                          : largest_radix(arithmetic, limits));
  };
  std::vector<std::pair<int, int>> found;
  const auto add = [&](int larger) {
    if (!fits(larger) || !fits(rest / larger)) return;
    found.emplace_back(larger, rest / larger);
    if (larger * larger != rest) found.emplace_back(rest / larger, larger);
  };
  add(rest);
  for (const auto& split : even_splits(rest, 2, 1)) add(static_cast<int>(std::ranges::max(split)));
  return found;
}

}  // namespace

void Rader::add_tiles(const Pass& pass, Tile tile, const DeviceLimits& limits,
                      std::vector<Tile>& tiles) {
  constexpr int smallest_prime = 41;  // below it, a butterfly in registers always wins
  constexpr int longest_code = 84;    // radices that add up to more take over 3 s to compile
  const Precision arithmetic = pass.arithmetic;
  const int64_t length = complex_length(pass, tile, 0);
  if (!may_convolve(pass) || length > block_capacity(arithmetic, limits)) return;
  const auto prime = static_cast<int>(largest_prime_factor(length));
  if (prime < smallest_prime && prime <= largest_prime_radix(arithmetic, limits)) return;
  auto sets = orderings(prime - 1, Orders::descending, arithmetic, limits);
  if (sets.empty()) return;
  for (std::vector<int>& set : coprime_radix_sets(prime - 1, largest_radix(arithmetic, limits))) {
    if (std::ranges::count(sets, set) == 0) sets.push_back(std::move(set));
  }
  std::erase_if(sets, [&](const std::vector<int>& set) {
    return std::reduce(set.begin(), set.end()) > longest_code ||
           !are_radices_of(prime - 1, set, arithmetic, limits);
  });
  for (const auto& [before, after] : flanks(static_cast<int>(length / prime), arithmetic, limits)) {
    tile.radices = {{before, prime, after}};
    for (const std::vector<int>& set : sets)
      tiles.emplace_back(tile).method = Rader{coprime_groups(set)};
  }
}

bool Rader::can_run(const Pass& pass, const Tile& tile, const DeviceLimits& limits) const {
  const std::vector<int>& digits = tile.radices[0];
  if (!may_convolve(pass) || digits.size() != 3) return false;
  const auto fits = [&](int length, const std::vector<int>& radices) {
    return are_radices_of(length, radices, pass.arithmetic, limits);
  };
  int points = 1;
  for (const std::vector<int>& set : cycle) {
    if (set[0] == 1 || !fits(product(set), set) || std::gcd(points, product(set)) > 1) return false;
    points *= product(set);
  }
  return digits[prime_digit] == points + 1 && largest_prime_factor(points + 1) == points + 1 &&
         fits(digits[0], {digits[0]}) && fits(digits[2], {digits[2]}) &&
         line_points(tile) == complex_length(pass, tile, 0);
}

// The sweeps that permute the prime's digit transform the other two digits on their way.
void Rader::lower(const Pass& pass, const Tile& tile, LoweredPass& /*lowered*/,
                  std::vector<Sweep>& sweeps) const {
  const std::vector<int>& digits = tile.radices[0];
  if (digits[0] > 1 || sweeps.empty())
    sweeps.push_back(digits[0] > 1 ? stage(tile, 0, 0) : copy(tile));

  const size_t first = sweeps.size();
  const int64_t points = line_points(tile) / digits[prime_digit] * (digits[prime_digit] - 1);
  for (int set = 0; set < std::ssize(cycle); ++set) {
    for (int digit = 0; digit < std::ssize(cycle[set]); ++digit) {
      sweeps.push_back(stage(cycle[set], first_cycle_axis + set, digit, points));
    }
  }
  turn_back(Body::correlate, first, sweeps);

  if (digits[2] > 1) {
    Sweep& after = sweeps.emplace_back(stage(tile, 0, 2));
    after.body = Body::dit;
    after.span = digits[prime_digit];
    after.settled = digits[0];
    after.order = DigitOrder::output;
  } else if (!tile.paired || pass.halved() != End::store) {
    sweeps.push_back(copy(tile));
  }
}

MethodCost Rader::cost(const Pass& /*pass*/, const Tile& tile, const CostModel& model) {
  return {1.25 * tile.radices[0][prime_digit], line_points(tile) * tile.lines / 32,
          model.cycle_conflicts};
}

void Rader::add_tables(const Pass& /*pass*/, const Tile& /*tile*/, Tables& tables) const {
  for (const std::vector<int>& radices : cycle) tables.cycle.push_back(product(radices));
}

std::string Rader::name(const Pass& pass, const Tile& tile) {
  const int prime = tile.radices[0][prime_digit];
  const std::string cycle = "stockham " + std::to_string(prime - 1);
  return (prime == line_points(tile) ? "" : Stockham::name(pass, tile) + " with ") + "rader " +
         std::to_string(prime) + " (" + cycle + ", multiply, " + cycle + ')';
}

}  // namespace stockade
