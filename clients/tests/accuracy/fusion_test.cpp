// Convolutions against direct sums, and transforms with ranges, windows and results.
#include <optional>

#include "clients/tests/support/environment.hpp"
#include "clients/tests/support/random_axes.hpp"

namespace stockade::clients {
namespace {

class Fusion : public DeviceTest {
 protected:
  static stockade_convolution_axis with_filter(stockade_axis_kind kind, size_t n, size_t k) {
    return {kind, n, 0, 0, k};
  }

  static std::string tree_of(const Plan& plan) {
    testing::internal::CaptureStdout();
    rocfft_plan_get_print(plan.handle());
    return testing::internal::GetCapturedStdout();
  }

  static bool is_one_kernel(const Plan& plan) {
    return tree_of(plan).find("bytes\nkernel: ") != std::string::npos;
  }
};

TEST_F(Fusion, LinearConvolutionOfRowsIsOneKernel) {
  for (const auto kind : {stockade_axis_complex, stockade_axis_real}) {
    const auto problem = packed(ConvolutionProblem{
        {with_filter(kind, 100, 93), with_filter(stockade_axis_batch, 9, 1)}, stockade_mode_full});
    EXPECT_TRUE(convolves_correctly(problem));
    EXPECT_TRUE(is_one_kernel(plan_of(problem)));
  }
}

TEST_F(Fusion, CircularConvolutionOfSmallRealPlanesIsOneKernel) {
  for (const char* kernels : {"specialized", "generic"}) {
    const ScopedVariable kind("STOCKADE_KERNELS", kernels);
    ConvolutionProblem problem{{with_filter(stockade_axis_real, 24, 24),
                                with_filter(stockade_axis_complex, 10, 10),
                                with_filter(stockade_axis_batch, 40, 1)}};
    EXPECT_TRUE(convolves_correctly(packed(problem)));
    EXPECT_TRUE(is_one_kernel(plan_of(packed(problem))));
  }
}

TEST_F(Fusion, SpectrogramOfOverlappingFramesIsOneKernel) {
  AxesProblem problem{{{stockade_axis_real, 128, 1, 1}, {stockade_axis_batch, 21, 25, 65}}};
  problem.ends[0] = {{{{0, 100}, {}}}, std::vector(100, 0.75)};
  problem.ends[0].window[7] = 0.125;
  problem.result = stockade_result_power;
  EXPECT_TRUE(axes_are_right(problem));
  EXPECT_TRUE(is_one_kernel(plan_of(problem)));
}

TEST_F(Fusion, LongSignalWithAShortFilterGoesByOverlapSave) {
  const ScopedVariable generic("STOCKADE_KERNELS", "generic");
  for (int turn = 0; turn < 12; ++turn) {
    const auto kind = turn % 2 == 0 ? stockade_axis_complex : stockade_axis_real;
    const auto problem =
        packed(ConvolutionProblem{{with_filter(kind, 20'000 + turn, 1 + 61 * turn)},
                                  stockade_mode(1 + turn % 3),
                                  turn % 4 >= 2});
    EXPECT_TRUE(convolves_correctly(problem));
    EXPECT_NE(tree_of(plan_of(problem)).find("overlap-save"), std::string::npos);
  }
}

TEST_F(Fusion, LongCircularConvolutionsAreRight) {
  const ScopedVariable generic("STOCKADE_KERNELS", "generic");
  for (const auto kind : {stockade_axis_complex, stockade_axis_real}) {
    for (const size_t n : {65536, 30375, 20011})
      EXPECT_TRUE(convolves_correctly(packed(ConvolutionProblem{{with_filter(kind, n, n)}})));
  }
}

TEST_F(Fusion, LongConvolutionsWithoutClustersReadTheirSpectraInRows) {
  const ScopedVariable generic("STOCKADE_KERNELS", "generic");
  const ScopedVariable no_clusters("STOCKADE_LIMITS", "amd-wave64");
  for (int turn = 0; turn < 8; ++turn) {
    const auto kind = turn % 2 == 0 ? stockade_axis_complex : stockade_axis_real;
    EXPECT_TRUE(convolves_correctly(packed(ConvolutionProblem{
        {with_filter(kind, 36'000, 4500), with_filter(stockade_axis_batch, 2, 1 + turn / 4)},
        turn % 3 == 0 ? stockade_mode_full : stockade_mode_circular,
        turn % 4 >= 2,
        turn > 5 ? stockade_filter_spectrum : stockade_filter_signal})));
  }
}

TEST_F(Fusion, FilterCanBeReplaced) {
  const ScopedVariable generic("STOCKADE_KERNELS", "generic");
  auto problem = packed(ConvolutionProblem{
      {with_filter(stockade_axis_real, 30, 5), with_filter(stockade_axis_complex, 20, 4)},
      stockade_mode_same,
      true});
  const Plan plan = plan_of(problem);
  const auto execute = [&](const Memory& memory) { plan.execute(memory.pointers, memory.work); };
  EXPECT_FALSE(executes_correctly(problem.arrays(), plan.work_bytes(), execute));
  EXPECT_NE(std::string(stockade_last_failure()).find("filter"), std::string::npos);
  Expect earlier = set_random_filter(problem, plan, 9);
  for (int seed = 0; seed < 4; ++seed) {
    problem.form = seed == 2 ? stockade_filter_spectrum : stockade_filter_signal;
    const Expect expect = set_random_filter(problem, plan, seed);
    EXPECT_TRUE(executes_correctly(problem.arrays(), plan.work_bytes(), execute, nullptr, expect));
    EXPECT_FALSE(executes_correctly(problem.arrays(), plan.work_bytes(), execute, nullptr,
                                    std::exchange(earlier, expect)));
  }
}

TEST_F(Fusion, BadShapesGetASentenceThatNamesTheAxis) {
  const auto names_axis_1 = [](const auto& problem) {
    EXPECT_THROW(plan_of(packed(problem)), std::runtime_error);
    return std::string(stockade_last_failure()).find("axis 1") != std::string::npos;
  };
  const auto first = with_filter(stockade_axis_complex, 8, 3);
  for (const auto second :
       {with_filter(stockade_axis_complex, 8, 0), with_filter(stockade_axis_complex, 8, 9),
        with_filter(stockade_axis_batch, 8, 2), with_filter(stockade_axis_hartley, 8, 8)})
    EXPECT_TRUE(names_axis_1(ConvolutionProblem{{first, second}}));
  EXPECT_TRUE(names_axis_1(
      ConvolutionProblem{{first, with_filter(stockade_axis_dct2, 8, 8)}, stockade_mode_full}));
  AxesProblem problem{{{stockade_axis_complex, 8, 0, 0}, {stockade_axis_complex, 8, 0, 0}}};
  for (const AxisEnds& ends : {AxisEnds{{{{4, 5}, {}}}}, AxisEnds{{{{}, {SIZE_MAX, 2}}}},
                               AxisEnds{{}, std::vector(7, 1.0)}}) {
    problem.ends[1] = ends;
    EXPECT_TRUE(names_axis_1(problem));
  }
}

class RandomFusion : public DeviceTest, public testing::WithParamInterface<int> {
 protected:
  static void check(int seed) {
    constexpr std::array limits{"amd-wave64", "amd-wave32", "h100"};
    std::optional<ScopedVariable> variable;
#ifdef STOCKADE_PLATFORM_HOST
    constexpr int runnable = 3;
    if (seed % 5 == 4) variable.emplace("STOCKADE_HOST_CHECK", "0");
#else
    constexpr int runnable = 2;
#endif
    if (seed % 5 < runnable) variable.emplace("STOCKADE_LIMITS", limits.at(seed % 5));
    const size_t elements = seed % 8 == 7 ? 60'000 : 5'000;
    RandomAxes random(seed);
    EXPECT_TRUE(seed % 3 == 0 ? axes_are_right(random.next_fused(elements))
                              : convolves_correctly(random.next_convolution(elements)))
        << "seed " << seed;
  }
};

TEST_P(RandomFusion, IsRight) { check(GetParam()); }

TEST_P(RandomFusion, AreRightOnTheBuiltInKernels) {
  const ScopedVariable generic("STOCKADE_KERNELS", "generic");
  for (int i = 0; i < 50; ++i) check(10'000 + 50 * GetParam() + i);
}

constexpr int quick_fusion_seeds = 5;

INSTANTIATE_TEST_SUITE_P(Quick, RandomFusion, testing::Range(0, quick_fusion_seeds),
                         testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(Long, RandomFusion, testing::Range(quick_fusion_seeds, 1000),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace stockade::clients
