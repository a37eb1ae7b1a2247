// What misuse returns.
#include "clients/tests/cufft/library.hpp"

namespace stockade::clients::cufft {
namespace {

using Statuses = OnBoth;
STOCKADE_ON_BOTH(Statuses);

TEST_P(Statuses, OfHandlesThatAreNotLive) {
  int destroyed = 0;
  ok(cufft("Plan1d", &destroyed, 64, HIPFFT_C2C, 1));
  EXPECT_GT(destroyed, 0);
  ok(cufft("Destroy", destroyed));
  const DeviceMemory data(512);
  for (const int handle : {-1, 0, 12345, destroyed}) {
    EXPECT_EQ(cufft("Destroy", handle), handle == -1 ? success : invalid_plan);
    const std::array statuses{cufft("SetStream", handle, nullptr),
                              cufft("SetWorkArea", handle, data.data()),
                              cufft("SetAutoAllocation", handle, 0),
                              cufft("GetSize", handle, sizes),
                              cufft("GetSize1d", handle, 64, HIPFFT_C2C, 1, sizes),
                              cufft("MakePlan1d", handle, 64, HIPFFT_C2C, 1, sizes),
                              cufft("ExecC2C", handle, data.data(), data.data(), -1),
                              cufft("ResetPlanProperty", handle, 1)};
    for (const int status : statuses) EXPECT_EQ(status, invalid_plan) << handle;
  }
}

TEST_P(Statuses, BeforeAndAfterPlanning) {
  const Handle plan(cufft);
  const DeviceMemory data(1024);
  EXPECT_EQ(plan("GetSize", sizes), invalid_plan);
  EXPECT_EQ(plan("XtExec", data.data(), data.data(), -1), invalid_plan);
  EXPECT_EQ(plan("XtSetWorkAreaPolicy", 0, sizes), invalid_plan);
  EXPECT_EQ(plan("MakePlan1d", 0, HIPFFT_C2C, 1, sizes), invalid_size);
  EXPECT_EQ(plan("MakePlan1d", 64, HIPFFT_C2C, 1, nullptr), invalid_value);
  EXPECT_EQ(plan("MakePlan1d", 64, HIPFFT_C2C, 1, sizes), success);
  EXPECT_EQ(plan("MakePlan1d", 128, HIPFFT_C2C, 1, sizes), invalid_plan);
  EXPECT_EQ(plan("GetSize1d", 128, HIPFFT_C2C, 1, sizes), success);
  EXPECT_EQ(plan("GetSize", nullptr), invalid_value);
  EXPECT_EQ(plan("XtSetGPUs", 2, std::array{0, 0}.data()), invalid_plan);
  EXPECT_EQ(plan("XtSetJITCallback", "f", "code", size_t{4}, 0, nullptr), invalid_plan);
  EXPECT_EQ(plan("XtSetCallbackSharedSize", 0, size_t{0}), invalid_plan);
  EXPECT_EQ(plan("XtSetCallback", nullptr, 0, nullptr), not_implemented);
  EXPECT_EQ(plan("XtClearCallback", 0), not_implemented);
  EXPECT_EQ(plan("XtQueryPlan", sizes, 0), invalid_plan);
  EXPECT_EQ(plan("XtSetWorkAreaPolicy", 1, sizes), invalid_plan);
  *sizes = 1;
  EXPECT_EQ(plan("XtSetWorkAreaPolicy", 0, sizes), success);
  EXPECT_EQ(*sizes, is_nvidia() ? 1 : 0);  // cuFFT leaves the size unwritten here
}

TEST_P(Statuses, OfAPlanThatFails) {
  int handle = 7;
  EXPECT_EQ(cufft("Plan2d", &handle, 0, 8, HIPFFT_C2C), invalid_size);
  EXPECT_EQ(handle, 0);
  EXPECT_EQ(cufft("Plan1d", &handle, 0, 7, 1), invalid_type);
  EXPECT_EQ(cufft("Plan1d", nullptr, 8, HIPFFT_C2C, 1), invalid_value);
  EXPECT_EQ(cufft("Create", nullptr), invalid_value);
  EXPECT_EQ(cufft("Estimate3d", -1, 8, 8, HIPFFT_C2C, sizes), invalid_size);
  EXPECT_EQ(cufft("Estimate1d", 8, HIPFFT_C2C, 1, nullptr), invalid_value);
}

TEST_P(Statuses, OfDataTypes) {
  long long length = 64;
  const auto status = [&](int input, int output, int execution) {
    return Handle(cufft)("XtGetSizeMany", 1, &length, nullptr, 1LL, 0LL, input, nullptr, 1LL, 0LL,
                         output, 1LL, sizes, execution);
  };
  EXPECT_EQ(status(HIP_R_32F, HIP_C_32F, HIP_R_32F), success);
  EXPECT_EQ(status(HIP_C_16F, HIP_R_16F, HIP_C_16F), success);
  EXPECT_EQ(status(HIP_R_32F, HIP_R_32F, HIP_C_32F), invalid_type);
  EXPECT_EQ(status(HIP_C_32F, HIP_C_64F, HIP_C_64F), invalid_type);
  EXPECT_EQ(status(HIP_C_16F, HIP_C_16F, HIP_C_32F), invalid_type);
  EXPECT_EQ(status(3, 3, 3), invalid_type);
}

TEST_P(Statuses, OfExecutions) {
  const DeviceMemory data(1024);
  for (const hipfftType type : {HIPFFT_C2C, HIPFFT_R2C, HIPFFT_Z2D}) {
    const Handle plan(cufft);
    ok(plan("MakePlan1d", 64, type, 1, sizes));
    const int forward = type == HIPFFT_Z2D ? invalid_value : success;
    const int inverse = type == HIPFFT_R2C ? invalid_value : success;
    EXPECT_EQ(plan("XtExec", data.data(), data.data(), -1), forward);
    EXPECT_EQ(plan("XtExec", data.data(), data.data(), 1), inverse);
    EXPECT_EQ(plan("XtExec", data.data(), data.data(), 0), invalid_value);
    EXPECT_EQ(plan("ExecD2Z", data.data(), data.data()), forward);
    EXPECT_EQ(plan("ExecC2R", data.data(), data.data()), inverse);
    EXPECT_EQ(plan("XtExec", data.data() + 1, data.data(), forward == success ? -1 : 1),
              invalid_value);
    synchronize();
  }
}

TEST_P(Statuses, OfProperties) {
  const Handle plan(cufft);
  long long value = 7;
  EXPECT_EQ(plan("SetPlanPropertyInt64", 1, 5LL), success);
  EXPECT_EQ(plan("GetPlanPropertyInt64", 1, &value), success);
  EXPECT_EQ(value, 1);
  EXPECT_EQ(plan("ResetPlanProperty", 1), success);
  EXPECT_EQ(plan("GetPlanPropertyInt64", 1, &value), success);
  EXPECT_EQ(value, 0);
  EXPECT_EQ(plan("GetPlanPropertyInt64", 1, nullptr), invalid_value);
  EXPECT_EQ(plan("GetPlanPropertyInt64", 2, &value), not_supported);
  EXPECT_EQ(plan("GetPlanPropertyInt64", 0, &value), invalid_value);
  ok(plan("MakePlan1d", 64, HIPFFT_C2C, 1, sizes));
  EXPECT_EQ(plan("SetPlanPropertyInt64", 1, 1LL), not_supported);
  EXPECT_EQ(cufft("GetProperty", 3, &value), invalid_type);
}

TEST_P(Statuses, OfCallbacks) {
  const Handle plan(cufft);
  EXPECT_EQ(plan("XtSetJITCallback", "a::f", "code", size_t{4}, 0, nullptr), invalid_value);
  EXPECT_EQ(plan("XtSetJITCallback", "", "code", size_t{4}, 0, nullptr), invalid_value);
  EXPECT_EQ(plan("XtSetJITCallback", "f", nullptr, size_t{4}, 0, nullptr), invalid_value);
  EXPECT_EQ(plan("XtSetJITCallback", "f", "code", size_t{0}, 0, nullptr), invalid_value);
  EXPECT_EQ(plan("XtSetJITCallback", "f", "code", size_t{4}, 8, nullptr), invalid_type);
}

TEST_P(Statuses, OfSeveralDevices) {
  const Handle plan(cufft);
  EXPECT_EQ(plan("XtSetGPUs", 1, std::array{0}.data()), invalid_value);
  EXPECT_EQ(plan("XtSetGPUs", 2, nullptr), invalid_value);
  EXPECT_EQ(plan("XtSetGPUs", 2, std::array{0, 99}.data()), invalid_device);
  ok(plan("XtSetGPUs", 2, std::array{0, 0}.data()));
  ok(plan("MakePlan2d", 64, 64, HIPFFT_C2C, sizes));
  const DeviceMemory data(size_t{64} * 64 * 8);
  EXPECT_EQ(plan("SetWorkArea", data.data()), invalid_plan);
  EXPECT_EQ(plan("ExecC2C", data.data(), data.data(), -1), internal_error);
  hipLibXtDesc* array = nullptr;
  EXPECT_EQ(plan("XtMalloc", &array, HIPFFT_XT_FORMAT_1D_INPUT_SHUFFLED), invalid_plan);
  ok(plan("XtMalloc", &array, HIPFFT_XT_FORMAT_INPLACE));
  EXPECT_EQ(plan("XtExecDescriptorZ2Z", array, array, -1), invalid_plan);
  EXPECT_EQ(plan("XtExecDescriptorC2C", array, array, 0), invalid_value);
  EXPECT_EQ(plan("XtMemcpy", array, data.data(), HIPFFT_COPY_UNDEFINED), invalid_value);
  ok(cufft("XtFree", array));
}

using CufftStandIn = DeviceTest;

TEST_F(CufftStandIn, SaysWhyItCannotServe) {
  const Library cufft(stand_in_path());
  int handle = 0;
  int length = 8;
  testing::internal::CaptureStderr();
  EXPECT_EQ(cufft("PlanMany", &handle, 1, &length, &length, 1, 8, &length, 1, 4, HIPFFT_C2C, 2),
            invalid_value);
  EXPECT_NE(testing::internal::GetCapturedStderr().find("in one place"), std::string::npos);
  testing::internal::CaptureStderr();
  EXPECT_EQ(cufft("Plan1d", &handle, 0, HIPFFT_C2C, 1), invalid_size);
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "") << "cuFFT refuses this too";
  EXPECT_STREQ(stockade_last_failure(), "cufftPlan1d failed: a length is less than 1");
}

}  // namespace
}  // namespace stockade::clients::cufft
