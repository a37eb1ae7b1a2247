// A program's own kernels and device variables.
#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>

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

}  // namespace
}  // namespace stockade::clients
