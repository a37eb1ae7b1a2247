// stockade-tune, and the way its file reaches a program.
#include <algorithm>

#include "clients/common/engine.hpp"
#include "clients/tests/startup/sandbox.hpp"
#include "execute/trees.hpp"
#include "plan/planner.hpp"
#include "plan/tile/search.hpp"
#include "platform/platform.hpp"

namespace stockade::clients {
namespace {

testing::AssertionResult ends_in(const Outcome& outcome, int status, const std::string& text) {
  if (outcome.status == status && outcome.output.find(text) != std::string::npos) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << "status " << outcome.status << ": " << outcome.output;
}

class Tuner : public DeviceTest {
 protected:
  [[nodiscard]] Outcome tune(const std::string& list, const fs::path& output) const {
    write_file(sandbox / "list", list);
    return sandbox.run({"stockade-tune", sandbox / "list", "--output", output, "--trees", "1",
                        "--designs", "2", "--trials", "1"});
  }

  // With the trace and the plan log.
  [[nodiscard]] Outcome verify(const fs::path& tuning) const {
    return sandbox.run({"rocfft-bench", "--verify", "--token", to_token(problem)},
                       {{"STOCKADE_TUNING_FILE", tuning}, {"ROCFFT_LAYER", "9"}});
  }

  // The checked mode plans for another device than the tuner's.
  const ScopedVariable unchecked{"STOCKADE_HOST_CHECK", "0"};
  Sandbox sandbox;
  const fs::path file = sandbox / "tuning";
  const Problem problem{.lengths = {60}, .batch = 50, .placement = in_place};
};

TEST_F(Tuner, AddsAChoiceForEachProblem) {
  EXPECT_TRUE(ends_in(tune(to_token(problem), file), 0, to_token(problem)));
  EXPECT_TRUE(ends_in(tune("r2c batch=3 8", file), 0, "geometric mean of 1"));
  const Tuning tuning = read_tuning(file);
  for (const Problem& tuned : {problem, Problem{{8}, 3, r2c}}) {
    EXPECT_TRUE(tuning.tree_for(engine_problem(tuned), platform::query_limits()));
  }
}

TEST_F(Tuner, RefusesBadFilesAndLeavesThemAlone) {
  write_file(file, "my notes\n");
  EXPECT_TRUE(ends_in(tune("64", file), 1, "line 1: expected 'stockade-tuning 1'"));
  EXPECT_EQ(read_file(file), "my notes\n");
  EXPECT_TRUE(ends_in(tune("64", sandbox / "missing/tuning"), 1, "cannot write"));
  EXPECT_TRUE(ends_in(tune("64\nsixty", sandbox / "other"), 2, "line 2"));
}

TEST_F(Tuner, FileDecidesThePlan) {
  const DeviceLimits limits = platform::query_limits();
  Node tree = plan_tree(engine_problem(problem), limits);
  Kernel& kernel = *kernels_of(tree).at(0);
  kernel.design = find_designs(kernel.passes, limits, 5).at(4);
  Tuning tuning;
  tuning.record(engine_problem(problem), limits, tree);
  write_file(file, tuning.text());
  EXPECT_TRUE(ends_in(verify(file), 0, to_string(kernel.design) + ']'));
}

TEST_F(Tuner, FileThatIsDamagedOrMissingFailsThePlan) {
  EXPECT_TRUE(ends_in(verify(file), 1, file.string() + ": No such file"));
  EXPECT_TRUE(ends_in(verify(sandbox / "."), 1, "Is a directory"));
  write_file(file, "stockade-tuning 1\nnonsense\n");
  EXPECT_TRUE(ends_in(verify(file), 1, file.string() + ": line 2: expected 'device ...'"));
}

// Chooses the tree with the most work memory, for a length that needs none.
bool estimate_follows_the_file() {
  const auto row = engine_problem({{4096}, 8, r2c});
  const DeviceLimits limits = platform::query_limits();
  const Node tree = std::ranges::max(permitted_trees(row, limits), {}, work_bytes);
  Tuning tuning;
  tuning.record(row, limits, tree);
  const Sandbox sandbox;
  write_file(sandbox / "tuning", tuning.text());
  const ScopedVariable variable("STOCKADE_TUNING_FILE", sandbox / "tuning");
  size_t bytes = 0;
  return hipfftEstimate1d(4096, HIPFFT_R2C, 8, &bytes) == HIPFFT_SUCCESS && bytes > 0 &&
         std::cmp_greater_equal(bytes, work_bytes(tree));
}

using TunerDeathTest = DeviceTest;

// The file is read once, so this takes a new process.
TEST_F(TunerDeathTest, FileDecidesTheSizesThatHipfftReports) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_EXIT(std::exit(estimate_follows_the_file() ? 0 : 1), testing::ExitedWithCode(0), "");
}

}  // namespace
}  // namespace stockade::clients
