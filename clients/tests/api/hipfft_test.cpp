// What hipfft plans compute, and how their handles keep state.
#include "clients/tests/api/helpers.hpp"

namespace stockade::clients {
namespace {

using Hipfft = DeviceTest;

void expect_every_variant(hipfftHandle handle, const Problem& problem) {
  for (const auto placement : {in_place, out_of_place}) {
    EXPECT_TRUE(computes(handle, placed(problem, placement)));
    if (problem.type == c2c) {
      Problem inverse = placed(problem, placement);
      inverse.type = c2c_inverse;
      EXPECT_TRUE(computes(handle, inverse));
    }
  }
}

TEST(HipfftVersion, IsThatOfRocfft) {
  int value = -1;
  ok(hipfftGetVersion(&value));
  EXPECT_EQ(value, 10040);
  for (const auto& [property, expected] :
       {std::pair{HIPFFT_MAJOR_VERSION, 1}, {HIPFFT_MINOR_VERSION, 0}, {HIPFFT_PATCH_LEVEL, 40}}) {
    ok(hipfftGetProperty(property, &value));
    EXPECT_EQ(value, expected);
  }
}

TEST_F(Hipfft, OneHandleServesEveryPlacementAndDirection) {
  for (const auto precision : {f32, f64}) {
    for (const auto type : {c2c, r2c, c2r}) {
      const Problem problem{{8}, 3, type, precision};
      const Handle handle;
      ok(hipfftMakePlan1d(handle, 8, hipfft_type(problem), 3, nullptr));
      expect_every_variant(handle, problem);
    }
  }
}

TEST_F(Hipfft, SizesListTheSlowestAxisFirst) {
  const Handle plane;
  const Handle volume;
  ok(hipfftMakePlan2d(plane, 4, 6, HIPFFT_D2Z, nullptr));
  ok(hipfftMakePlan3d(volume, 2, 4, 6, HIPFFT_D2Z, nullptr));
  expect_every_variant(plane, {{6, 4}, 1, r2c, f64});
  expect_every_variant(volume, {{6, 4, 2}, 1, r2c, f64});
}

TEST_F(Hipfft, NullEmbedsMeanPackedWhateverTheStrides) {
  std::array n{4, 6};
  const Handle handle;
  ok(hipfftMakePlanMany(handle, 2, n.data(), nullptr, 7, 5, nullptr, 3, 1, HIPFFT_Z2D, 3, nullptr));
  expect_every_variant(handle, {{6, 4}, 3, c2r, f64});
}

TEST_F(Hipfft, EmbedsGiveTheStrides) {
  std::array n{2, 4, 6};
  std::array inembed{0, 5, 7};
  std::array onembed{1, 4, 9};
  const Handle handle;
  ok(hipfftMakePlanMany(handle, 3, n.data(), inembed.data(), 2, 150, onembed.data(), 1, 0,
                        HIPFFT_Z2Z, 3, nullptr));
  expect_every_variant(
      handle, {{6, 4, 2}, 3, c2c, f64, out_of_place, {{2, 14, 70}, 150}, {{1, 9, 36}, 72}});
}

TEST_F(Hipfft, LayoutMeantForUseOutOfPlaceCostsNothing) {
  int n = 4;
  size_t work_size = 1;
  const Handle handle;
  testing::internal::CaptureStderr();
  EXPECT_EQ(hipfftMakePlanMany(handle, 1, &n, &n, 2, 8, &n, 1, 3, HIPFFT_R2C, 2, &work_size),
            HIPFFT_SUCCESS);
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
  EXPECT_EQ(work_size, 0U);
  const Problem problem{{4}, 2, r2c, f32, out_of_place, {{2}, 8}, {{1}, 3}};
  const Trial trial{.input = {1, 2, 3, 4, 0, 1, 0, 0},
                    .expected = {10, {-2, 2}, -2, 1, {0, -1}, -1}};
  EXPECT_TRUE(computes(handle, problem, trial));
  EXPECT_TRUE(computes(handle, placed(problem, in_place), trial));
}

TEST_F(Hipfft, DataTypesChooseTheTransform) {
  const std::array<std::tuple<rocfft_precision, hipDataType, hipDataType>, 3> types{
      {{f16, HIP_R_16F, HIP_C_16F}, {f32, HIP_R_32F, HIP_C_32F}, {f64, HIP_R_64F, HIP_C_64F}}};
  long long n = 8;
  for (const auto& [precision, real, complex] : types) {
    for (const auto type : {c2c, r2c, c2r}) {
      const Handle handle;
      ok(hipfftXtMakePlanMany(handle, 1, &n, nullptr, 1, 1, type == r2c ? real : complex, nullptr,
                              1, 1, type == c2r ? real : complex, 3, nullptr, complex));
      EXPECT_TRUE(computes(handle, {{8}, 3, type, precision}));
    }
  }
}

TEST_F(Hipfft, XtExecNeedsNoDirectionForARealPlan) {
  for (const auto& [type, direction] : {std::pair{r2c, HIPFFT_BACKWARD}, {r2c, 0}, {c2r, 0}}) {
    const Problem problem{{8}, 3, type};
    const Handle handle;
    make_plan(handle, problem);
    EXPECT_TRUE(executes_correctly(problem, [&, direction = direction](const Pointers& pointers) {
      ok(hipfftXtExec(handle, pointers.input[0], pointers.output[0], direction));
    }));
  }
}

TEST_F(Hipfft, ScaleFactorAppliesToEveryVariant) {
  Problem problem{.lengths = {8}, .batch = 3, .scale = 0.125};
  const Handle handle;
  ok(hipfftExtPlanScaleFactor(handle, problem.scale));
  make_plan(handle, problem);
  expect_every_variant(handle, problem);
  problem.scale = 4;
  ok(hipfftExtPlanScaleFactor(handle, problem.scale));
  expect_every_variant(handle, problem);
}

TEST_F(Hipfft, PlanningAgainReplacesThePlanUnlessItFails) {
  const Problem first{{8}, 3, r2c};
  const Problem second{{long_length}};
  const Handle handle;
  make_plan(handle, first);
  EXPECT_EQ(hipfftMakePlan1d(handle, 0, HIPFFT_C2C, 1, nullptr), HIPFFT_INVALID_SIZE);
  EXPECT_TRUE(computes(handle, placed(first, in_place)));
  make_plan(handle, second);
  EXPECT_TRUE(computes(handle, placed(second, in_place)));
}

TEST_F(Hipfft, EveryQueryGivesTheSizeThatPlanningDoes) {
  int n = long_length;
  long long n64 = long_length;
  const Handle handle;
  const size_t planned = make_plan(handle, {{long_length}});
  EXPECT_EQ(planned,
            std::max(Plan({.lengths = {long_length}}).work_bytes(),
                     Plan({.lengths = {long_length}, .placement = in_place}).work_bytes()));

  std::vector<size_t> sizes(12);
  size_t* size = sizes.data();
  ok(hipfftEstimate1d(n, HIPFFT_C2C, 1, size++));
  ok(hipfftEstimate2d(1, n, HIPFFT_C2C, size++));
  ok(hipfftEstimate3d(1, 1, n, HIPFFT_C2C, size++));
  ok(hipfftEstimateMany(1, &n, nullptr, 0, 0, nullptr, 0, 0, HIPFFT_C2C, 1, size++));
  ok(hipfftGetSize1d(nullptr, n, HIPFFT_C2C, 1, size++));
  ok(hipfftGetSize2d(handle, 1, n, HIPFFT_C2C, size++));
  ok(hipfftGetSize3d(handle, 1, 1, n, HIPFFT_C2C, size++));
  ok(hipfftGetSizeMany(handle, 1, &n, &n, 1, n, &n, 1, n, HIPFFT_C2C, 1, size++));
  ok(hipfftGetSizeMany64(handle, 1, &n64, nullptr, 0, 0, nullptr, 0, 0, HIPFFT_C2C, 1, size++));
  ok(hipfftXtGetSizeMany(handle, 1, &n64, nullptr, 0, 0, HIP_C_32F, nullptr, 0, 0, HIP_C_32F, 1,
                         size++, HIP_C_32F));
  ok(hipfftGetSize(handle, size++));
  ok(hipfftGetSize1d(handle, 8, HIPFFT_C2C, 1, size));  // leaves the handle alone
  ok(hipfftGetSize(handle, size));
  EXPECT_EQ(sizes, std::vector(sizes.size(), planned));
}

TEST_F(Hipfft, WorkAreaIsAutomaticLentOrFoundPerCall) {
  const Problem problem{.lengths = {long_length}, .placement = in_place};
  for (const int automatic : {0, 1}) {
    const Handle handle;
    ok(hipfftSetAutoAllocation(handle, automatic));
    const DeviceMemory area(make_plan(handle, problem));
    const std::vector<std::byte> untouched(area.bytes());
    EXPECT_TRUE(computes(handle, problem));
    for (std::byte* lent : {area.data(), static_cast<std::byte*>(nullptr)}) {
      area.fill(std::byte{0});
      ok(hipfftSetWorkArea(handle, lent));
      EXPECT_TRUE(computes(handle, problem));
      EXPECT_EQ(area.download() == untouched, lent == nullptr);
    }
  }
}

}  // namespace
}  // namespace stockade::clients
