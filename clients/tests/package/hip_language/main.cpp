// A kernel in a C++20 source, which reaches hip::device only through another library.
#include <hip/hip_runtime.h>
#include <rocfft/rocfft.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <numbers>
#include <vector>

float reciprocal(int count);
void scale(float2* values, int count, float factor);

constexpr int length = 256;
constexpr int frequency = 5;

__global__ void fill_with_tone(float2* values) {
  float2& value = values[threadIdx.x];
  sincospif(2.0F * frequency * threadIdx.x / length, &value.y, &value.x);
  value *= std::numbers::pi_v<float>;
}

void check(int status) {
  if (status == 0) return;
  std::printf("a call failed with status %d\n", status);
  std::exit(1);
}

int main() {
  int devices = 0;
  if (hipGetDeviceCount(&devices) != hipSuccess || devices == 0) return 77;

  float2* data = nullptr;
  check(hipMalloc(&data, length * sizeof *data));
  fill_with_tone<<<0, length>>>(data);
  check(hipGetLastError() == hipSuccess);  // HIP's calls must see the errors of launches
  fill_with_tone<<<1, length>>>(data);

  const size_t lengths[] = {length};
  void* buffers[] = {data};
  rocfft_plan plan = nullptr;
  check(rocfft_plan_create(&plan, rocfft_placement_inplace, rocfft_transform_type_complex_forward,
                           rocfft_precision_single, 1, lengths, 1, nullptr));
  check(rocfft_execute(plan, buffers, nullptr, nullptr));
  scale(data, length, reciprocal(length));

  std::vector<float2> spectrum(length);
  check(hipMemcpyDtoH(spectrum.data(), data, length * sizeof *data));
  check(rocfft_plan_destroy(plan));
  check(hipDeviceReset());
  spectrum[frequency].x -= std::numbers::pi_v<float>;
  for (const float2 value : spectrum) check(!(std::hypot(value.x, value.y) < 1e-5F));
}
