// STOCKADE_KERNELS=generic. CMakeLists.txt also runs the accuracy and callback suites in this mode.
#include <random>
#include <set>

#include "clients/tests/startup/sandbox.hpp"
#include "execute/emitted_tree.hpp"
#include "plan/tile/generic.hpp"
#include "problem/transform.hpp"

namespace stockade::clients {
namespace {

class Generic : public DeviceTest {
  ScopedVariable generic_{"STOCKADE_KERNELS", "generic"};
};

// On the host, these run the kernels that are built into the library.
class GenericLengths : public Generic {
 protected:
  // Precision and placement take turns, in a way that gives each to odd and even lengths alike.
  static void check_up_to_4096(const std::vector<rocfft_transform_type>& types, size_t turn = 0) {
    for (size_t length = 1; length <= 4096; turn += length++ % 2) {
      ASSERT_TRUE(transforms_correctly({{length},
                                        length < 200 ? 3U : 1U,
                                        types[turn % types.size()],
                                        turn / 2 % 2 == 0 ? f32 : f64,
                                        turn / 4 % 2 == 0 ? in_place : out_of_place}));
    }
  }

 private:
  ScopedVariable unchecked_{"STOCKADE_HOST_CHECK", "0"};
};

using LongGenericLengths = GenericLengths;

TEST_F(GenericLengths, EveryComplexOne) { check_up_to_4096({c2c, c2c_inverse}); }

TEST_F(GenericLengths, EveryRealOne) { check_up_to_4096({r2c, c2r}); }

TEST_F(LongGenericLengths, EveryOneInBothDirectionsAndPrecisions) {
  for (size_t turn = 1; turn < 4; ++turn) {
    check_up_to_4096({c2c, c2c_inverse}, turn);
    check_up_to_4096({r2c, c2r}, turn);
  }
}

// The shortest padding with factors up to 23 has one that these kernels would convolve in turn.
TEST_F(GenericLengths, PrimeWithLittleRoomForPadding) {
  EXPECT_TRUE(transforms_correctly({{1044019}, 1, c2c, f64}));
}

// One problem for each step of the script. Tests on the host look for races by default.
TEST_F(Generic, StepsDoNotRace) {
  for (const auto type : {c2c, r2c, c2r}) {
    for (const size_t length : {1, 45, 480, 101, 202, 30000, 5003}) {
      EXPECT_TRUE(transforms_correctly({{length}, length < 1000 ? 5U : 1U, type, f64}));
    }
    EXPECT_TRUE(transforms_correctly({{20, 34}, 2, type, f64}));
  }
}

TEST_F(Generic, FitsTheLimitsOfAmd) {
  const ScopedVariable unchecked("STOCKADE_HOST_CHECK", "0");
  const ScopedVariable limits("STOCKADE_LIMITS", "amd-wave64");
  for (const size_t length : {4093, 4099, 8192, 16384}) {
    for (const auto type : {c2c, r2c}) EXPECT_TRUE(transforms_correctly({{length}, 2, type}));
  }
}

TEST_F(Generic, AnUnknownKindIsRefused) {
  const ScopedVariable unknown("STOCKADE_KERNELS", "fast");
  EXPECT_THROW(Plan({.lengths = {8}}), std::runtime_error);
}

TEST(GenericPlanner, FourKernelsServeEveryProblem) {
  std::mt19937_64 random(11);
  std::set<std::string> names;
  for (int round = 0; round < 3000; ++round) {
    const DeviceLimits limits =
        for_generic_kernels(named_limits(round % 2 == 0 ? "h100" : "amd-wave32").value());
    stockade::Problem problem;
    const auto transform = static_cast<Transform>(random() % 4);
    problem.input.precision = problem.output.precision = static_cast<Precision>(random() % 3);
    const uint64_t rank = 1 + random() % 3;
    int64_t stride = 1;
    while (problem.axes.size() < rank) {
      const auto length = static_cast<int64_t>(1 + random() % (2ULL << random() % (33 / rank)));
      problem.axes.push_back({length, stride, stride});
      stride *= length;
    }
    set_transform(problem, transform);
    problem.batch = {{static_cast<int64_t>(1 + random() % 1000), stride, stride}};
    const auto emitted = emitted_tree_for(problem, limits);
    for (const ModuleRequest& module : emitted->modules) {
      names.insert(instantiation(module.name));
      ASSERT_LE(module.shape.shared_bytes, limits.shared_bytes_per_block) << round;
    }
  }
  EXPECT_EQ(names.size(), 4U);  // one transform and one maker of chirps for each precision
}

#ifdef STOCKADE_PLATFORM_HOST
TEST(NoCompiler, PlansUseTheBuiltInKernelsUnlessToldOtherwise) {
  const Sandbox sandbox;
  for (const char* missing : {"/no/such/compiler", "no-such-compiler"}) {
    const Variables variables{{"STOCKADE_HOST_COMPILER", missing}, {"STOCKADE_HOST_CHECK", "1"}};
    EXPECT_EQ(sandbox.compiled_by({{131, 12}, 2, r2c}, variables), 0);
  }
  const Outcome insisting = sandbox.run({"rocfft-bench", "--length", "8"},
                                        {{"STOCKADE_HOST_COMPILER", "no-such-compiler"},
                                         {"STOCKADE_KERNELS", "specialized"},
                                         {"ROCFFT_LAYER", "1"}});
  EXPECT_EQ(insisting.status, 1);
  EXPECT_NE(insisting.output.find("cannot run the compiler"), std::string::npos);
}
#endif

}  // namespace
}  // namespace stockade::clients
