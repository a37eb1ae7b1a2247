// Inputs chosen for their values: known answers, the edges of half precision, and NaN.
#include <algorithm>
#include <cmath>
#include <limits>
#include <list>

#include "clients/tests/accuracy/cases.hpp"

namespace stockade::clients {
namespace {

void expect_answer(Problem problem, const Values& input, const Values& answer) {
  for (const auto precision : {f32, f64}) {
    problem.precision = precision;
    EXPECT_TRUE(transforms_correctly(problem, {input, answer}));
  }
}

using KnownAnswer = DeviceTest;

TEST_F(KnownAnswer, AxisOfLengthOneDecidesWhichAxisIsHalved) {
  const Values halved{10, {-2, 2}, -2};
  const Values whole{10, {-2, 2}, -2, {-2, -2}};
  expect_answer({.lengths = {4, 1}, .type = r2c}, {1, 2, 3, 4}, halved);
  expect_answer({.lengths = {1, 4}, .type = r2c}, {1, 2, 3, 4}, whole);
  expect_answer({.lengths = {4, 1}, .type = c2r}, halved, {4, 8, 12, 16});
  expect_answer({.lengths = {1, 4}, .type = c2r}, whole, {4, 8, 12, 16});
}

TEST_F(KnownAnswer, RealInverseOfImaginaryRamp) {
  const long double root = 4 * std::sqrt(2.0L);
  expect_answer({.lengths = {8}, .type = c2r}, {0, {0, 1}, {0, 2}, {0, 3}, {0, 4}},
                {0, -4 - root, 4, 4 - root, 0, root - 4, -4, 4 + root});
}

TEST_F(KnownAnswer, RealInverseTakesTheOuterAxisFirst) {
  expect_answer({.lengths = {4, 4}, .type = c2r}, {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 1},
                {58, 2, 10, 2, -24, -8, 0, 8, 6, -10, -10, -10, -24, 8, 0, -8});
}

TEST_F(KnownAnswer, OnesAtAMisalignedAddressSumIntoTheFirstBin) {
  const Problem problem{.lengths = {35, 35, 35}, .type = r2c, .precision = f64};
  Values spectrum(output_side(problem).grid.count());
  spectrum[0] = 42875;
  EXPECT_TRUE(transforms_correctly(problem, {Values(42875, 1), spectrum, true}));
}

using EdgeBins = CaseTest;

// The numbers of the elements that a Hermitian spectrum of `problem` has real.
std::vector<size_t> real_bins(const Problem& problem) {
  const size_t bins = problem.lengths[0] / 2 + 1;
  std::vector<size_t> indices;
  for (size_t row = 0; row < problem.batch; ++row) {
    indices.push_back(row * bins);
    if (problem.lengths[0] % 2 == 0) indices.push_back(row * bins + bins - 1);
  }
  return indices;
}

TEST_P(EdgeBins, ImaginaryPartsHaveNoEffectOnTheInverse) {
  const Problem inverse = reversed(problem());
  const Plan plan(inverse);
  Values input = random_input(inverse);
  const Values before = result_of(inverse, plan, input);
  for (const size_t bin : real_bins(inverse)) input[bin].imag(1e20L);
  EXPECT_TRUE(identical(result_of(inverse, plan, input), before));
}

TEST_P(EdgeBins, ComeOutReal) {
  const Values output = result_of(problem(), Plan(problem()), random_input(problem()));
  // Only even lengths promise exact zeros.
  const double tolerance =
      problem().lengths[0] % 2 == 0 ? 0 : 4 * error_bound(problem()) * std::sqrt(points(problem()));
  for (const size_t bin : real_bins(problem())) ASSERT_LE(std::abs(output[bin].imag()), tolerance);
}

INSTANTIATE_TEST_SUITE_P(Real, EdgeBins,
                         cases({rows(r2c, f32, {2, 15, 256, 257, 514, 131072, 20011, 2 * 20011}),
                                rows(r2c, f64, {59049})}),
                         case_name);

using HalfRange = CaseTest;

TEST_P(HalfRange, ScaleBringsBackSumsThatWouldOverflow) {
  for (Problem scaled : {problem(), reversed(problem())}) {
    scaled.scale = std::exp2(-std::ceil(std::log2(points(scaled)) / 2) - 3);
    EXPECT_TRUE(transforms_correctly(scaled, {random_input(scaled, 1, 65000)}));
  }
}

// Every result equals the impulse, but turned by a twiddle or a chirp it would overflow.
TEST_P(HalfRange, LargeImpulseFits) {
  Values input(input_side(problem()).grid.count());
  input[0] = {60000, problem().type == r2c ? 0.0L : 60000};
  EXPECT_TRUE(transforms_correctly(problem(), {input}));
}

TEST_P(HalfRange, SmallValuesKeepTheirDigits) {
  EXPECT_TRUE(transforms_correctly(problem(), {random_input(problem(), 1, 0x1p-13)}));
}

INSTANTIATE_TEST_SUITE_P(Routes, HalfRange,
                         cases({rows(c2c, f16, {257, 4096, 65536, 20011}),
                                rows(r2c, f16, {15, 256, 131072}), batches(c2c, f16, {{1000, 60}}),
                                batches(r2c, f16, {{256, 60}})}),
                         case_name);

using BatchEntries = CaseTest;

TEST_P(BatchEntries, DoNotAffectTheirNeighbours) {
  for (Problem batch : {problem(), reversed(problem())}) {
    batch.batch = 4;
    const Plan plan(batch);
    Values input = random_input(batch);
    const auto second_entry = [](Values& values) {
      return std::span(values).subspan(values.size() / 4, values.size() / 4);
    };
    const auto other_results = [&] {
      Values output = result_of(batch, plan, input);
      for (Value& value : second_entry(output)) value = 0;
      return output;
    };
    const Values undisturbed = other_results();
    for (const long double wild : {1e30L, std::numeric_limits<long double>::quiet_NaN()}) {
      for (Value& value : second_entry(input)) value = {wild, wild};
      EXPECT_TRUE(identical(other_results(), undisturbed)) << batch << " beside " << wild;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Routes, BatchEntries,
                         cases({rows(c2c, f32, {3, 60, 257, 48000, 20011}),
                                rows(r2c, f32, {3, 15, 256, 257, 3375, 20011}),
                                rows(r2c, f64, {59049}), batches(r2c, f32, {{15, 7, 11}})}),
                         case_name);

// Plans that share lengths share kernels and tables, and must share only what is truly equal.
void expect_independent(const std::vector<Problem>& problems) {
  std::list<Plan> alive;
  for (const Problem& problem : problems) {
    EXPECT_TRUE(transforms_correctly(problem, alive.emplace_back(problem)));
  }
  auto plan = alive.begin();
  for (const Problem& problem : problems) EXPECT_TRUE(transforms_correctly(problem, *plan++));
}

class LivePlans : public DeviceTest, public testing::WithParamInterface<bool> {};

TEST_P(LivePlans, DoNotAffectEachOther) {
  std::vector<Problem> problems;
  for (const size_t a : {8, 16, 32}) {
    for (const size_t b : {8, 16, 32}) {
      problems.insert(problems.end(),
                      {{{a, b}}, {{2 * a, b}, 1, r2c}, {{a, 2 * b}, 1, r2c}, {{a, b}, 1, r2c}});
    }
  }
  if (GetParam()) std::reverse(problems.begin(), problems.end());
  expect_independent(problems);
}

INSTANTIATE_TEST_SUITE_P(ComplexOrRealFirst, LivePlans, testing::Bool());

}  // namespace
}  // namespace stockade::clients
