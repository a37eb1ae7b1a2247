// The answer of the hipfft API to each misuse.
#include <climits>
#include <cmath>

#include "clients/tests/api/helpers.hpp"

namespace stockade::clients {
namespace {

using HipfftMisuse = RefusalTest;

// Valid arguments of hipfftMakePlanMany64, until a test changes one.
struct Many {
  int rank = 2;
  std::vector<long long> n{4, 4, 4, 4};
  std::vector<long long> inembed{4, 4};
  long long istride = 1;
  long long idist = 16;
  std::vector<long long> onembed{4, 4};
  long long ostride = 1;
  long long odist = 16;
  long long batch = 1;
};

hipfftResult try_plan(hipfftHandle handle, Many many) {
  return hipfftMakePlanMany64(handle, many.rank, many.n.data(), many.inembed.data(), many.istride,
                              many.idist, many.onembed.data(), many.ostride, many.odist, HIPFFT_C2C,
                              many.batch, nullptr);
}

hipfftResult try_types(hipfftHandle handle, hipDataType input, hipDataType output,
                       hipDataType execution) {
  long long n = 8;
  return hipfftXtMakePlanMany(handle, 1, &n, nullptr, 1, 1, input, nullptr, 1, 1, output, 1,
                              nullptr, execution);
}

TEST_F(HipfftMisuse, Sizes) {
  const Handle handle;
  size_t size = 0;
  for (const int bad : {0, -1, INT_MIN}) {
    refused(hipfftMakePlan1d(handle, bad, HIPFFT_C2C, 1, &size), HIPFFT_INVALID_SIZE, "nx");
    refused(hipfftMakePlan1d(handle, 8, HIPFFT_C2C, bad, &size), HIPFFT_INVALID_SIZE, "batch");
    refused(hipfftMakePlan2d(handle, 8, bad, HIPFFT_R2C, &size), HIPFFT_INVALID_SIZE, "ny");
    refused(hipfftMakePlan3d(handle, 8, 8, bad, HIPFFT_Z2D, &size), HIPFFT_INVALID_SIZE, "nz");
    refused(hipfftEstimate2d(bad, 8, HIPFFT_C2C, &size), HIPFFT_INVALID_SIZE, "nx");
    refused(try_plan(handle, {.batch = bad}), HIPFFT_INVALID_SIZE, "batch");
    refused(try_plan(handle, {.inembed = {4, bad}}), HIPFFT_INVALID_SIZE, "inembed");
  }
  refused(try_plan(handle, {.n = {4, 0}}), HIPFFT_INVALID_SIZE, "n holds");
  refused(try_plan(handle, {.onembed = {-1, 4}}), HIPFFT_INVALID_SIZE, "onembed");
  refused(hipfftMakePlan3d(handle, INT_MAX, INT_MAX, INT_MAX, HIPFFT_C2C, &size),
          HIPFFT_INVALID_SIZE, "length");
  refused(try_plan(handle, {.istride = LLONG_MAX}), HIPFFT_INVALID_SIZE, "stride");
}

TEST_F(HipfftMisuse, Layouts) {
  const Handle handle;
  refused(try_plan(handle, {.rank = -1}), HIPFFT_INVALID_VALUE, "rank");
  refused(try_plan(handle, {.rank = 0}), HIPFFT_INVALID_VALUE, "rank");
  refused(try_plan(handle, {.rank = 4}), HIPFFT_PARSE_ERROR, "rank");
  refused(try_plan(handle, {.n = {}}), HIPFFT_INVALID_VALUE, "n is null");
  refused(try_plan(handle, {.n = {4, -4}}), HIPFFT_INVALID_VALUE, "n holds");
  refused(try_plan(handle, {.inembed = {}}), HIPFFT_INVALID_VALUE, "inembed");
  refused(try_plan(handle, {.onembed = {}}), HIPFFT_INVALID_VALUE, "onembed");
  refused(try_plan(handle, {.istride = -1}), HIPFFT_INVALID_VALUE, "istride");
  refused(try_plan(handle, {.idist = -1}), HIPFFT_INVALID_VALUE, "idist");
  refused(try_plan(handle, {.ostride = -1}), HIPFFT_INVALID_VALUE, "ostride");
  refused(try_plan(handle, {.inembed = {}, .onembed = {}, .odist = -1}), HIPFFT_INVALID_VALUE,
          "odist");
}

TEST_F(HipfftMisuse, Types) {
  const Handle handle;
  refused(hipfftMakePlan1d(handle, 8, hipfftType{0}, 1, nullptr), HIPFFT_NOT_IMPLEMENTED, "type");
  refused(try_types(handle, static_cast<hipDataType>(3), HIP_C_32F, HIP_C_32F),
          HIPFFT_NOT_IMPLEMENTED, "input_type");
  refused(try_types(handle, HIP_C_32F, HIP_C_64F, HIP_C_32F), HIPFFT_INVALID_VALUE, "output_type");
  refused(try_types(handle, HIP_R_32F, HIP_R_32F, HIP_C_32F), HIPFFT_INVALID_VALUE, "output_type");
  refused(try_types(handle, HIP_C_16F, HIP_C_16F, HIP_C_32F), HIPFFT_INVALID_VALUE,
          "execution_type");
  refused(try_types(handle, HIP_R_32F, HIP_C_32F, HIP_R_32F), HIPFFT_INVALID_VALUE,
          "execution_type");
  refused(hipfftExtPlanScaleFactor(handle, NAN), HIPFFT_INVALID_VALUE, "scale_factor");
}

TEST_F(HipfftMisuse, ScaleThatThePrecisionCannotHold) {
  for (const double scale : {1e39, -1e39, 1e-46}) {
    for (const auto precision : {f16, f32}) {
      EXPECT_EQ(planning_status({.lengths = {8}, .precision = precision, .scale = scale}),
                rocfft_status_invalid_arg_value);
    }
    EXPECT_TRUE(transforms_correctly({.lengths = {8}, .precision = f64, .scale = scale}));
    const Handle handle;
    ok(hipfftExtPlanScaleFactor(handle, scale));
    refused(hipfftMakePlan1d(handle, 8, HIPFFT_C2C, 1, nullptr), HIPFFT_INVALID_VALUE, "scale");
    ok(hipfftExtPlanScaleFactor(handle, 1));
    make_plan(handle, {{8}});
    refused(hipfftExtPlanScaleFactor(handle, scale), HIPFFT_INVALID_VALUE, "scale");
    EXPECT_TRUE(computes(handle, {{8}}));
  }
  for (const double scale : {1e30, 1e-30})
    EXPECT_TRUE(transforms_correctly({.lengths = {8}, .scale = scale}));
}

TEST_F(HipfftMisuse, EachExecTakesOnlyItsOwnTypeOfPlan) {
  const DeviceMemory memory(1024);
  memory.fill(std::byte{0});
  std::vector<Problem> problems;
  for (const auto precision : {f32, f64}) {
    for (const auto type : {c2c, r2c, c2r}) problems.push_back({{16}, 1, type, precision});
  }
  const Handle half;
  ok(try_types(half, HIP_C_16F, HIP_C_16F, HIP_C_16F));
  for (const Problem& planned : problems) {
    const Handle handle;
    make_plan(handle, planned);
    const Pointers pointers{{memory.data()}, {memory.data() + 512}};
    for (const Problem& called : problems) {
      EXPECT_EQ(execute(handle, called, pointers),
                called == planned ? HIPFFT_SUCCESS : HIPFFT_INVALID_PLAN);
    }
    refused(execute(half, planned, pointers), HIPFFT_INVALID_PLAN, "another precision");
  }
}

void expect_every_call_to_refuse(hipfftHandle dead,
                                 const std::function<void(hipfftResult)>& expect_invalid) {
  size_t size = 0;
  expect_invalid(hipfftMakePlan1d(dead, 8, HIPFFT_C2C, 1, &size));
  expect_invalid(try_plan(dead, {}));
  expect_invalid(try_types(dead, HIP_C_32F, HIP_C_32F, HIP_C_32F));
  expect_invalid(hipfftGetSize(dead, &size));
  expect_invalid(hipfftExtPlanScaleFactor(dead, 1));
  expect_invalid(hipfftSetAutoAllocation(dead, 0));
  expect_invalid(hipfftSetWorkArea(dead, nullptr));
  expect_invalid(hipfftSetStream(dead, nullptr));
  expect_invalid(hipfftExecC2C(dead, nullptr, nullptr, HIPFFT_FORWARD));
  expect_invalid(hipfftXtExec(dead, nullptr, nullptr, HIPFFT_FORWARD));
  expect_invalid(hipfftXtSetCallback(dead, nullptr, HIPFFT_CB_LD_COMPLEX, nullptr));
  expect_invalid(hipfftXtClearCallback(dead, HIPFFT_CB_LD_COMPLEX));
  expect_invalid(hipfftXtSetCallbackSharedSize(dead, HIPFFT_CB_LD_COMPLEX, 0));
}

TEST_F(HipfftMisuse, NullHandle) {
  expect_every_call_to_refuse(
      nullptr, [&](hipfftResult result) { refused(result, HIPFFT_INVALID_PLAN, "plan is null"); });
  ok(hipfftDestroy(nullptr));
}

TEST_F(HipfftMisuse, DestroyedOrMadeUpHandle) {
  hipfftHandle destroyed = nullptr;
  ok(hipfftPlan1d(&destroyed, 8, HIPFFT_C2C, 1));
  ok(hipfftDestroy(destroyed));
  const Handle successor;
  const Info other_kind;
  const auto expect_invalid = [&](hipfftResult result) {
    refused(result, HIPFFT_INVALID_PLAN, "plan was destroyed");
  };
  for (hipfftHandle dead :
       {destroyed, reinterpret_cast<hipfftHandle>(&destroyed),
        reinterpret_cast<hipfftHandle>(static_cast<rocfft_execution_info>(other_kind))}) {
    expect_every_call_to_refuse(dead, expect_invalid);
    size_t size = 0;
    expect_invalid(hipfftGetSize1d(dead, 8, HIPFFT_C2C, 1, &size));
    expect_invalid(hipfftDestroy(dead));
  }
}

TEST_F(HipfftMisuse, DestroyedHandlesOfRocfft) {
  constexpr auto invalid = rocfft_status_invalid_arg_value;
  const auto destroyed = []<class Object>(rocfft_status (*create)(Object**),
                                          rocfft_status (*destroy)(Object*)) {
    Object* handle = nullptr;
    ok(create(&handle));
    ok(destroy(handle));
    EXPECT_EQ(destroy(handle), rocfft_status_invalid_arg_value);
    return handle;
  };
  auto* info = destroyed(rocfft_execution_info_create, rocfft_execution_info_destroy);
  auto* description = destroyed(rocfft_plan_description_create, rocfft_plan_description_destroy);
  auto* field = destroyed(rocfft_field_create, rocfft_field_destroy);
  EXPECT_EQ(rocfft_plan_description_add_infield(Description(), field), invalid);
  refused(rocfft_execution_info_set_stream(info, nullptr), invalid, "info was destroyed");
  const size_t length = 8;
  rocfft_plan plan = nullptr;
  refused(rocfft_plan_create(&plan, in_place, c2c, f32, 1, &length, 1, description), invalid,
          "description was destroyed");
  plan = create_plan({{8}}).release();
  refused(execute(plan, {}, info), invalid, "info was destroyed");
  ok(rocfft_plan_destroy(plan));
  refused(execute(plan, {}), rocfft_status_failure, "plan was destroyed");
  refused(rocfft_plan_destroy(plan), rocfft_status_failure, "plan was destroyed");
}

TEST_F(HipfftMisuse, NullResults) {
  const Handle handle;
  int value = 0;
  refused(hipfftCreate(nullptr), HIPFFT_INVALID_VALUE, "plan");
  refused(hipfftPlan1d(nullptr, 8, HIPFFT_C2C, 1), HIPFFT_INVALID_VALUE, "plan");
  refused(hipfftGetSize(handle, nullptr), HIPFFT_INVALID_VALUE, "work_size");
  refused(hipfftEstimate1d(8, HIPFFT_C2C, 1, nullptr), HIPFFT_INVALID_VALUE, "work_size");
  refused(hipfftGetVersion(nullptr), HIPFFT_INVALID_VALUE, "version");
  refused(hipfftGetProperty(HIPFFT_PATCH_LEVEL, nullptr), HIPFFT_INVALID_VALUE, "value");
  refused(hipfftGetProperty(hipfftLibraryPropertyType{3}, &value), HIPFFT_INVALID_VALUE,
          "property");
}

TEST_F(HipfftMisuse, FailedPlanLeavesAHandleWithoutAPlan) {
  const DeviceMemory data(256);
  hipfftHandle handle = nullptr;
  refused(hipfftPlan1d(&handle, 0, HIPFFT_C2C, 1), HIPFFT_INVALID_SIZE, "nx");
  ASSERT_NE(handle, nullptr);
  refused(execute(handle, {}, {{data.data()}, {data.data()}}), HIPFFT_INVALID_PLAN, "plan");
  refused(hipfftXtExec(handle, data.data(), data.data(), HIPFFT_FORWARD), HIPFFT_INVALID_PLAN,
          "plan");
  refused(hipfftXtSetCallback(handle, nullptr, HIPFFT_CB_LD_COMPLEX, nullptr), HIPFFT_INVALID_PLAN,
          "plan");
  size_t size = 1;
  ok(hipfftGetSize(handle, &size));
  EXPECT_EQ(size, 0U);
  ok(hipfftDestroy(handle));
}

TEST_F(HipfftMisuse, Execution) {
  const DeviceMemory memory(256);
  auto* data = memory.data<hipfftComplex>();
  const Handle complex;
  const Handle from_real;
  const Handle to_real;
  make_plan(complex, {{8}, 3, c2c});
  make_plan(from_real, {{8}, 3, r2c});
  make_plan(to_real, {{8}, 3, c2r});
  refused(hipfftExecC2C(complex, nullptr, data, HIPFFT_FORWARD), HIPFFT_INVALID_VALUE, "input");
  refused(hipfftExecC2C(complex, data, nullptr, HIPFFT_FORWARD), HIPFFT_INVALID_VALUE, "output");
  refused(hipfftExecC2C(complex, data, data, 0), HIPFFT_INVALID_VALUE, "direction");
  refused(hipfftXtExec(complex, data, data, 2), HIPFFT_INVALID_VALUE, "direction");
  refused(hipfftExecC2R(from_real, data, memory.data<float>()), HIPFFT_INVALID_PLAN, "plan");
  refused(hipfftExecR2C(to_real, memory.data<float>(), data), HIPFFT_INVALID_PLAN, "plan");
  refused(hipfftXtExec(to_real, data, data, HIPFFT_FORWARD), HIPFFT_INVALID_PLAN, "plan");
  refused(hipfftXtExec(complex, memory.data() + 1, data, HIPFFT_FORWARD), HIPFFT_EXEC_FAILED,
          "not aligned");
}

TEST_F(HipfftMisuse, CallbackMustSuitItsSide) {
  const Handle handle;
  make_plan(handle, {{8}, 3, r2c, f64});
  for (int value = -1; value <= HIPFFT_CB_UNDEFINED; ++value) {
    const hipfftXtCallbackType type{value};
    if (type == HIPFFT_CB_LD_REAL_DOUBLE || type == HIPFFT_CB_ST_COMPLEX_DOUBLE) {
      ok(hipfftXtSetCallback(handle, nullptr, type, nullptr));
      ok(hipfftXtSetCallbackSharedSize(handle, type, 0));
      refused(hipfftXtSetCallbackSharedSize(handle, type, 4), HIPFFT_INVALID_VALUE, "shared_bytes");
    } else {
      refused(hipfftXtSetCallback(handle, nullptr, type, nullptr), HIPFFT_INVALID_VALUE, "type");
    }
  }
  ok(try_types(handle, HIP_C_16F, HIP_C_16F, HIP_C_16F));
  refused(hipfftXtSetCallback(handle, nullptr, HIPFFT_CB_LD_COMPLEX, nullptr), HIPFFT_INVALID_VALUE,
          "type");
}

TEST_F(HipfftMisuse, WorkAreaLargerThanTheDevice) {
  long long n = 1LL << 38;
  const Handle handle;
  EXPECT_EQ(
      hipfftMakePlanMany64(handle, 1, &n, nullptr, 0, 0, nullptr, 0, 0, HIPFFT_Z2Z, 1, nullptr),
      HIPFFT_ALLOC_FAILED);
  EXPECT_EQ(hipGetLastError(), hipSuccess);
  make_plan(handle, {{8}, 3});
  EXPECT_TRUE(computes(handle, {{8}, 3}));
}

}  // namespace
}  // namespace stockade::clients
