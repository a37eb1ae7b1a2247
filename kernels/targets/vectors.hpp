// The vectors of a CPU, and its multiply_add. Code that is compiled for an instruction set has
// STOCKADE_VECTOR_BYTES, and STOCKADE_FUSES if that set has fused multiply-adds.
#pragma once

#include "kernels/number.hpp"

namespace stockade::kernels {

using Pair = float __attribute__((vector_size(8)));

template <>
struct Lane<Pair> {
  using Number = float;
};

template <class Number>
struct VectorOf;

#ifndef STOCKADE_VECTOR_BYTES
constexpr unsigned vector_bytes = 16;
#else
constexpr unsigned vector_bytes = STOCKADE_VECTOR_BYTES;

template <class Number>
struct VectorOf {
  using Type [[gnu::vector_size(vector_bytes)]] = Number;
};

using Floats = VectorOf<float>::Type;
using Doubles = VectorOf<double>::Type;

template <>
struct Lane<Floats> {
  using Number = float;
};

template <>
struct Lane<Doubles> {
  using Number = double;
};
#endif

// GCC would copy a whole Complex of vectors through the stack, 16 bytes at a time.
template <class T>
void assign(T& to, const T& from) {
  if constexpr (sizeof(T) > vector_bytes) {
    to.re = from.re;
    to.im = from.im;
  } else {
    to = from;
  }
}

template <class T>
T copy_of(const T& from) {
  T to;
  assign(to, from);
  return to;
}

// The compilers' vector types have every operator but this one.
template <class Real>
Real multiply_add(Real a, Real b, Real c) {
#ifndef STOCKADE_FUSES
  return a * b + c;
#else
  constexpr bool single = __is_same(NumberOf<Real>, float);
  if constexpr (__is_same(Real, float)) {
    return __builtin_fmaf(a, b, c);
  } else if constexpr (__is_same(Real, double)) {
    return __builtin_fma(a, b, c);
#if __has_builtin(__builtin_elementwise_fma)
  } else {
    static_cast<void>(single);
    return __builtin_elementwise_fma(a, b, c);
#elif defined(__x86_64__)
  } else if constexpr (__is_same(Real, Pair)) {
    const auto wide = [](Pair x) { return __builtin_shufflevector(x, x, 0, 1, -1, -1); };
    const auto sum = __builtin_ia32_vfmaddps(wide(a), wide(b), wide(c));
    return __builtin_shufflevector(sum, sum, 0, 1);
#if STOCKADE_VECTOR_BYTES == 64
  } else if constexpr (single) {
    return __builtin_ia32_vfmaddps512_mask(a, b, c, -1, 4);  // all lanes, the usual rounding
  } else {
    return __builtin_ia32_vfmaddpd512_mask(a, b, c, -1, 4);
#else
  } else if constexpr (single) {
    return __builtin_ia32_vfmaddps256(a, b, c);
  } else {
    return __builtin_ia32_vfmaddpd256(a, b, c);
#endif
#else
  } else {
    for (unsigned i = 0; i < sizeof a / sizeof a[0]; ++i) c[i] = multiply_add(a[i], b[i], c[i]);
    static_cast<void>(single);
    return c;
#endif
  }
#endif
}

// The factor is a constant. One of 1 or -1 leaves a sum, for which many CPUs have units to spare.
template <class Real, class = decltype(Real{}[0])>
Real multiply_add(Real a, NumberOf<Real> b, Real c) {
  if (b == 1 || b == -1) return b > 0 ? c + a : c - a;
  return multiply_add(a, b - Real{}, c);
}

}  // namespace stockade::kernels
