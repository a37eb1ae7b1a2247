// The target that NVRTC compiles for.
#pragma once

#include "kernels/targets/gpu.hpp"

namespace stockade::kernels {

// NVRTC has no _Float16. This has the layout and calling convention of __half.
struct Half {
  unsigned short bits;

  Half() = default;
  STOCKADE_INLINE explicit Half(float x) { asm("cvt.rn.f16.f32 %0, %1;" : "=h"(bits) : "f"(x)); }
  STOCKADE_INLINE explicit operator float() const {
    float x;
    asm("cvt.f32.f16 %0, %1;" : "=f"(x) : "h"(bits));
    return x;
  }
};

template <class Value>
STOCKADE_INLINE Value read_constant(const Value* entry) {
  Value value;
  if constexpr (sizeof(Value) == 8) {
    asm("ld.global.nc.v2.f32 {%0, %1}, [%2];" : "=f"(value.re), "=f"(value.im) : "l"(entry));
  } else {
    asm("ld.global.nc.v2.f64 {%0, %1}, [%2];" : "=d"(value.re), "=d"(value.im) : "l"(entry));
  }
  return value;
}

template <class Value>
STOCKADE_INLINE void write_to_block(int block, Value* local, Value value) {
  auto address = static_cast<unsigned>(__cvta_generic_to_shared(local));
  asm("mapa.shared::cluster.u32 %0, %0, %1;" : "+r"(address) : "r"(block));
  if constexpr (sizeof(Value) == 8) {
    asm volatile("st.shared::cluster.v2.f32 [%0], {%1, %2};" ::"r"(address), "f"(value.re),
                 "f"(value.im));
  } else {
    asm volatile("st.shared::cluster.v2.f64 [%0], {%1, %2};" ::"r"(address), "d"(value.re),
                 "d"(value.im));
  }
}

template <int Blocks>
STOCKADE_INLINE void cluster_barrier() {
  asm volatile("barrier.cluster.arrive; barrier.cluster.wait;" ::: "memory");
}

// A dependent launch starts before the kernel ahead of it in the stream has ended.
STOCKADE_INLINE void wait_for_previous_kernel() {
#if __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.wait; griddepcontrol.launch_dependents;" ::: "memory");
#endif
}

// A kernel's threads get only as many registers as the code linked with it uses, and a callback
// that used more would fault. This branch is never taken, but it claims all that there are.
STOCKADE_INLINE void reserve_registers_for_callbacks(const Arguments& arguments) {
#ifdef __CUDACC_RDC__
  if (arguments.first_cluster >= 0) return;
  constexpr int count = 250;
  volatile int* memory = reinterpret_cast<int*>(arguments.store.data);
  int held[count];
  STOCKADE_UNROLL
  for (int i = 0; i < count; ++i) held[i] = memory[i];
  STOCKADE_UNROLL
  for (int i = 0; i < count; ++i) memory[i] = held[i];
#endif
}

}  // namespace stockade::kernels

#define STOCKADE_ENTRY(Kernel, resident_blocks)                                         \
  extern "C" __global__ void __launch_bounds__(Kernel::threads, resident_blocks)        \
      stockade_kernel(const __grid_constant__ stockade::kernels::Arguments arguments) { \
    stockade::kernels::wait_for_previous_kernel();                                      \
    stockade::kernels::reserve_registers_for_callbacks(arguments);                      \
    stockade::kernels::Cluster<Kernel> cluster{arguments};                              \
    Kernel::run(cluster);                                                               \
  }
