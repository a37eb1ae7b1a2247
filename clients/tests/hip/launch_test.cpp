// A program's own kernels and device variables.
#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <vector>

#include "clients/tests/hip/stream_test.hpp"

namespace stockade::clients {
namespace {

using HipLaunch = StreamTest;

__device__ int step = 0;

template <class T, int factor>
__global__ void __launch_bounds__(64) add_thread_number(T* values) {
  const unsigned block = blockIdx.y * gridDim.x + blockIdx.x;
  const unsigned thread = (block * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  values[thread] += static_cast<T>(factor * thread);
}

template <class T>
__global__ void add_step(T* value, float2 pair) {
  *value += step + static_cast<T>(__half2float(__float2half((pair * 2).y)));
}

__global__ void store_place_of_last_thread(unsigned* to) {
  const unsigned place[] = {hipThreadIdx_x, hipThreadIdx_y, hipThreadIdx_z, hipBlockIdx_x,
                            hipBlockIdx_y,  hipBlockIdx_z,  hipBlockDim_x,  hipBlockDim_y,
                            hipBlockDim_z,  hipGridDim_x,   hipGridDim_y,   hipGridDim_z};
  for (int i = 0; i < 6; ++i) {
    if (place[i] + 1 != place[i + 6]) return;
  }
  for (const unsigned value : place) *to++ = value;
}

// Each thread turns by `turns` and as many eighths as its number.
__global__ void store_sines_and_cosines(double turns, double* doubles, float* floats) {
  const double x = 2 * turns + threadIdx.x / 4.0;
  doubles += 4 * threadIdx.x;
  floats += 4 * threadIdx.x;
  sincospi(x, doubles, doubles + 1);
  doubles[2] = sinpi(x);
  doubles[3] = cospi(x);
  sincospif(static_cast<float>(x), floats, floats + 1);
  floats[2] = sinpif(static_cast<float>(x));
  floats[3] = cospif(static_cast<float>(x));
}

__global__ void store_extremes_and_roots(double* to, float nan) {
  to[0] = min(-3, 2);
  to[1] = max(size_t{5}, size_t{4});
  to[2] = min(nan, 1.5F);
  to[3] = max(1.5F, nan);
  to[4] = max(1.0F, 2.5);
  to[5] = rsqrtf(4);
  to[6] = rsqrt(16.0);
}

TEST_F(HipLaunch, KnowsTheOlderNamesOfIndices) {
  const DeviceMemory place(std::vector<unsigned>(12));
  hipLaunchKernelGGL(store_place_of_last_thread, dim3(5, 6, 7), dim3(2, 3, 4), 0, stream,
                     place.data<unsigned>());
  EXPECT_EQ(place.download<unsigned>(),
            (std::vector<unsigned>{1, 2, 3, 4, 5, 6, 2, 3, 4, 5, 6, 7}));
}

TEST_F(HipLaunch, WholeTurnsCostSinesNoAccuracy) {
  for (const double turns : {0.0, -1.0, 1e6, -1e6}) {
    const DeviceMemory doubles(std::vector<double>(32));
    const DeviceMemory floats(std::vector<float>(32));
    hipLaunchKernelGGL(store_sines_and_cosines, 1, 8, 0, stream, turns, doubles.data<double>(),
                       floats.data<float>());
    for (int i = 0; i < 32; ++i) {
      const int eighths = i / 4;
      const long double angle = std::numbers::pi_v<long double> * eighths / 4;
      const auto expected = static_cast<double>(i % 2 == 0 ? std::sin(angle) : std::cos(angle));
      EXPECT_NEAR(doubles.download<double>()[i], expected, 3e-16) << turns << ", " << i;
      EXPECT_NEAR(floats.download<float>()[i], expected, 2e-7) << turns << ", " << i;
    }
  }
}

TEST_F(HipLaunch, HasExtremesAndReciprocalRoots) {
  const std::vector<double> expected{-3, 5, 1.5, 1.5, 2.5, 0.5, 0.25};
  const DeviceMemory values(std::vector<double>(expected.size()));
  hipLaunchKernelGGL(store_extremes_and_roots, 1, 1, 0, stream, values.data<double>(), NAN);
  EXPECT_EQ(values.download<double>(), expected);
}

TEST_F(HipLaunch, RunsEachThreadOnce) {
  std::vector<int> expected(120);
  const DeviceMemory values(expected);
  hipLaunchKernelGGL(HIP_KERNEL_NAME(add_thread_number<int, 1>), dim3(3, 2), dim3(5, 4), 0, stream,
                     values.data<int>());
  EXPECT_HIP(hipGetLastError());
  std::iota(expected.begin(), expected.end(), 0);
  EXPECT_EQ(values.download<int>(), expected);
}

TEST_F(HipLaunch, AGraphKeepsArgumentsAndReadsVariablesAfresh) {
  const DeviceMemory value(std::vector{0});
  float2 pair = make_float2(0, 50);
  hipGraphExec_t graph =
      capture([&] { hipLaunchKernelGGL(add_step, 1, 1, 0, stream, value.data<int>(), pair); });
  pair.y = 0;
  for (const int next : {1, 2}) {
    int stored = 0;
    EXPECT_HIP(hipMemcpyToSymbol(HIP_SYMBOL(step), &next, sizeof next));
    EXPECT_HIP(hipMemcpyFromSymbol(&stored, HIP_SYMBOL(step), sizeof stored));
    EXPECT_EQ(stored, next);
    replay(graph);
  }
  EXPECT_EQ(value.download<int>(), std::vector{203});
  EXPECT_HIP(hipGraphExecDestroy(graph));
}

TEST_F(HipLaunch, RefusesAnEmptyGrid) {
  const DeviceMemory value(sizeof(int));
  hipLaunchKernelGGL(add_step, 0, 1, 0, stream, value.data<int>(), float2{});
  EXPECT_NE(hipGetLastError(), hipSuccess);
}

// A program that uses the standard library's min and max unqualified still compiles.
TEST(HipMath, GoesWithTheStandardLibrary) {
  using namespace std;
  EXPECT_EQ(min(size_t{1}, size_t{2}), 1);
  EXPECT_EQ(max(1.0, 2.0), 2);
}

}  // namespace
}  // namespace stockade::clients
