// hipFFT: one 3D transform shared by all the devices of this machine.
#include <hipfft/hipfftXt.h>

#include <algorithm>
#include <cmath>
#include <complex>
#include <numeric>
#include <vector>

#include "sample.h"

int main() {
  require_device();
  constexpr int n = 32;
  constexpr int kx = 3, ky = 2, kz = 1;  // the frequencies of the input, a plane wave

  int count = 0;
  CHECK(hipGetDeviceCount(&count));
  std::vector<int> devices(std::min(count, n));
  std::iota(devices.begin(), devices.end(), 0);

  hipfftHandle plan = nullptr;
  CHECK(hipfftCreate(&plan));
  CHECK(hipfftXtSetGPUs(plan, static_cast<int>(devices.size()), devices.data()));
  std::vector<size_t> work_bytes(devices.size());
  CHECK(hipfftMakePlan3d(plan, n, n, n, HIPFFT_Z2Z, work_bytes.data()));

  std::vector<std::complex<double>> values;
  for (int i = 0; i < n * n * n; ++i) {
    const int turns = kx * (i % n) + ky * (i / n % n) + kz * (i / n / n);
    values.push_back(std::polar(1.0, TWO_PI * (turns % n) / n));
  }

  // Each device gets a slab of z. The transform leaves it a slab of y, which saves one exchange;
  // the descriptor remembers that, and the copy back puts the values in their natural order.
  hipLibXtDesc* data = nullptr;
  CHECK(hipfftXtMalloc(plan, &data, HIPFFT_XT_FORMAT_INPLACE));
  CHECK(hipfftXtMemcpy(plan, data, values.data(), HIPFFT_COPY_HOST_TO_DEVICE));
  CHECK(hipfftXtExecDescriptorZ2Z(plan, data, data, HIPFFT_FORWARD));
  CHECK(hipfftXtMemcpy(plan, values.data(), data, HIPFFT_COPY_DEVICE_TO_HOST));
  CHECK(hipfftXtFree(data));
  CHECK(hipfftDestroy(plan));

  constexpr double height = n * n * n;
  values[(kz * n + ky) * n + kx] -= height;
  double squares = 0;
  for (const auto& bin : values) squares += std::norm(bin);
  printf("%zu devices, ", devices.size());
  return verdict(std::sqrt(squares) / height, 1e-14);
}
