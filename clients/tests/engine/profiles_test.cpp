// The profiles of devices, and the kernels that a small shared memory calls for.
#include "plan/profiles/profiles.hpp"

#include <gtest/gtest.h>

#include <map>
#include <set>

#include "clients/tests/engine/problems.hpp"
#include "clients/tests/engine/run_tree.hpp"
#include "plan/emit/script_items.hpp"
#include "plan/planner.hpp"
#include "tuning/named_design.hpp"

namespace stockade::test {
namespace {

TEST(Profiles, UnknownDeviceTakesItsNearestRelative) {
  for (const auto& [unknown, relative] : std::map<std::string, std::string>{{"gfx906", "gfx908"},
                                                                            {"gfx941", "gfx942"},
                                                                            {"gfx1010", "rdna2"},
                                                                            {"gfx1032", "rdna2"},
                                                                            {"gfx1101", "rdna3"},
                                                                            {"gfx1250", "rdna4"},
                                                                            {"sm_61", "sm_70"},
                                                                            {"sm_87", "sm_86"},
                                                                            {"sm_121", "sm_120"},
                                                                            {"sm_", "sm_70"}}) {
    EXPECT_TRUE(nearest_profile(unknown) == named_limits(relative)) << unknown;
  }
}

TEST(Profiles, EachPlansKernelsThatFitIt) {
  for (const char* name :
       {"gfx908", "gfx90a", "gfx942", "gfx950", "rdna2", "rdna3", "rdna4", "sm_70", "sm_75",
        "sm_80", "sm_86", "sm_89", "sm_90", "sm_100", "sm_120"}) {
    const DeviceLimits limits = named_limits(name).value();
    for (const Problem& problem :
         {packed({8192}, 4096), packed({1531}, 9999, Precision::f64), packed({1 << 22}, 8),
          packed({360, 360}, 500, Precision::f32, Transform::real_inverse)}) {
      const EmittedTree emitted(plan_tree(problem, limits), limits);
      for (size_t i = 0; i < emitted.kernels.size(); ++i) {
        const Design& design = emitted.kernels[i]->design;
        EXPECT_LE(emitted.emitted_kernels[i].shared_bytes, limits.shared_bytes_per_block) << name;
        EXPECT_LE(design.threads * design.resident_blocks, limits.threads_per_multiprocessor)
            << name;
        EXPECT_EQ(design.threads % limits.warp_size, 0) << name;
      }
    }
  }
}

// The turns that the banks take for all accesses to a tile, over the fewest that could serve them.
double bank_turns(const Kernel& kernel, const DeviceLimits& limits) {
  const Pass& pass = kernel.passes[0];
  const Tile& tile = kernel.design.tiles[0];
  const std::vector<Sweep> sweeps = lower(pass, tile).sweeps();
  const SharedLayout layout = shared_layout_of(kernel, limits);
  double turns = 0;
  double groups = 0;
  for (size_t i = 0; i < sweeps.size(); ++i) {
    const std::vector<ItemPoint> items =
        item_points(stage_digits(sweeps[i], layout, layout.nests[i]));
    const int accesses = sweeps[i].size * ((i > 0 ? 1 : 0) + (i + 1 < sweeps.size() ? 1 : 0));
    for (size_t first = 0; first < items.size(); first += layout.banks, groups += accesses) {
      std::multiset<int> banks;
      for (size_t item = first; item < std::min(items.size(), first + layout.banks); ++item)
        banks.insert(layout.bank_of(items[item].slot));
      size_t most = 0;
      for (const int bank : banks) most = std::max(most, banks.count(bank));
      turns += static_cast<double>(most) * accesses;
    }
  }
  return groups > 0 ? turns / groups : 1;
}

TEST(SmallSharedMemory, HoldsPowersOfTwoInOnePassWithFewConflicts) {
  for (const char* name : {"gfx90a", "gfx942", "gfx950", "rdna3"}) {
    const DeviceLimits limits = named_limits(name).value();
    for (const Precision precision : {Precision::f32, Precision::f64}) {
      for (int64_t length = 8; length * complex_bytes(precision) <= 128 * kib; length *= 2) {
        const Node tree = plan_tree(packed({length}, (1 << 25) / length, precision), limits);
        ASSERT_TRUE(std::holds_alternative<Kernel>(tree.value)) << name << ' ' << to_string(tree);
        EXPECT_LE(bank_turns(std::get<Kernel>(tree.value), limits), 1.25)
            << name << ' ' << to_string(tree);
      }
    }
  }
}

struct HeldCase {
  std::string name;
  clients::Problem problem;
  std::string design;
};

class TilesInRegisters : public clients::DeviceTest, public testing::WithParamInterface<HeldCase> {
  clients::ScopedVariable limits_{"STOCKADE_LIMITS", "gfx90a"};
};

TEST_P(TilesInRegisters, AreRight) {
  const DeviceLimits limits = platform::device_limits();
  const std::vector passes{whole_pass(engine_problem(GetParam().problem))};
  const std::optional<Design> design = design_named(GetParam().design, passes, limits);
  ASSERT_TRUE(design);
  EXPECT_TRUE(runs_correctly(GetParam().problem, Node{Kernel{passes, design.value()}}, limits));
}

INSTANTIATE_TEST_SUITE_P(
    , TilesInRegisters,
    testing::Values(
        HeldCase{"TooLongForSharedMemory",
                 {{16384}, 2},
                 "registers 32x32x16 lines 1 threads 512 resident 1"},
        HeldCase{"SwizzledReals",
                 {{8192}, 2, clients::r2c},
                 "registers paired 16x16x16 lines 1 threads 256 resident 3"},
        HeldCase{"RealInverse",
                 {{720}, 7, clients::c2r, clients::f64},
                 "registers paired 18x20 staged lines 3 threads 128 resident 1"},
        HeldCase{"Convolution", {{251}, 7}, "registers 16x32 lines 4 threads 128 resident 1"}),
    [](const auto& test) { return test.param.name; });

}  // namespace
}  // namespace stockade::test
