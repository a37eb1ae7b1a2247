// The planner goes through the output only for axes of many megabytes. These tests send small
// problems that way.
#include <gtest/gtest.h>

#include <optional>

#include "clients/tests/engine/run_tree.hpp"
#include "clients/tests/support/random_problems.hpp"
#include "plan/planner.hpp"
#include "plan/strategies/strategies.hpp"

namespace stockade::test {
namespace {

using clients::c2c, clients::c2r, clients::r2c;
using clients::f16, clients::f32, clients::f64, clients::in_place, clients::out_of_place;

// With a budget of `share` times the size of the data.
std::optional<Node> routed(const Problem& problem, const DeviceLimits& limits, double share) {
  const auto budget = static_cast<int64_t>(share * static_cast<double>(data_bytes(problem)));
  return through_output(Contest(normalized(problem), limits, budget, {}));
}

testing::AssertionResult is_right(const clients::Problem& problem, KernelKind kind, double share) {
  const DeviceLimits limits = platform::query_limits();
  const Node tree = routed(engine_problem(problem), limits, share).value();
  if (kind == KernelKind::specialized)
    return runs_correctly(problem, std::make_shared<const EmittedTree>(tree, limits));
  return runs_correctly(
      problem, BoundTree(std::make_shared<EmittedTree>(built_in_tree(tree, limits), limits)));
}

using ThroughOutput = clients::DeviceTest;

TEST_F(ThroughOutput, IsRightInEveryKindOfLayout) {
  const clients::Layout planar{.offsets = {2, 7}, .planar = true};
  const clients::Layout gaps{.strides = {3}, .offsets = {1}};
  const clients::Layout columns{.strides = {5}, .distance = 1};
  const clients::Layout shifted{.offsets = {3}};
  for (const clients::Problem& problem :
       std::vector<clients::Problem>{{{16, 7}, 1, c2r},
                                     {{15, 7}, 3, c2r, f64},
                                     {{2, 6, 5}, 2, c2r, f16},
                                     {{3, 67}, 2, c2r, f32, out_of_place, planar, gaps},
                                     {{12, 5, 4}, 2, c2r, f16, out_of_place, planar, gaps, 0.125},
                                     {{1, 9, 5}, 2, c2r},
                                     {{1, 9}, 3, c2r, f64, in_place, {}, gaps},
                                     {{20000, 2}, 1, c2r},
                                     {{10}, 5, c2r, f16, in_place, columns, columns, 4},
                                     {{9, 4, 3}, 5, c2r, f32, in_place, columns, gaps},
                                     {{9}, 5, r2c, f16, in_place, columns, columns, 4},
                                     {{8, 6, 3}, 2, r2c, f64, in_place, {}, gaps},
                                     {{67}, 5, c2c, f32, in_place, {}, columns},
                                     {{6, 10}, 2, c2c, f16, in_place, {}, shifted, 0.5}}) {
    for (const double share : {0.0, 0.7, 9.0})
      EXPECT_TRUE(is_right(problem, KernelKind::built_in, share));
  }
}

// Rows of even length are pairs in one plane; the others are in two, a stride apart.
TEST_F(ThroughOutput, IsRightWithCompiledKernels) {
  EXPECT_TRUE(is_right({{16, 6}, 1, c2r}, KernelKind::specialized, 0.7));
  EXPECT_TRUE(
      is_right({{15, 6}, 1, c2r, f32, out_of_place, {}, {{2}}}, KernelKind::specialized, 0.7));
}

void expect_random_problems_right(uint64_t seed, int count, KernelKind kind, size_t most_points) {
  clients::RandomProblems problems(seed);
  while (count > 0) {
    const clients::Problem problem = problems.next(most_points);
    if (!routed(engine_problem(problem), platform::query_limits(), 1)) continue;
    EXPECT_TRUE(is_right(problem, kind, 0.4 * (1 + --count % 3)));
  }
}

TEST_F(ThroughOutput, IsRightForRandomProblems) {
  expect_random_problems_right(0, 100, KernelKind::built_in, 3000);
}

class LongThroughOutput : public ThroughOutput, public testing::WithParamInterface<int> {};

TEST_P(LongThroughOutput, IsRightForRandomProblems) {
  expect_random_problems_right(GetParam(), 200, KernelKind::built_in, 50000);
  expect_random_problems_right(GetParam(), 6, KernelKind::specialized, 200000);
}

INSTANTIATE_TEST_SUITE_P(, LongThroughOutput, testing::Range(1, 9));

bool goes_through_output(const Problem& problem) {
  return to_string(plan_tree(problem, named_limits("h100").value())).starts_with("through");
}

TEST(Planner, GoesThroughTheOutputOnlyToKeepTheLimit) {
  EXPECT_TRUE(goes_through_output(engine_problem({{1 << 24, 2}, 1, c2r})));
  EXPECT_FALSE(goes_through_output(engine_problem({{1 << 24, 2}, 2, c2r})));
  EXPECT_FALSE(goes_through_output(engine_problem({{1 << 24, 2}, 1, c2r, f32, in_place})));
  EXPECT_FALSE(goes_through_output(engine_problem({{1024, 1024, 1024}, 1, c2r})));
  EXPECT_FALSE(goes_through_output(engine_problem({{10000019, 2}, 1, c2r})));
}

TEST(Planner, KeepsIntermediatesAwayFromAStoreCallback) {
  Problem problem = engine_problem({{1 << 24, 2}, 1, c2r});
  problem.output.callback = true;
  EXPECT_FALSE(goes_through_output(problem));
}

}  // namespace
}  // namespace stockade::test
