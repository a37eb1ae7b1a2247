#include "plan/factors.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <utility>

#include "kernels/butterfly_shape.hpp"

namespace stockade {
namespace {

std::vector<int64_t> divisors(int64_t n) {
  std::vector<int64_t> found{1};
  size_t newest = 0;  // the divisors from here on came with the last prime
  int64_t last_prime = 1;
  for (const int64_t prime : prime_factors(n)) {
    const size_t first = prime == last_prime ? newest : 0;
    newest = found.size();
    for (size_t i = first; i < newest; ++i) found.push_back(found[i] * prime);
    last_prime = prime;
  }
  return found;
}

void descending_products(int n, int parts, int largest, std::vector<int>& chosen,
                         std::vector<std::vector<int>>& found) {
  if (parts == 0) {
    if (n == 1) found.push_back(chosen);
    return;
  }
  const auto least = std::max(2, static_cast<int>(std::pow(n, 1.0 / parts)));
  for (int radix = least; radix <= std::min(n, largest); ++radix) {
    if (n % radix != 0) continue;
    chosen.push_back(radix);
    descending_products(n / radix, parts - 1, radix, chosen, found);
    chosen.pop_back();
  }
}

// The most even first.
std::vector<std::vector<int>> products_of(int n, int parts, int largest) {
  std::vector<std::vector<int>> found;
  std::vector<int> chosen;
  descending_products(n, parts, largest, chosen, found);
  std::ranges::stable_sort(
      found, {}, [](const std::vector<int>& set) { return std::reduce(set.begin(), set.end()); });
  return found;
}

}  // namespace

std::vector<int64_t> prime_factors(int64_t n) {
  std::vector<int64_t> factors;
  for (int64_t p = 2; p * p <= n; p += p == 2 ? 1 : 2) {
    for (; n % p == 0; n /= p) factors.push_back(p);
  }
  if (n > 1) factors.push_back(n);
  return factors;
}

int64_t largest_prime_factor(int64_t n) {
  if (std::has_single_bit(static_cast<uint64_t>(n))) return std::min<int64_t>(n, 2);
  n >>= std::countr_zero(static_cast<uint64_t>(n));
  for (int64_t p = 3; p * p <= n;) n % p == 0 ? n /= p : p += 2;
  return n;
}

std::vector<std::vector<int64_t>> even_splits(int64_t n, int parts, int choices) {
  if (parts == 1) return {{n}};
  std::vector<std::pair<double, int64_t>> nearest;
  for (const int64_t divisor : divisors(n)) {
    if (divisor == 1 || divisor == n) continue;
    const double distance = std::abs(parts * std::log(divisor) - std::log(n));
    nearest.emplace_back(std::round(distance * 1e6), divisor);
  }
  std::ranges::sort(nearest);
  nearest.resize(std::min<size_t>(nearest.size(), choices));

  std::vector<std::vector<int64_t>> splits;
  for (const auto& [distance, first] : nearest) {
    for (std::vector<int64_t>& rest : even_splits(n / first, parts - 1, (choices + 1) / 2)) {
      rest.insert(rest.begin(), first);
      splits.push_back(std::move(rest));
    }
  }
  return splits;
}

std::vector<std::vector<int>> radix_sets(int n, int largest) {
  if (n == 1) return {{1}};
  const auto primes = prime_factors(n);
  largest = std::max(largest, static_cast<int>(primes.back()));
  std::vector<std::vector<int>> sets;
  int sizes_found = 0;
  for (int parts = 1; sizes_found < 2 && std::cmp_less_equal(parts, primes.size()); ++parts) {
    std::vector<std::vector<int>> found = products_of(n, parts, largest);
    found.resize(std::min<size_t>(found.size(), 2));
    sets.insert(sets.end(), found.begin(), found.end());
    sizes_found += found.empty() ? 0 : 1;
  }
  return sets;
}

std::vector<std::vector<int>> coprime_radix_sets(int n, int largest) {
  const auto primes = prime_factors(n);
  largest = std::max(largest, static_cast<int>(primes.back()));
  for (size_t parts = 1; parts <= std::min<size_t>(primes.size(), 4); ++parts) {
    for (std::vector<int>& set : products_of(n, static_cast<int>(parts), largest)) {
      if (coprime_groups(set).size() == parts) return {std::move(set)};
    }
  }
  return {};
}

std::vector<std::vector<int>> coprime_groups(const std::vector<int>& radices) {
  std::vector<std::vector<int>> groups;
  for (const int radix : radices) {
    std::vector<int> joined;
    std::erase_if(groups, [&](const std::vector<int>& group) {
      const bool shares = std::gcd(product(group), radix) > 1;
      if (shares) joined.insert(joined.end(), group.begin(), group.end());
      return shares;
    });
    joined.push_back(radix);
    groups.push_back(std::move(joined));
  }
  return groups;
}

std::vector<int> powers_of_root(int prime) {
  const int root = kernels::primitive_root(prime);
  std::vector<int> powers(prime - 1, 1);
  for (int q = 1; q < prime - 1; ++q) powers[q] = powers[q - 1] * root % prime;
  return powers;
}

std::vector<int64_t> fast_lengths(int64_t least, int count) {
  // Each odd factor makes the butterflies a few percent dearer than those of a power of two.
  std::vector<std::pair<double, int64_t>> ranked;
  for (int64_t sevens = 1, i = 0; sevens < 2 * least; sevens *= 7, ++i) {
    for (int64_t fives = sevens, j = 0; fives < 2 * least; fives *= 5, ++j) {
      for (int64_t odd = fives, k = 0; odd < 2 * least; odd *= 3, ++k) {
        int64_t length = odd;
        while (length < least) length *= 2;
        const auto percent = static_cast<double>(100 + 5 * i + 3 * j + 2 * k);
        ranked.emplace_back(static_cast<double>(length) * percent, length);
      }
    }
  }
  std::ranges::sort(ranked);
  std::vector<int64_t> lengths;
  for (const auto& [work, length] : ranked) {
    if (std::ssize(lengths) < count) lengths.push_back(length);
  }
  return lengths;
}

int64_t next_smooth(int64_t least) {
  int64_t best = 2 * least;
  for (int64_t sevens = 1; sevens < best; sevens *= 7) {
    for (int64_t fives = sevens; fives < best; fives *= 5) {
      for (int64_t odd = fives; odd < best; odd *= 3)
        best = std::min<int64_t>(best, odd * std::bit_ceil<uint64_t>(ceil_div(least, odd)));
    }
  }
  return best;
}

std::optional<int64_t> shortest_smooth_length(int64_t least, int64_t most, int largest_prime) {
  constexpr int64_t step = 16;  // which keeps rows aligned
  for (int64_t length = round_up(least, step); length <= most; length += step) {
    int64_t rest = length;
    for (int factor = 2; factor <= largest_prime; ++factor) {
      while (rest % factor == 0) rest /= factor;
    }
    if (rest == 1) return length;
  }
  return std::nullopt;
}

}  // namespace stockade
