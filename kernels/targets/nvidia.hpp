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

constexpr bool half_pairs_have_copy_constructor = true;  // as __half2 has

STOCKADE_INLINE float multiply_add(float a, float b, float c) { return __fmaf_rn(a, b, c); }
STOCKADE_INLINE double multiply_add(double a, double b, double c) { return __fma_rn(a, b, c); }

STOCKADE_INLINE float square_root(float x) { return __fsqrt_rn(x); }
STOCKADE_INLINE double square_root(double x) { return __dsqrt_rn(x); }

constexpr bool packs_floats = false;
using Pair = float2;

STOCKADE_INLINE unsigned bits_of(float x) { return __float_as_uint(x); }
STOCKADE_INLINE float float_of(unsigned bits) { return __uint_as_float(bits); }

STOCKADE_INLINE Unsigned64 high_product(Unsigned64 a, Unsigned64 b) { return __umul64hi(a, b); }

template <TableRead reading, class Value>
STOCKADE_INLINE Value read_constant(const Value* entry) {
  Value value;
  // The assembler merges only the loads that are marked as constant.
  if constexpr (reading == TableRead::again) {
    value = *entry;
  } else if constexpr (sizeof(Value) == 8) {
    asm("ld.global.nc.v2.f32 {%0, %1}, [%2];" : "=f"(value.re), "=f"(value.im) : "l"(entry));
  } else {
    asm("ld.global.nc.v2.f64 {%0, %1}, [%2];" : "=d"(value.re), "=d"(value.im) : "l"(entry));
  }
  return value;
}

STOCKADE_INLINE int read_slot(const unsigned short* entry) { return __ldg(entry); }

// The compiler would put a branch around each conditional access, so these are predicated by hand.
#define STOCKADE_WHEN(operand) "{ .reg .pred p; setp.ne.b32 p, %" #operand ", 0; @p "

// A load from memory also fetches the 256 bytes around it, which neighbouring blocks soon want.
#if __CUDA_ARCH__ >= 800
#define STOCKADE_LOAD_FROM_MEMORY "ld.global.L2::256B"
#else
#define STOCKADE_LOAD_FROM_MEMORY "ld.global"
#endif

// `when` is the number of the condition's operand, and the rest follows the instruction's name.
#define STOCKADE_LOAD(when, ...)                                             \
  if constexpr (caching == Caching::normal) {                                \
    asm volatile(STOCKADE_WHEN(when) STOCKADE_LOAD_FROM_MEMORY __VA_ARGS__); \
  } else if constexpr (caching == Caching::relayed) {                        \
    asm volatile(STOCKADE_WHEN(when) "ld.global.cg" __VA_ARGS__);            \
  } else {                                                                   \
    asm volatile(STOCKADE_WHEN(when) "ld.global.cs" __VA_ARGS__);            \
  }

#define STOCKADE_STORE(...)                                    \
  if constexpr (caching == Caching::streaming) {               \
    asm volatile(STOCKADE_WHEN(1) "st.global.cs" __VA_ARGS__); \
  } else {                                                     \
    asm volatile(STOCKADE_WHEN(1) "st.global" __VA_ARGS__);    \
  }

template <class T>
union Bits {
  T value;
  unsigned short halves[1];
  unsigned words[2];
  unsigned long long longs[2];
};

template <Caching caching, class T>
STOCKADE_INLINE T load_if(bool wanted, const T* from) {
  const int when = wanted;
  Bits<T> bits;
  if constexpr (sizeof(T) == 2) {
    bits.halves[0] = 0;
    STOCKADE_LOAD(2, ".b16 %0, [%1]; }" : "+h"(bits.halves[0]) : "l"(from), "r"(when))
  } else if constexpr (sizeof(T) == 4) {
    bits.words[0] = 0;
    STOCKADE_LOAD(2, ".b32 %0, [%1]; }" : "+r"(bits.words[0]) : "l"(from), "r"(when))
  } else if constexpr (sizeof(T) == 8) {
    bits.words[0] = bits.words[1] = 0;
    STOCKADE_LOAD(3, ".v2.b32 {%0, %1}, [%2]; }"
                  : "+r"(bits.words[0]), "+r"(bits.words[1])
                  : "l"(from), "r"(when))
  } else {
    bits.longs[0] = bits.longs[1] = 0;
    STOCKADE_LOAD(3, ".v2.b64 {%0, %1}, [%2]; }"
                  : "+l"(bits.longs[0]), "+l"(bits.longs[1])
                  : "l"(from), "r"(when))
  }
  return bits.value;
}

