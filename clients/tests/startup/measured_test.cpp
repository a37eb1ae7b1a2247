// Planning that times its candidates.
#include <stockade/stockade.h>

#include "clients/tests/api/helpers.hpp"
#include "clients/tests/startup/sandbox.hpp"

namespace stockade::clients {
namespace {

class MeasuredPlanning : public DeviceTest {
 protected:
  Sandbox sandbox;

 private:
  ScopedVariable unchecked_{"STOCKADE_HOST_CHECK", "0"};
};

TEST_F(MeasuredPlanning, KeepsWorkSizesAndLeavesTheDefaultAlone) {
  const Problem problem{
      .lengths = {48}, .batch = 300, .placement = in_place, .r2r = stockade_axis_dct3};
  const Values input = random_input(problem);
  const Values before = result_of(problem, Plan(problem), input);
  const auto measure = [](rocfft_plan_description description) {
    ok(stockade_plan_description_set_measuring(description, 1));
  };
  const Plan measured(problem, measure);
  EXPECT_EQ(measured.work_bytes(), Plan(problem).work_bytes());
  EXPECT_TRUE(transforms_correctly(problem, measured));
  EXPECT_TRUE(identical(result_of(problem, Plan(problem, measure), input),
                        result_of(problem, measured, input)));
  EXPECT_TRUE(identical(result_of(problem, Plan(problem), input), before));
}

TEST_F(MeasuredPlanning, LaterRunsFindTheChoiceInTheCache) {
  const auto run = [&](const char* seconds) {
    const Outcome outcome = sandbox.run({"rocfft-bench", "--length", "60", "-b", "100"},
                                        {{"STOCKADE_MEASURE_SECONDS", seconds},
                                         {"STOCKADE_CACHE_DIR", sandbox / "cache"},
                                         {"ROCFFT_LAYER", "8"}});
    EXPECT_EQ(outcome.status, 0) << outcome.output;
    const size_t tree = outcome.output.find("kernel:");
    return std::pair(outcome.output.find("measured: ") != std::string::npos,
                     outcome.output.substr(tree, outcome.output.find(']', tree) - tree));
  };
  const auto [measures, choice] = run("0.5");
  EXPECT_TRUE(measures);
  EXPECT_EQ(run("0.5"), std::pair(false, choice));
  EXPECT_FALSE(run("0").first);
}

TEST_F(MeasuredPlanning, RefusesABadLimit) {
  const Description description;
  for (const double seconds : {-1.0, 1e9, double{NAN}})
    EXPECT_EQ(stockade_plan_description_set_measuring(description, seconds),
              rocfft_status_invalid_arg_value);
  const ScopedVariable variable("STOCKADE_MEASURE_SECONDS", "yes");
  EXPECT_EQ(planning_status({{8}}), rocfft_status_failure);
  EXPECT_NE(std::string(stockade_last_failure()).find("STOCKADE_MEASURE_SECONDS"),
            std::string::npos);
}

}  // namespace
}  // namespace stockade::clients
