#include "clients/tune/calibration.hpp"

#include <gtest/gtest.h>

#include <fstream>
#include <sstream>

#include "clients/tests/engine/problems.hpp"
#include "plan/cost/estimate.hpp"
#include "plan/planner.hpp"
#include "plan/tile/search.hpp"

namespace stockade::test {
namespace {

// The times are what the model gives for a device with other constants, and another clock.
TEST(Calibration, LearnsTheTastesOfAnotherDevice) {
  DeviceLimits limits = named_limits("h100").value();
  DeviceLimits other = limits;
  other.model.step_latency *= 100;
  other.model.odd_conflicts *= 6;
  std::vector<tune::Samples> problems;
  for (const int64_t length : {360, 1125, 2431, 6000}) {
    tune::Samples& samples = problems.emplace_back();
    Node tree = plan_tree(packed({length}, (1 << 24) / length), limits);
    auto& kernel = std::get<Kernel>(tree.value);
    for (const Design& design : find_designs(kernel.passes, limits, 20)) {
      kernel.design = design;
      samples.push_back({tree, estimate_cycles(kernel, other) / 1.3e6});
    }
  }
  EXPECT_EQ(tune::regret(problems, other), 1);
  EXPECT_GT(tune::regret(problems, limits), 1.05);
  limits.model = tune::fitted_model(problems, limits);
  EXPECT_LT(tune::regret(problems, limits), 1.005);
}

TEST(Calibration, PrintsWeightsAsAProfileHasThem) {
  const std::string profile =
      (std::ostringstream() << std::ifstream(STOCKADE_WEIGHTS).rdbuf()).str();
  EXPECT_NE(profile.find(tune::to_string(h100().model)), std::string::npos);
}

}  // namespace
}  // namespace stockade::test
