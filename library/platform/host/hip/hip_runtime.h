// The runtime API and kernel launches on the CPU. A launch is a loop over blocks and threads, so
// a kernel may not use __shared__ memory or barriers.
#pragma once

#include <assert.h>
#include <hip/device_math.h>
#include <hip/hip_runtime_api.h>
#include <hip/index_macros.h>
#include <math.h>

#ifdef __cplusplus
extern "C++" {
#include <functional>

#pragma GCC visibility push(default)
extern __thread dim3 gridDim, blockDim;
extern __thread uint3 blockIdx, threadIdx;

namespace stockade {
namespace host {

// Enqueues one call of `thread` for each thread of the grid. Failure is left for hipGetLastError.
void launch_grid(dim3 grid, dim3 block, hipStream_t stream, std::function<void()> thread);

}  // namespace host
}  // namespace stockade
#pragma GCC visibility pop
}

#define HIP_KERNEL_NAME(...) __VA_ARGS__

// The arguments are evaluated and copied once, at the launch.
#define hipLaunchKernelGGL(kernel, grid, block, shared_bytes, stream, ...)              \
  ::stockade::host::launch_grid((grid), (block), (stream), [&](auto... hip_arguments) { \
    (void)(shared_bytes);                                                               \
    return [=] { kernel(hip_arguments...); };                                           \
  }(__VA_ARGS__))
#endif
