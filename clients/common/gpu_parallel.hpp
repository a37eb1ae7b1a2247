// What loops and sums over indices have in common on every GPU.
#pragma once

#include <hip/hip_runtime.h>

#include <algorithm>
#include <cstddef>

#include "clients/common/device.hpp"

namespace stockade::clients {

template <class Action>
__global__ void for_each_kernel(size_t count, Action action) {
  const size_t threads = size_t{gridDim.x} * blockDim.x;
  for (size_t index = size_t{blockIdx.x} * blockDim.x + threadIdx.x; index < count;
       index += threads) {
    action(index);
  }
}

template <class Action>
void for_each_index(size_t count, const Action& action) {
  constexpr unsigned threads = 256;
  const auto blocks = static_cast<unsigned>(std::min<size_t>(count / threads + 1, 65535));
  hipLaunchKernelGGL(for_each_kernel<Action>, blocks, threads, 0, nullptr, count, action);
  check(hipGetLastError(), "a kernel launch");
}

struct Add {
  template <class Sum>
  __host__ __device__ Sum operator()(const Sum& a, const Sum& b) const {
    return a + b;
  }
};

// CUB and rocPRIM are both called twice: with null scratch to learn its size, then to work.
template <class Sum, class Reduce>
Sum reduce_with_scratch(const Reduce& reduce) {
  const DeviceMemory result(sizeof(Sum));
  size_t bytes = 0;
  check(reduce(nullptr, bytes, result.data<Sum>()), "sizing a reduction");
  const DeviceMemory scratch(std::max<size_t>(bytes, 1));
  check(reduce(scratch.data(), bytes, result.data<Sum>()), "a reduction");
  return result.download<Sum>().front();
}

}  // namespace stockade::clients
