// The number theory of planning.
#pragma once

#include <cstdint>
#include <functional>
#include <numeric>
#include <optional>
#include <vector>

namespace stockade {

constexpr int64_t ceil_div(int64_t a, int64_t b) { return (a + b - 1) / b; }
constexpr int64_t round_up(int64_t a, int64_t multiple) { return ceil_div(a, multiple) * multiple; }

// Ascending, with repeats; empty for 1.
std::vector<int64_t> prime_factors(int64_t n);
int64_t largest_prime_factor(int64_t n);

// Ways to write n as a product of `parts` factors above 1, the most even first, in any order.
// `choices` are tried for the first factor and fewer for each later one.
std::vector<std::vector<int64_t>> even_splits(int64_t n, int parts, int choices);

// The most even ways to write n with the fewest radices, and with one more; each descending.
// No radix is above `largest` unless a prime factor of n is.
std::vector<std::vector<int>> radix_sets(int n, int largest);

// The most even way to write n with the fewest such radices that are all coprime, if there is one.
std::vector<std::vector<int>> coprime_radix_sets(int n, int largest);

// The radices in sets, so that any two of different sets are coprime.
std::vector<std::vector<int>> coprime_groups(const std::vector<int>& radices);

template <class Factor>
Factor product(const std::vector<Factor>& factors) {
  return std::reduce(factors.begin(), factors.end(), Factor{1}, std::multiplies());
}

// g^q mod p for q < p - 1, where g is the primitive root that kernels use: Rader's order.
std::vector<int> powers_of_root(int prime);

// The `count` lengths from `least` on that promise the fastest FFT.
std::vector<int64_t> fast_lengths(int64_t least, int count);

// The first number from `least` on that has no prime factor past 7.
int64_t next_smooth(int64_t least);

// The first length in the range that has no prime factor past `largest_prime`. Such lengths lie far
// closer together than the fast ones.
std::optional<int64_t> shortest_smooth_length(int64_t least, int64_t most, int largest_prime);

}  // namespace stockade
