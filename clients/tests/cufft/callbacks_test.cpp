// LTO callbacks, as cuFFT's users write them.
#include <complex>

#include "clients/tests/cufft/library.hpp"
#include "clients/tests/support/lto_ir.hpp"

namespace stockade::clients::cufft {
namespace {

using LtoCallbacks = OnBoth;
STOCKADE_ON_BOTH(LtoCallbacks);

// The input is a ramp that lies nowhere, and the output is stored backwards.
const std::string source = R"(
__device__ float cufftJITCallbackLoadReal(void*, unsigned long long i, void* slope, void*) {
  return i * *static_cast<float*>(slope);
}
__device__ void backwards(void* out, unsigned long long i, float2 x, void*, void*) {
  static_cast<float2*>(out)[65 - i] = x;
})";

TEST_P(LtoCallbacks, RunUnderTheirDefaultNameOrAGivenOne) {
  const std::string load = lto_ir(source.substr(0, source.rfind("__device__")));
  const std::string store = lto_ir(source.substr(source.rfind("__device__")));
  const DeviceMemory slope(std::vector{0.25F});
  const Handle plan(cufft);
  void* data = slope.data();
  ok(plan("XtSetJITCallback", nullptr, load.data(), load.size(), HIPFFT_CB_LD_REAL, &data));
  data = nullptr;  // the library has copied it
  ok(plan("XtSetJITCallback", "backwards", store.data(), store.size(), HIPFFT_CB_ST_COMPLEX,
          nullptr));
  ok(plan("MakePlan1d", 64, HIPFFT_R2C, 2, sizes));
  const DeviceMemory output(size_t{66} * 8);
  ok(plan("ExecR2C", nullptr, output.data()));

  Values ramp;
  for (int i = 0; i < 128; ++i) ramp.emplace_back(0.25 * i);
  const Values expected = reference({{64}, 2, r2c}, ramp);
  const auto actual = output.download<std::complex<float>>();
  for (size_t i = 0; i < expected.size(); ++i)
    EXPECT_LT(std::abs(Value(actual[65 - i]) - expected[i]), 1e-3) << i;
}

TEST_P(LtoCallbacks, ThatDoNotLinkFailThePlan) {
  const std::string code = lto_ir(source);
  const Handle plan(cufft);
  ok(plan("XtSetJITCallback", "missing", code.data(), code.size(), HIPFFT_CB_LD_COMPLEX, nullptr));
  EXPECT_EQ(plan("MakePlan1d", 64, HIPFFT_C2C, 1, sizes), internal_error);
}

}  // namespace
}  // namespace stockade::clients::cufft
