// The CPU's own kernels. All other tests run those of GPUs, in checked mode.
#include <set>

#include "clients/common/engine.hpp"
#include "clients/tests/startup/sandbox.hpp"
#include "clients/tests/support/random_axes.hpp"
#include "clients/tests/support/random_problems.hpp"
#include "execute/emitted_tree.hpp"
#include "platform/host/instruction_set.hpp"

namespace stockade::clients {
namespace {

class Vectors : public DeviceTest {
  ScopedVariable unchecked_{"STOCKADE_HOST_CHECK", "0"};
};

class EachInstructionSet : public Vectors, public testing::WithParamInterface<const char*> {
 protected:
  void SetUp() override {
    const platform::InstructionSet* set = platform::instruction_set_named(GetParam());
    if (set == nullptr || !set->is_present()) GTEST_SKIP() << "this CPU lacks " << GetParam();
  }

  // The guard zones and gaps of these checks also show what spare lanes touch.
  static void check_random_problems(int first_seed, int count) {
    for (int seed = first_seed; seed < first_seed + count; ++seed) {
      const size_t most = seed % 8 == 7 ? 100'000 : 10'000;
      EXPECT_TRUE(axes_are_right(RandomAxes(seed).next(most))) << "seed " << seed;
      EXPECT_TRUE(
          transforms_correctly(RandomProblems(seed).next(most), {.misaligned = seed % 2 == 0}))
          << "seed " << seed;
    }
  }

  // Their first and last passes fold, chirp or pick by the index in the whole transform.
  static void check_long_axes() {
    size_t turn = 0;
    for (const auto kind :
         {stockade_axis_complex, stockade_axis_real, stockade_axis_dct2, stockade_axis_dst4}) {
      for (const size_t length : {36000, 39375, 20011}) {
        for (const auto direction : {stockade_forward, stockade_inverse}) {
          const auto format = ++turn % 3 == 0 ? stockade_format_double : stockade_format_single;
          EXPECT_TRUE(axes_are_right(packed({{{kind, length, 0, 0}},
                                             {format, format},
                                             turn % 5 == 0 ? in_place : out_of_place,
                                             direction})));
        }
      }
    }
  }

 private:
  ScopedVariable vectors_{"STOCKADE_HOST_VECTORS", GetParam()};
};

using LongEachInstructionSet = EachInstructionSet;

TEST_P(EachInstructionSet, BuiltInKernelsAreRight) {
  const ScopedVariable generic("STOCKADE_KERNELS", "generic");
  check_random_problems(0, 60);
  check_long_axes();
}

TEST_P(LongEachInstructionSet, BuiltInKernelsAreRight) {
  const ScopedVariable generic("STOCKADE_KERNELS", "generic");
  check_random_problems(1000, 4000);
}

TEST_P(LongEachInstructionSet, OwnKernelsHaveTheSameBits) {
  check_random_problems(100, 100);
  check_long_axes();
}

const auto instruction_sets = testing::Values("sse2", "avx2", "avx512", "neon");
const auto name_of_set = [](const auto& set) { return std::string(set.param); };
INSTANTIATE_TEST_SUITE_P(Vectors, EachInstructionSet, instruction_sets, name_of_set);
INSTANTIATE_TEST_SUITE_P(Long, LongEachInstructionSet, instruction_sets, name_of_set);

// One line has its items in the lanes, and nineteen have a lane each and leave some spare.
TEST_F(Vectors, OwnKernelsHaveTheSameBitsAtAnyCount) {
  for (Problem problem : {Problem{{120}, 1, c2c_inverse}, Problem{{74}, 1, r2c, f64}}) {
    const Values line = random_input(problem);
    const Values alone = result_of(problem, Plan(problem), line);
    problem.batch = 19;
    Values lines;
    Values expected;
    for (size_t i = 0; i < problem.batch; ++i) {
      lines.insert(lines.end(), line.begin(), line.end());
      expected.insert(expected.end(), alone.begin(), alone.end());
    }
    for (const char* kernels : {"specialized", "generic"}) {
      const ScopedVariable choice("STOCKADE_KERNELS", kernels);
      EXPECT_TRUE(identical(result_of(problem, Plan(problem), lines), expected))
          << problem << kernels;
      EXPECT_TRUE(transforms_correctly(problem));
    }
  }
}

TEST_F(Vectors, AllCountsShareThreeKernels) {
  for (const int bytes : {16, 32, 64}) {
    for (const size_t length : {8, 400, 1021, 4096}) {
      std::set<std::string> names;
      for (size_t count = 1; count < 100'000; count += 1 + count / 2) {
        const auto tree =
            emitted_tree_for(engine_problem({{length}, count, r2c}), cpu_profile(bytes));
        for (const ModuleRequest& module : tree->modules) names.insert(module.name.type);
      }
      EXPECT_LE(names.size(), 3U) << length;
    }
  }
}

TEST_F(Vectors, OneLongTransformFindsItsLanesInItsFactors) {
  const auto tree = emitted_tree_for(engine_problem({{1 << 18}}), cpu_profile(32));
  for (const Kernel* kernel : tree->kernels) EXPECT_EQ(kernel->design.tiles[0].lanes, 8);
}

TEST_F(Vectors, KeysOfTheCacheHoldTheInstructionSet) {
  std::set<std::string> keys;
  size_t known = 0;
  for (const char* name : {"sse2", "avx2", "avx512", "neon"}) {
    if (platform::instruction_set_named(name) == nullptr) continue;
    keys.insert(cache_key({"Any"}, {name}));
    ++known;
  }
  EXPECT_EQ(keys.size(), known);
  EXPECT_EQ(cache_key({"Any"}, {"cpu"}), cache_key({"Any"}, {platform::architecture(0)}));
}

TEST_F(Vectors, AnUnknownInstructionSetIsRefused) {
  const ScopedVariable unknown("STOCKADE_HOST_VECTORS", "mmx");
  EXPECT_THROW(Plan({.lengths = {8}}), std::runtime_error);
}

}  // namespace
}  // namespace stockade::clients
