// The problems of stockade_plan_create against the reference.
#include <optional>

#include "clients/tests/support/environment.hpp"
#include "clients/tests/support/random_axes.hpp"

namespace stockade::clients {
namespace {

constexpr auto batch_kind = stockade_axis_batch;
constexpr auto complex_kind = stockade_axis_complex;
constexpr std::array doubles{stockade_format_double, stockade_format_double};

stockade_axis along(stockade_axis_kind kind, size_t length) { return {kind, length, 0, 0}; }

class Axes : public DeviceTest {};

class EachKind : public DeviceTest, public testing::WithParamInterface<int> {
 protected:
  // Precision, placement and scaling take turns.
  static AxesProblem rows(size_t length, size_t count, size_t turn) {
    const auto format = turn % 2 == 0 ? stockade_format_single : stockade_format_double;
    return packed({{along(stockade_axis_kind(GetParam()), length), along(batch_kind, count)},
                   {format, format},
                   turn / 2 % 2 == 0 ? in_place : out_of_place,
                   stockade_forward,
                   turn % 3 == 0 ? stockade_scaling_ortho : stockade_scaling_none});
  }
};

using LongEachKind = EachKind;

TEST_P(EachKind, IsRightAtEveryShortLengthAndOnEveryRoute) {
  const ScopedVariable generic("STOCKADE_KERNELS", "generic");
  const ScopedVariable unchecked("STOCKADE_HOST_CHECK", "0");
  for (size_t length = 2; length <= 140; ++length)
    ASSERT_TRUE(axes_are_right(rows(length, 3, length / 2)));
  // Pruned, Rader, Bluestein, and then each in several passes.
  for (size_t turn = GetParam();
       const size_t length : {3375, 1153, 2306, 1019, 2038, 32768, 32769, 30375, 20011, 20014})
    EXPECT_TRUE(axes_are_right(rows(length, 1, ++turn)));
}

TEST_P(EachKind, HasTheSameBitsOnItsOwnKernels) {
  EXPECT_TRUE(axes_are_right(rows(GetParam() % 2 == 0 ? 96 : 70, 5, GetParam())));
}

TEST_P(LongEachKind, HasTheSameBitsOnEveryRoute) {
  for (const char* limits : {"h100", "amd-wave64"}) {
    const ScopedVariable variable("STOCKADE_LIMITS", limits);
    for (size_t turn = GetParam();
         const size_t length : {7, 32, 33, 64, 70, 75, 257, 1000, 1019, 1153, 2038, 2306, 3375,
                                32768, 30375, 20011, 20014})
      EXPECT_TRUE(axes_are_right(rows(length, 3, ++turn))) << limits;
  }
}

const auto r2r_kinds = testing::Range<int>(stockade_axis_dct1, stockade_axis_hc2r + 1);
INSTANTIATE_TEST_SUITE_P(Axes, EachKind, r2r_kinds, testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(Long, LongEachKind, r2r_kinds, testing::PrintToStringParamName());

TEST_F(Axes, BlocksHaveAKindForEachAxis) {
  EXPECT_TRUE(axes_are_right(
      packed({{along(stockade_axis_dct2, 8), along(stockade_axis_dst1, 7), along(batch_kind, 50)},
              doubles,
              in_place,
              stockade_forward,
              stockade_scaling_ortho})));
}

TEST_F(Axes, ChannelIsPeriodicAlongTwoAxesAndHasWallsAlongOne) {
  const ScopedVariable generic("STOCKADE_KERNELS", "generic");
  for (const auto direction : {stockade_forward, stockade_inverse}) {
    for (const auto placement : {in_place, out_of_place}) {
      EXPECT_TRUE(axes_are_right(packed(
          {{along(stockade_axis_real, 24), along(stockade_axis_dct1, 65), along(complex_kind, 10)},
           doubles,
           placement,
           direction})));
    }
  }
}

std::string printed(const AxesProblem& problem) {
  testing::internal::CaptureStdout();
  rocfft_plan_get_print(plan_of(problem).handle());
  return testing::internal::GetCapturedStdout();
}

TEST_F(Axes, MiddleAxisOfFourIsOneKernel) {
  const AxesProblem problem = packed({{along(batch_kind, 6), along(batch_kind, 5),
                                       along(complex_kind, 48), along(batch_kind, 7)}});
  EXPECT_TRUE(axes_are_right(problem));
  EXPECT_NE(printed(problem).find("bytes\nkernel: "), std::string::npos);
}

TEST_F(Axes, TransposesAnyShapeInTiles) {
  for (const auto placement : {out_of_place, in_place}) {
    const AxesProblem problem{
        {{batch_kind, 71, 1, -45}, {batch_kind, 45, 71, 1}}, doubles, placement};
    EXPECT_TRUE(axes_are_right(problem));
    EXPECT_NE(printed(problem).find("kernel: transpose"), std::string::npos);
  }
}

// Reversing the bits of an index leaves no two axes that could be merged.
TEST_F(Axes, KernelTakesAnyNumberOfBatchAxes) {
  constexpr int bits = 17;
  AxesProblem problem;
  for (int bit = 0; bit < bits; ++bit)
    problem.axes.push_back({batch_kind, 2, 1 << bit, 1 << (bits - 1 - bit)});
  EXPECT_TRUE(axes_are_right(problem));
}

TEST_F(Axes, EveryPairOfFormatsGoesThroughSeveralPasses) {
  const ScopedVariable generic("STOCKADE_KERNELS", "generic");
  for (int pair = 0; pair < 16; ++pair) {
    for (const auto first : {stockade_axis_real, stockade_axis_dct4}) {
      EXPECT_TRUE(axes_are_right(packed({{along(first, 40), along(stockade_axis_dst2, 36)},
                                         {stockade_format(pair / 4), stockade_format(pair % 4)}})));
    }
  }
}

class RandomAxesProblem : public DeviceTest, public testing::WithParamInterface<int> {
 protected:
  static void check(int seed) {
    constexpr std::array limits{"amd-wave64", "amd-wave32", "h100"};
    std::optional<ScopedVariable> variable;
#ifdef STOCKADE_PLATFORM_HOST
    constexpr int runnable = 3;
#else
    constexpr int runnable = 2;
#endif
    if (seed % 5 < runnable) variable.emplace("STOCKADE_LIMITS", limits.at(seed % 5));
    EXPECT_TRUE(axes_are_right(RandomAxes(seed).next(seed % 8 == 7 ? 100'000 : 10'000)))
        << "seed " << seed;
  }
};

TEST_P(RandomAxesProblem, IsRight) { check(GetParam()); }

TEST_P(RandomAxesProblem, AreRightOnTheBuiltInKernels) {
  const ScopedVariable generic("STOCKADE_KERNELS", "generic");
  for (int i = 0; i < 50; ++i) check(10'000 + 50 * GetParam() + i);
}

constexpr int quick_axes_seeds = 8;

INSTANTIATE_TEST_SUITE_P(Quick, RandomAxesProblem, testing::Range(0, quick_axes_seeds),
                         testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(Long, RandomAxesProblem, testing::Range(quick_axes_seeds, 1000),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace stockade::clients
