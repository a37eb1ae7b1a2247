// STOCKADE_KERNELS=generic. CMakeLists.txt also runs the accuracy and callback suites in this mode.

#include "clients/tests/startup/sandbox.hpp"

namespace stockade::clients {
namespace {

class Generic : public DeviceTest {
  ScopedVariable generic_{"STOCKADE_KERNELS", "generic"};
};

// On the host, these run the kernels that are built into the library.
class GenericLengths : public Generic {
 protected:
  // Precision and placement take turns, in a way that gives each to odd and even lengths alike.
  static void check_up_to_4096(const std::vector<rocfft_transform_type>& types, size_t step,
                               size_t turn = 0) {
    for (size_t length = 1; length <= 4096; turn += length % 2, length += step) {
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

TEST_F(GenericLengths, EveryEleventhComplexOne) { check_up_to_4096({c2c, c2c_inverse}, 11); }

TEST_F(GenericLengths, EveryEleventhRealOne) { check_up_to_4096({r2c, c2r}, 11); }

TEST_F(LongGenericLengths, EveryOneInBothDirectionsAndPrecisions) {
  for (size_t turn = 0; turn < 4; ++turn) {
    check_up_to_4096({c2c, c2c_inverse}, 1, turn);
    check_up_to_4096({r2c, c2r}, 1, turn);
  }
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

#ifdef STOCKADE_PLATFORM_HOST
TEST(NoCompiler, PlansUseTheBuiltInKernelsUnlessToldOtherwise) {
  const Sandbox sandbox;
  for (const char* missing : {"/no/such/compiler", "no-such-compiler"}) {
    const Variables variables{{"STOCKADE_HOST_COMPILER", missing},
                              {"STOCKADE_HOST_CHECK", "1"},
                              {"STOCKADE_KERNELS", ""}};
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
