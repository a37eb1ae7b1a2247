// The runtime API and kernel launches. Sources that launch kernels are compiled by nvcc.
#pragma once

#include <assert.h>
#include <hip/hip_runtime_api.h>
#include <hip/index_macros.h>
#include <math.h>

#if defined(__HIPCC__) && defined(__CUDA_ARCH__)
#define __HIP_DEVICE_COMPILE__ 1
#endif

#define HIP_KERNEL_NAME(...) __VA_ARGS__

// clang-format off
#define hipLaunchKernelGGL(kernel, grid, block, shared_bytes, stream, ...) \
  kernel<<<(grid), (block), (shared_bytes), (stream)>>>(__VA_ARGS__)
// clang-format on
