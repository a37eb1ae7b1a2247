// The runtime API and kernel launches. Sources that launch kernels are compiled by nvcc.
#pragma once

#include <assert.h>
#include <hip/hip_runtime_api.h>
#include <math.h>

#define HIP_KERNEL_NAME(...) __VA_ARGS__

// clang-format off
#define hipLaunchKernelGGL(kernel, grid, block, shared_bytes, stream, ...) \
  kernel<<<(grid), (block), (shared_bytes), (stream)>>>(__VA_ARGS__)
// clang-format on