template <Caching caching = Caching::normal, class T>
STOCKADE_INLINE void store_if(bool wanted, T* to, T value) {
  const int when = wanted;
  const Bits<T> bits{value};
  if constexpr (sizeof(T) == 2) {
    STOCKADE_STORE(".b16 [%0], %2; }" ::"l"(to), "r"(when), "h"(bits.halves[0]))
  } else if constexpr (sizeof(T) == 4) {
    STOCKADE_STORE(".b32 [%0], %2; }" ::"l"(to), "r"(when), "r"(bits.words[0]))
  } else if constexpr (sizeof(T) == 8) {
    STOCKADE_STORE(".v2.b32 [%0], {%2, %3}; }" ::"l"(to), "r"(when), "r"(bits.words[0]),
                   "r"(bits.words[1]))
  } else {
    STOCKADE_STORE(".v2.b64 [%0], {%2, %3}; }" ::"l"(to), "r"(when), "l"(bits.longs[0]),
                   "l"(bits.longs[1]))
  }
}

// The same pointer, for the accesses of a callback. The compiler follows it as far as it can.
template <Caching caching>
STOCKADE_INLINE Byte* with_caching(Byte* pointer) {
#if __CUDA_ARCH__ >= 800
  if constexpr (caching == Caching::streaming) {
    constexpr Unsigned64 evict_first = 0x12F0000000000000;  // cuda::access_property::streaming
    return static_cast<Byte*>(__nv_associate_access_property(pointer, evict_first));
  }
#endif
  return pointer;
}

// The assembler moves no instruction across a profiler's event, which has no other effect. It does
// move arithmetic across a barrier, and then each load down to its use, where it waits alone.
STOCKADE_INLINE void keep_order() { asm volatile("pmevent 1;" ::: "memory"); }

// The same value, from which the compiler works nothing out ahead of this place.
STOCKADE_INLINE int fresh(int value) {
  asm volatile("" : "+r"(value));
  return value;
}

STOCKADE_INLINE Int64 fresh(Int64 value) {
  asm volatile("" : "+l"(value));
  return value;
}

STOCKADE_INLINE unsigned count_up(unsigned* counter) { return atomicAdd(counter, 1); }

// One thread's release covers the stores that a barrier has ordered before it.
STOCKADE_INLINE void complete_stores() {}

STOCKADE_INLINE void announce_stores(unsigned* counter) {
  asm volatile("red.release.gpu.add.u32 [%0], 1;" ::"l"(counter) : "memory");
}

// Loads are announced after their values have arrived, so this needs no fence.
STOCKADE_INLINE void await_loads(const unsigned* counter, unsigned count) {
  for (unsigned seen = 0; seen < count;) {
    asm volatile("ld.relaxed.gpu.u32 %0, [%1];" : "=r"(seen) : "l"(counter) : "memory");
  }
}

STOCKADE_INLINE void await_stores(const unsigned* counter, unsigned count) {
  for (unsigned seen = 0; seen < count;) {
    asm volatile("ld.acquire.gpu.u32 %0, [%1];" : "=r"(seen) : "l"(counter) : "memory");
  }
}

// Stores count their bytes at a barrier in the receiving block. Unlike a barrier of the whole
// cluster, that needs no fence, which would wait for global memory and empty the first cache.
template <class Kernel>
struct Transport {
  using Value = typename Kernel::Value;

  static STOCKADE_INLINE unsigned address(int slot) {
    return static_cast<unsigned>(__cvta_generic_to_shared(shared_memory)) + slot * sizeof(Value);
  }

