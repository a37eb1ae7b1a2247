// The target that hiprtc compiles for.
#pragma once

#include "kernels/targets/gpu.hpp"

namespace stockade::kernels {

using Half = _Float16;

template <class Value>
STOCKADE_INLINE Value read_constant(const Value* __restrict__ entry) {
  return *entry;
}

}  // namespace stockade::kernels

// HIP's second launch bound counts waves, not blocks, so the compiler is left to choose.
#define STOCKADE_ENTRY(Kernel, resident_blocks)                       \
  extern "C" __global__ void __launch_bounds__(Kernel::threads)       \
      stockade_kernel(const stockade::kernels::Arguments arguments) { \
    stockade::kernels::Cluster<Kernel> cluster{arguments};            \
    Kernel::run(cluster);                                             \
  }
