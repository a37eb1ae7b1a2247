// --ngpus, --ingrid and --outgrid.
#include "clients/tests/bench/run_bench.hpp"
#include "clients/tests/support/environment.hpp"

namespace stockade::bench {
namespace {

class BenchBricks : public clients::DeviceTest {
  clients::ScopedVariable devices_{"STOCKADE_HOST_DEVICES", "2"};
};

TEST_F(BenchBricks, AreTimedAndVerified) {
  int devices = 0;
  ASSERT_EQ(hipGetDeviceCount(&devices), hipSuccess);
  const std::string common = "--length 6 6 6 --verify --ngpus " + std::to_string(devices);
  for (const char* flags :
       {" --ingrid 2 --outgrid 1 2", " -t 2 --outgrid 2", " -o --ingrid 2 1 2"}) {
    const Outcome outcome = run_bench(common + flags);
    EXPECT_EQ(outcome.status, 0) << flags << '\n' << outcome.errors;
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "Execution gpu time:", outcome.out);
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "Verification: passed", outcome.out);
  }
}

TEST_F(BenchBricks, BadFlagsAreRefused) {
  expect_refusal(run_bench("--length 8 --ngpus 64"), "--ngpus: there is no device");
  expect_refusal(run_bench("--length 8 --ngpus 0"), "at least 1");
  expect_refusal(run_bench("--length 8 --ingrid 2 2"), "--ingrid: more numbers than lengths");
  expect_refusal(run_bench("--length 8 8 --outgrid 100 100"), "--outgrid: over 4096 bricks");
  expect_refusal(run_bench("--length 8 --ingrid 2 --istride 2"), "--ingrid excludes --istride");
  expect_refusal(run_bench("--suite --ngpus 2"), "--ngpus excludes --suite");
}

}  // namespace
}  // namespace stockade::bench