  static STOCKADE_INLINE void offer(int counter) {
    if (threadIdx.x == 0) {
      asm volatile("mbarrier.init.shared.b64 [%0], 1; fence.mbarrier_init.release.cluster;" ::"r"(
                       address(counter))
                   : "memory");
    }
    // The fence completes this thread's reads of shared memory; a relaxed arrival would not.
    // Before CUDA 12.8 there is only the slower one on all memory.
#if __CUDACC_VER_MAJOR__ * 100 + __CUDACC_VER_MINOR__ >= 1208
    asm volatile(
        "fence.release.sync_restrict::shared::cta.cluster; barrier.cluster.arrive.relaxed;" ::
            : "memory");
#else
    asm volatile("barrier.cluster.arrive.release;" ::: "memory");
#endif
  }

  static STOCKADE_INLINE void await_offers() { asm volatile("barrier.cluster.wait;" ::: "memory"); }

  static STOCKADE_INLINE void send(int block, int slot, int counter, Value value) {
    unsigned first = 0;
    asm("mapa.shared::cluster.u32 %0, %1, %2;" : "=r"(first) : "r"(address(0)), "r"(block));
    const unsigned to = first + slot * sizeof(Value);
    const unsigned count = first + counter * sizeof(Value);
    if constexpr (sizeof(Value) == 8) {
      asm volatile(
          "st.async.shared::cluster.mbarrier::complete_tx::bytes.v2.f32 [%0], {%1, %2}, [%3];" ::
              "r"(to),
          "f"(value.re), "f"(value.im), "r"(count));
    } else {
      asm volatile(
          "st.async.shared::cluster.mbarrier::complete_tx::bytes.v2.f64 [%0], {%1, %2}, [%3];" ::
              "r"(to),
          "d"(value.re), "d"(value.im), "r"(count));
    }
  }

  static STOCKADE_INLINE void await_values(int counter, int values) {
    if (threadIdx.x == 0) {
      asm volatile("mbarrier.arrive.expect_tx.shared.b64 _, [%0], %1;" ::"r"(address(counter)),
                   "r"(values * static_cast<int>(sizeof(Value)))
                   : "memory");
    }
    asm volatile(
        "{ .reg .pred done; again: mbarrier.try_wait.parity.shared.b64 done, [%0], 0;"
        "@!done bra again; }" ::"r"(address(counter))
        : "memory");
  }
};

// A dependent launch starts before the writes of the kernel ahead of it are visible. Ours let their
// successors start only as they exit: earlier, those crowd onto the multiprocessors that are free.
STOCKADE_INLINE void wait_for_previous_kernel() {
#if __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.wait;" ::: "memory");
#endif
}

// A kernel's threads get only as many registers as the code linked with it uses, and a callback
// that used more would fault. This branch is never taken, but it claims all that there are.
STOCKADE_INLINE void reserve_registers_for_callbacks(Int64 first_cluster) {
#ifdef STOCKADE_CALLBACKS
  if (first_cluster >= 0) return;
  constexpr int count = 250;
  volatile int* memory = reinterpret_cast<int*>(-first_cluster);
  int held[count];
  STOCKADE_UNROLL
  for (int i = 0; i < count; ++i) held[i] = memory[i];
  STOCKADE_UNROLL
  for (int i = 0; i < count; ++i) memory[i] = held[i];
#endif
}

}  // namespace stockade::kernels

#define STOCKADE_ENTRY(Kernel, resident_blocks)                                                   \
  extern "C" __global__ void __launch_bounds__(Kernel::threads, resident_blocks) stockade_kernel( \
      const __grid_constant__ stockade::kernels::Launch<Kernel::Launched> launch) {               \
    stockade::kernels::wait_for_previous_kernel();                                                \
    stockade::kernels::reserve_registers_for_callbacks(launch.first_cluster);                     \
    stockade::kernels::Cluster<Kernel> cluster(launch.first_cluster);                             \
    Kernel::run(cluster, launch.arguments);                                                       \
  }
