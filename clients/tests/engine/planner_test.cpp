#include "plan/planner.hpp"

#include <gtest/gtest.h>

#include "clients/tests/engine/problems.hpp"
#include "common/error.hpp"
#include "plan/factors.hpp"

namespace stockade::test {
namespace {

using Factors = std::vector<int64_t>;

TEST(Factoring, FindsPrimes) {
  EXPECT_EQ(prime_factors(1), Factors{});
  EXPECT_EQ(prime_factors(360), (Factors{2, 2, 2, 3, 3, 5}));
  EXPECT_EQ(prime_factors(int64_t{1000003} * 1000003), (Factors{1000003, 1000003}));
  EXPECT_EQ(largest_prime_factor(1), 1);
  EXPECT_EQ(largest_prime_factor(1216), 19);
}

TEST(Factoring, SplitsEvenlyFirst) {
  EXPECT_EQ(even_splits(1 << 20, 2, 3).at(0), (Factors{1024, 1024}));
  EXPECT_EQ(even_splits(1000000, 3, 3).at(0), (Factors{100, 100, 100}));
  EXPECT_TRUE(even_splits(10007, 2, 3).empty());
  EXPECT_EQ(radix_sets(4096, 16).at(0), (std::vector{16, 16, 16}));
}

TEST(Factoring, KeepsTheProduct) {
  for (int n = 1; n <= 2000; ++n) {
    SCOPED_TRACE(n);
    for (const Factors& split : even_splits(n, 3, 4)) EXPECT_EQ(product(split), n);
    EXPECT_FALSE(radix_sets(n, 16).empty());
    for (const std::vector<int>& radices : radix_sets(n, 16)) {
      EXPECT_EQ(product(radices), n);
      EXPECT_LE(radices.front(), std::max<int64_t>(16, largest_prime_factor(n)));
    }
    for (const int64_t padded : fast_lengths(n, 3)) {
      EXPECT_GE(padded, n);
      EXPECT_LE(largest_prime_factor(padded), 7);
    }
    const int64_t least = int64_t{977} * n;
    const int prime = std::array{5, 7, 13, 31}[n % 4];
    const int64_t smooth = shortest_smooth_length(least, 2 * least, prime).value();
    EXPECT_GE(smooth, least);
    EXPECT_LE(largest_prime_factor(smooth), prime);
    EXPECT_EQ(shortest_smooth_length(least, smooth, prime), smooth);
    EXPECT_FALSE(shortest_smooth_length(least, smooth - 1, prime));
  }
}

TEST(Factoring, GroupsRadicesThatShareAFactor) {
  using Sets = std::vector<std::vector<int>>;
  EXPECT_EQ(coprime_groups({16, 9, 7}), (Sets{{16}, {9}, {7}}));
  EXPECT_EQ(coprime_groups({10, 9, 7, 6}), (Sets{{7}, {10, 9, 6}}));
  EXPECT_EQ(coprime_radix_sets(1008, 36), (Sets{{16, 9, 7}}));
  EXPECT_EQ(coprime_radix_sets(192, 36), Sets{});
}

std::string refusal(std::vector<Axis> axes, Axis batch = {1, 1, 1}) {
  Problem problem;
  problem.axes = std::move(axes);
  problem.batch = {batch};
  try {
    plan_tree(problem, h100());
  } catch (const Error& error) {
    if (error.fault() == Fault::invalid_problem) return error.what();
  }
  return "accepted";
}

TEST(Planner, RefusesWhatIsPastTheLimits) {
  // Factoring this prime would take many seconds.
  constexpr int64_t huge = (int64_t{1} << 61) - 1;
  const std::string points = "the lengths multiply to more than 2^40 points";
  EXPECT_EQ(refusal({}), "a transform needs at least one axis");
  EXPECT_EQ(refusal({{0, 1, 1}}), "every length and the batch count must be at least 1");
  EXPECT_EQ(refusal({{8, 1, 1}, {8, 8, 8, AxisKind::real}}), "only the first axis can be real");
  EXPECT_EQ(refusal({{8, 1, -max_elements}}),
            "the output strides and distance span more than 2^56 elements");
  EXPECT_EQ(refusal({{8, std::numeric_limits<int64_t>::min(), 1}}), "a stride is under -2^56");
  EXPECT_EQ(refusal({{huge, 1, 1}}), points);
  EXPECT_EQ(refusal({{max_transform_points + 1, 1, 1}}), points);
  EXPECT_EQ(refusal({{int64_t{1} << 32, 1, 1}, {int64_t{1} << 32, 1, 1}}), points);
  EXPECT_EQ(refusal({{8, 1, 1}}, {huge, 0, 0}),
            "the lengths and the batch count multiply to more than 2^56 elements");
  EXPECT_EQ(refusal({{8, huge, 1}}), "the input strides and distance span more than 2^56 elements");
  EXPECT_EQ(refusal({{8, 1, 1}}, {9, 8, huge}),
            "the output strides and distance span more than 2^56 elements");
  EXPECT_EQ(refusal({{max_transform_points, 1, 1}}), "accepted");
}

TEST(Planner, KnowsWhichLayoutsOverwriteRowByRow) {
  Problem complex = packed({8, 6}, 3);
  EXPECT_TRUE(overwrites_row_by_row(complex));
  EXPECT_TRUE(overwrites_row_by_row(as_columns(complex)));
  EXPECT_TRUE(overwrites_row_by_row(as_planar(complex)));
  complex.batch[0].out_stride += 1;
  EXPECT_FALSE(overwrites_row_by_row(complex));
  complex.batch[0].length = 1;
  EXPECT_TRUE(overwrites_row_by_row(complex));
  complex.input.planar = true;
  EXPECT_FALSE(overwrites_row_by_row(complex));

  Problem real = packed({8}, 3, Precision::f32, Transform::real_forward);
  EXPECT_FALSE(overwrites_row_by_row(real));
  real.batch[0].in_stride = 10;
  EXPECT_TRUE(overwrites_row_by_row(real));
  real.batch[0] = {3, 8, 4};  // the last bin lies in the next row
  EXPECT_FALSE(overwrites_row_by_row(real));
}

TEST(Planner, ChoosesItsFirstCandidate) {
  for (const Problem& problem : {packed({360}, 1000), packed({1 << 20}, 4), packed({96, 80}, 50)}) {
    EXPECT_EQ(to_string(plan_tree(problem, h100())),
              to_string(candidate_trees(problem, h100()).at(0)));
  }
}

TEST(Planner, TakesManyRowsToAChunkBesideALargeTemporary) {
  const Problem problem = packed({32768, 32768}, 1, Precision::f64, Transform::real_inverse);
  DeviceLimits limits = named_limits("amd-wave64").value();
  limits.cache_bytes = 0;  // a pipeline would need no chunks
  const Node tree = plan_tree(problem, limits);
  const Node& rows = std::get<Sequence>(tree.value).children.back().node;
  EXPECT_LT(std::get<Chunks>(rows.value).count, 1000) << to_string(tree);
}

TEST(Planner, ReadsTheSpectrumOfALongConvolutionInOrder) {
  Problem problem = packed({1 << 20}, 64);
  problem.axes[0].filter_stride = 1;
  Convolution& convolution = problem.convolution.emplace();
  convolution.spectrum_rows = best_spectrum_rows(problem, h100());
  for (const bool callback : {false, true}) {
    problem.input.callback = callback;
    Node tree = plan_tree(problem, h100());
    std::vector<int64_t> steps;
    for (const Kernel* kernel : kernels_of(tree)) {
      for (const Pass& pass : kernel->passes) {
        if (pass.multiplies_by_filter()) steps.push_back(pass.axes[0].in.weight);
      }
    }
    EXPECT_EQ(steps, std::vector<int64_t>{1}) << to_string(tree);
  }
}

TEST(Planner, PrintsALineForEachNode) {
  Design design;
  design.tiles = {{.radices = {{8, 4}}, .lines = 5, .paired = true}};
  design.threads = 64;
  const Node kernel{
      Kernel{{whole_pass(packed({64}, 10, Precision::f32, Transform::real_forward))}, design}};
  const Node sequence{Sequence{"detour", 48, {{Role::temporary, Role::output, kernel}}}};
  EXPECT_EQ(to_string(Node{Chunks{3, 0, 0, {sequence}}}),
            "chunks of the batch\n"
            "  3 times, detour; 48 bytes of work memory\n"
            "    work -> output, kernel: stockham 32, r2c post-process; 10 lines "
            "[paired 8x4 lines 5 threads 64 resident 1]\n");
}

}  // namespace
}  // namespace stockade::test
