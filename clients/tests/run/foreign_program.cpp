// Makes two plans and runs them five times in all, on the GPU's own FFT library. It ends as a crash
// would, with no handler run. Without a device it exits with 77.
#include <hip/hip_runtime_api.h>

#include <array>
#include <cstdlib>

#ifdef STOCKADE_PLATFORM_NVIDIA
#include <cufft.h>
#define FFT(name) cufft##name
constexpr auto complex_type = CUFFT_C2C;
#else
#include <hipfft/hipfft.h>
#define FFT(name) hipfft##name
constexpr auto complex_type = HIPFFT_C2C;
#endif

namespace {

template <class Status>
void ok(Status status) {
  if (status != Status{}) std::_Exit(1);
}

}  // namespace

int main() {
  std::array<float, 8> values{1};
  FFT(Complex)* data = nullptr;
  if (hipMalloc(&data, sizeof values) != hipSuccess) return 77;
  ok(hipMemcpy(data, values.data(), sizeof values, hipMemcpyHostToDevice));
  FFT(Handle) line{};
  FFT(Handle) plane{};
  ok(FFT(Plan1d)(&line, 4, complex_type, 1));
  ok(FFT(Plan2d)(&plane, 2, 2, complex_type));
  for (const int direction : {-1, 1, -1, 1}) ok(FFT(ExecC2C)(line, data, data, direction));
  ok(FFT(ExecC2C)(plane, data, data, -1));
  ok(hipMemcpy(values.data(), data, sizeof values, hipMemcpyDeviceToHost));
  std::_Exit(values == std::array<float, 8>{16, 0, 16, 0, 16, 0, 16, 0} ? 0 : 1);
}
