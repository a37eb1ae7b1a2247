// The target that hiprtc compiles for. Its options define STOCKADE_GFX as the generation of the
// instruction set, and STOCKADE_CALLBACKS for a kernel that has any.
#pragma once

#include "kernels/targets/gpu.hpp"

namespace stockade::kernels {

using Half = _Float16;
constexpr bool half_pairs_have_copy_constructor = false;

STOCKADE_INLINE float multiply_add(float a, float b, float c) { return __builtin_fmaf(a, b, c); }
STOCKADE_INLINE double multiply_add(double a, double b, double c) { return __builtin_fma(a, b, c); }

STOCKADE_INLINE float square_root(float x) { return __builtin_sqrtf(x); }
STOCKADE_INLINE double square_root(double x) { return __builtin_sqrt(x); }

#if defined(__gfx90a__) || defined(__gfx940__) || defined(__gfx941__) || defined(__gfx942__) || \
    defined(__gfx950__)
constexpr bool packs_floats = true;
#else
constexpr bool packs_floats = false;
#endif
using Pair = float __attribute__((ext_vector_type(2)));

// Before version 17, clang has no builtin for this intrinsic.
__device__ Pair multiply_add(Pair a, Pair b, Pair c) __asm("llvm.fma.v2f32");

STOCKADE_INLINE unsigned bits_of(float x) { return __builtin_bit_cast(unsigned, x); }
STOCKADE_INLINE float float_of(unsigned bits) { return __builtin_bit_cast(float, bits); }

STOCKADE_INLINE Unsigned64 high_product(Unsigned64 a, Unsigned64 b) {
  return __uint128_t{a} * b >> 64;
}

// The compiler cannot tell where a pointer from the arguments points, and would use flat accesses,
// which can only be waited for all together. Copying a struct needs a flat pointer too, so values
// move as words.
template <int Bytes>
struct Words {
  using Type = unsigned __attribute__((ext_vector_type(Bytes / 4)));
};

template <>
struct Words<2> {
  using Type = unsigned short;
};

template <class T>
STOCKADE_INLINE auto* in_global_memory(const T* pointer) {
  using Global = __attribute__((address_space(1))) typename Words<sizeof(T)>::Type;
  return (Global*)pointer;
}

template <TableRead reading, class Value>
STOCKADE_INLINE Value read_constant(const Value* entry) {
  return __builtin_bit_cast(Value, +*in_global_memory(entry));
}

STOCKADE_INLINE int read_slot(const unsigned short* entry) { return *in_global_memory(entry); }

template <Caching caching, class T>
STOCKADE_INLINE T load_if(bool wanted, const T* from) {
  typename Words<sizeof(T)>::Type words = 0;
  if (wanted) words = *in_global_memory(from);
  return __builtin_bit_cast(T, words);
}

template <Caching caching = Caching::normal, class T>
STOCKADE_INLINE void store_if(bool wanted, T* to, T value) {
  if (wanted) *in_global_memory(to) = __builtin_bit_cast(typename Words<sizeof(T)>::Type, value);
}

template <Caching caching>
STOCKADE_INLINE Byte* with_caching(Byte* pointer) {
  return pointer;
}

STOCKADE_INLINE void keep_order() {}

template <class Integer>
STOCKADE_INLINE Integer fresh(Integer value) {
  asm volatile("" : "+v"(value));
  return value;
}

using Counter = __attribute__((address_space(1))) unsigned;

// Counters are shared by all the blocks of a device, which HIP calls the agent's scope. A release
// there writes the second-level cache back and an acquire invalidates it, so each is made once.
STOCKADE_INLINE unsigned count_up(unsigned* counter) {
  return __hip_atomic_fetch_add((Counter*)counter, 1, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
}

// A release waits only for the stores of its own wave, and a barrier need not wait for any.
STOCKADE_INLINE void complete_stores() {
#if STOCKADE_GFX >= 12
  asm volatile("s_wait_storecnt 0" ::: "memory");
#elif STOCKADE_GFX >= 10
  asm volatile("s_waitcnt_vscnt null, 0" ::: "memory");
#else
  asm volatile("s_waitcnt vmcnt(0)" ::: "memory");
#endif
}

// On gfx942 the release writes the cache back, and LLVM may leave out the wait for that.
STOCKADE_INLINE void announce_stores(unsigned* counter) {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "agent");
  complete_stores();
  count_up(counter);
}

// Loads are announced after their values have arrived, so this needs no fence.
STOCKADE_INLINE void await_loads(unsigned* counter, unsigned count) {
  while (__hip_atomic_load((Counter*)counter, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT) < count) {
    __builtin_amdgcn_s_sleep(1);
  }
}

STOCKADE_INLINE void await_stores(unsigned* counter, unsigned count) {
  await_loads(counter, count);
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "agent");
}

// LLVM sizes an indirect call by the functions of the same module, and a callback is in another.
// Naming the last register that one may use makes the kernel ask for them all.
STOCKADE_INLINE void reserve_registers_for_callbacks() {
#if !defined(STOCKADE_CALLBACKS)
#elif STOCKADE_GFX >= 10
  asm volatile("" ::: "v255");
#elif defined(__gfx900__) || defined(__gfx902__) || defined(__gfx906__) || defined(__gfx90c__)
  asm volatile("" ::: "v127", "s101");
#else
  asm volatile("" ::: "v127", "a127", "s101");
#endif
}

constexpr int waves_on_a_simd(int resident_threads) {
  constexpr int lanes = STOCKADE_GFX >= 10 ? 4 * 32 : 4 * 64;
  return (resident_threads + lanes - 1) / lanes;
}

// A kernel that indexes its named parameter at run time may get a copy of it in scratch memory.
template <class Arguments>
STOCKADE_INLINE const Launch<Arguments>& launch_in_place() {
  return *(const Launch<Arguments>*)__builtin_amdgcn_kernarg_segment_ptr();
}

}  // namespace stockade::kernels

// The second launch bound counts the waves on each of four SIMDs.
#define STOCKADE_ENTRY(Kernel, resident_blocks)                                               \
  extern "C" __global__ void __launch_bounds__(                                               \
      Kernel::threads, stockade::kernels::waves_on_a_simd(Kernel::threads*(resident_blocks))) \
      stockade_kernel(const stockade::kernels::Launch<Kernel::Launched>) {                    \
    stockade::kernels::reserve_registers_for_callbacks();                                     \
    const auto& launch = stockade::kernels::launch_in_place<Kernel::Launched>();              \
    stockade::kernels::Cluster<Kernel> cluster(launch.first_cluster);                         \
    Kernel::run(cluster, launch.arguments);                                                   \
  }
