// The solver against listing every byte.
#include "problem/overlap.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <random>
#include <set>

namespace stockade::test {
namespace {

std::vector<int64_t> bytes_of(const Footprint& array, int64_t start = 0) {
  std::vector<int64_t> bytes(array.element_bytes());
  std::iota(bytes.begin(), bytes.end(), start);
  for (const auto& [count, step] : array.repeats()) {
    for (const int64_t byte : std::vector(bytes)) {
      for (int64_t i = 1; i < count; ++i) bytes.push_back(byte + i * step);
    }
  }
  return bytes;
}

Footprint random_footprint(std::mt19937_64& random, int64_t element_bytes) {
  Footprint array(element_bytes);
  const uint64_t widest = uint64_t{4} << random() % 7;
  const uint64_t factor = 1 + random() % 3;
  for (uint64_t rank = random() % 5; rank > 0; --rank) {
    array.add_axis(1 + random() % 5, factor * (random() % widest));
  }
  return array;
}

TEST(Overlap, WithinOneArrayMatchesBruteForce) {
  std::mt19937_64 random(1);
  int overlapping = 0;
  for (int trial = 0; trial < 20000; ++trial) {
    const Footprint array = random_footprint(random, 1 + trial % 2);
    const std::vector<int64_t> bytes = bytes_of(array);
    const bool expected = std::set(bytes.begin(), bytes.end()).size() < bytes.size();
    ASSERT_EQ(overlaps_itself(array), expected) << trial;
    ASSERT_EQ(array.span_bytes(), std::ranges::max(bytes) + 1) << trial;
    overlapping += expected ? 1 : 0;
  }
  EXPECT_NEAR(overlapping, 10000, 8000);
}

TEST(Overlap, BetweenTwoArraysMatchesBruteForce) {
  std::mt19937_64 random(2);
  int overlapping = 0;
  for (int trial = 0; trial < 10000; ++trial) {
    const Footprint first = random_footprint(random, 1 << random() % 3);
    const Footprint second = trial % 3 == 0 ? first : random_footprint(random, 1 << random() % 3);
    const int64_t range = first.span_bytes() + second.span_bytes() + 3;
    const int64_t distance = static_cast<int64_t>(random() % range) - second.span_bytes() - 1;
    const std::vector<int64_t> listed = bytes_of(first);
    const std::set taken(listed.begin(), listed.end());
    const bool expected = std::ranges::any_of(bytes_of(second, distance),
                                              [&](int64_t byte) { return taken.contains(byte); });
    ASSERT_EQ(overlap(first, second, distance), expected) << trial;
    overlapping += expected ? 1 : 0;
  }
  EXPECT_NEAR(overlapping, 5000, 4000);
}

Footprint of_axes(std::initializer_list<std::pair<int64_t, int64_t>> axes) {
  Footprint array(16);
  for (const auto& [length, stride] : axes) array.add_axis(length, stride);
  return array;
}

TEST(Overlap, IsExactForHugeArrays) {
  // With coprime strides p and q, the first meeting is q steps along one and p along the other.
  constexpr int64_t p = 100000007;
  constexpr int64_t q = 100000037;
  EXPECT_FALSE(overlaps_itself(of_axes({{q, p}, {p + 1, q}})));
  EXPECT_TRUE(overlaps_itself(of_axes({{q + 1, p}, {p + 1, q}})));

  const Footprint even_rows = of_axes({{8191, 1}, {4097, 2 * 8191}, {9000, 2 * 8191 * 4097}});
  EXPECT_FALSE(overlaps_itself(even_rows));
  EXPECT_FALSE(overlap(even_rows, even_rows, 16 * 8191));
  EXPECT_TRUE(overlap(even_rows, even_rows, 16 * 8191 + 1));
}

TEST(Overlap, IsDecidedForAxesThatInterleaveInEveryWay) {
  // Each stride is the product of the other three lengths, so remainders tell the indices apart.
  constexpr int64_t all = int64_t{251} * 257 * 263 * 269;
  EXPECT_FALSE(overlaps_itself(
      of_axes({{251, all / 251}, {257, all / 257}, {263, all / 263}, {269, all / 269}})));
}

}  // namespace
}  // namespace stockade::test
