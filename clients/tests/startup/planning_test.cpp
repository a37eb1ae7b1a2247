// The work that planning avoids, or does all at once.
#include "clients/tests/startup/sandbox.hpp"
#include "execute/emitted_tree.hpp"
#include "execute/trees.hpp"

namespace stockade::clients {
namespace {

stockade::Problem row(int64_t length) {
  stockade::Problem problem;
  problem.axes = {{length, 1, 1}};
  return problem;
}

TEST(EmittedTrees, TheNewestAreRememberedForTheirProblemAndLimits) {
  const DeviceLimits limits = named_limits("h100").value();
  const std::weak_ptr first = emitted_tree_for(row(64), limits);
  EXPECT_EQ(emitted_tree_for(row(64), limits), first.lock());
  EXPECT_NE(emitted_tree_for(row(64), named_limits("amd-wave64").value()), first.lock());

  stockade::Problem scaled = row(2);
  for (size_t i = 0; i < retained_problems; ++i) {
    scaled.scale += 1;
    EXPECT_EQ(emitted_tree_for(scaled, limits)->kernels.at(0)->passes[0].scale, scaled.scale);
  }
  EXPECT_TRUE(first.expired());
}

using Replanning = DeviceTest;

TEST_F(Replanning, CompilesNothingAndGivesTheSameBits) {
  const Problem problem{{131}};
  const Values input = random_input(problem);
  const Values first = result_of(problem, Plan(problem), input);
  const ScopedVariable no_cache("ROCFFT_RTC_CACHE_READ_DISABLE", "1");
  Log rtc("32", "ROCFFT_LOG_RTC_PATH");
  EXPECT_TRUE(identical(result_of(problem, Plan(problem), input), first));
  EXPECT_EQ(compilations(rtc), 0);
}

#ifdef STOCKADE_PLATFORM_HOST
// This compiler fails unless a second one starts beside it.
TEST(Compiling, TheKernelsOfAPlanAreCompiledTogether) {
  const Sandbox sandbox;
  write_file(sandbox / "compiler", R"sh(#!/bin/sh
mktemp "$HOME/XXXXXX"
for wait in $(seq 300); do
  [ "$(ls "$HOME" | wc -l)" -ge 2 ] && exec ')sh" STOCKADE_BUILD_COMPILER R"sh(' "$@"
  sleep 0.1
done
)sh");
  fs::permissions(sandbox / "compiler", fs::perms::owner_all);
  EXPECT_EQ(sandbox.compiled_by({{1 << 19}}, {{"STOCKADE_HOST_COMPILER", sandbox / "compiler"}}),
            2);
}
#endif

}  // namespace
}  // namespace stockade::clients
