// hipFFT: a load callback converts 16-bit samples and applies a window as the transform reads
// them, which saves a pass over memory. Compile it as relocatable device code.
#include <hip/hip_runtime.h>
#include <hipfft/hipfftXt.h>

#include <cmath>
#include <complex>
#include <cstdint>
#include <vector>

#include "sample.h"

__device__ hipfftReal load_windowed(void* buffer, size_t index, void* window, void* /*shared*/) {
  return float(static_cast<int16_t*>(buffer)[index]) * static_cast<float*>(window)[index];
}

// Only device code can take the address of a device function.
__device__ hipfftCallbackLoadR load_address = load_windowed;

namespace {

template <class T>
T* upload(const std::vector<T>& values) {
  T* data = nullptr;
  CHECK(hipMalloc(&data, values.size() * sizeof(T)));
  CHECK(hipMemcpy(data, values.data(), values.size() * sizeof(T), hipMemcpyHostToDevice));
  return data;
}

}  // namespace

int main() {
  require_device();

  constexpr int length = 256;
  constexpr int16_t level = 1000;
  std::vector<float> hann(length);
  for (int i = 0; i < length; ++i) hann[i] = float(1 - std::cos(TWO_PI * i / length)) / 2;
  std::vector<std::complex<float>> spectrum(length / 2 + 1);

  void* input = upload(std::vector<int16_t>(length, level));
  void* window = upload(hann);
  void* output = upload(spectrum);
  void* load = nullptr;
  CHECK(hipMemcpyFromSymbol(&load, HIP_SYMBOL(load_address), sizeof load));

  hipfftHandle plan = nullptr;
  CHECK(hipfftPlan1d(&plan, length, HIPFFT_R2C, 1));
  CHECK(hipfftXtSetCallback(plan, &load, HIPFFT_CB_LD_REAL, &window));
  CHECK(hipfftXtExec(plan, input, output, HIPFFT_FORWARD));

  CHECK(hipMemcpy(spectrum.data(), output, spectrum.size() * sizeof spectrum[0],
                  hipMemcpyDeviceToHost));
  CHECK(hipfftDestroy(plan));
  for (void* memory : {input, window, output}) CHECK(hipFree(memory));

  // A constant signal shows the window's own spectrum: 1/2, -1/4, then zeros.
  constexpr float sum = float{level} * length;
  spectrum[0] -= sum / 2;
  spectrum[1] += sum / 4;
  double squares = 0;
  for (const auto& bin : spectrum) squares += std::norm(bin);
  return verdict(std::sqrt(squares) / sum, 1e-6);
}
