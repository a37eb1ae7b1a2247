// Random problems against the reference.
#include <optional>

#include "clients/tests/support/check.hpp"
#include "clients/tests/support/random_problems.hpp"

namespace stockade::clients {
namespace {

class RandomProblem : public DeviceTest, public testing::WithParamInterface<int> {};

TEST_P(RandomProblem, IsRight) {
  const int seed = GetParam();
  const Problem problem = RandomProblems(seed).next(seed % 8 == 7 ? 400'000 : 50'000);

  // Two seeds in five are planned for an AMD device.
  std::optional<ScopedVariable> variable;
  std::string note;
  if (seed % 5 < 2) {
    const std::string limits = seed % 5 == 0 ? "amd-wave64" : "amd-wave32";
    variable.emplace("STOCKADE_LIMITS", limits);
    note = "with STOCKADE_LIMITS=" + limits;
  }
  EXPECT_TRUE(transforms_correctly(problem)) << note;
}

constexpr int quick_seeds = 16;

INSTANTIATE_TEST_SUITE_P(Quick, RandomProblem, testing::Range(0, quick_seeds),
                         testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(Long, RandomProblem, testing::Range(quick_seeds, 3000),
                         testing::PrintToStringParamName());

TEST(RandomProblems, SurviveTheirTokens) {
  RandomProblems problems(1);
  for (int count = 0; count < 2000; ++count) {
    const Problem problem = problems.next(1'000'000);
    const Problem parsed = from_token(to_token(problem));
    ASSERT_EQ(to_token(parsed), to_token(problem));
    ASSERT_EQ(buffer_sizes(parsed), buffer_sizes(problem)) << problem;
    ASSERT_EQ(parsed.scale, problem.scale) << problem;
    ASSERT_FALSE(output_side(parsed).may_overlap()) << problem;
  }
}

}  // namespace
}  // namespace stockade::clients
