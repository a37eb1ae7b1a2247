// Complex numbers, laid out like float2 and double2. No compiler may fuse a product with a sum on
// its own, so a result has the same bits in whichever kernel it is computed.
#pragma once

#include "kernels/number.hpp"
#include "kernels/target.hpp"

namespace stockade::kernels {

template <class Real>
struct alignas(2 * sizeof(Real)) Complex {
  Real re;
  Real im;
};

template <class Real>
STOCKADE_INLINE Complex<Real> in_all_lanes(Complex<NumberOf<Real>> a) {
  if constexpr (has_lanes<Real>) {
    return {a.re - Real{}, a.im - Real{}};
  } else {
    return a;
  }
}

// Each operator has a form for targets with packed instructions, which gives the same bits.
template <class Real>
constexpr bool is_packed = packs_floats && sizeof(Real) == sizeof(float);

template <class Real>
STOCKADE_INLINE auto packed(Complex<Real> a) {
  return __builtin_bit_cast(Pair, a);
}

template <class Packed>
STOCKADE_INLINE Complex<float> unpacked(Packed a) {
  return __builtin_bit_cast(Complex<float>, a);
}

template <class Real>
STOCKADE_INLINE Complex<Real> operator+(Complex<Real> a, Complex<Real> b) {
  if constexpr (is_packed<Real>) return unpacked(packed(a) + packed(b));
  return {a.re + b.re, a.im + b.im};
}

template <class Real>
STOCKADE_INLINE Complex<Real> operator-(Complex<Real> a, Complex<Real> b) {
  if constexpr (is_packed<Real>) return unpacked(packed(a) - packed(b));
  return {a.re - b.re, a.im - b.im};
}

// Each part times a factor of its own.
template <class Real>
STOCKADE_INLINE Complex<Real> scaled_parts(Complex<Real> a, NumberOf<Real> of_re,
                                           NumberOf<Real> of_im) {
  if constexpr (is_packed<Real>) return unpacked(packed(a) * Pair{of_re, of_im});
  return {a.re * of_re, a.im * of_im};
}

template <class Real>
STOCKADE_INLINE Complex<Real> operator*(Complex<Real> a, NumberOf<Real> b) {
  return scaled_parts(a, b, b);
}

template <class Real>
STOCKADE_INLINE Complex<Real> swapped(Complex<Real> a) {
  if constexpr (is_packed<Real>)
    return unpacked(__builtin_shufflevector(packed(a), packed(a), 1, 0));
  return {a.im, a.re};
}

// -i a b + c. A packed instruction swaps the parts for free, but cannot negate only one of them.
template <class Real>
STOCKADE_INLINE Complex<Real> turn_add(Complex<Real> a, NumberOf<Real> b, Complex<Real> c) {
  if constexpr (is_packed<Real>)
    return unpacked(multiply_add(packed(swapped(a)), Pair{b, -b}, packed(c)));
  return {multiply_add(a.im, b, c.re), multiply_add(-a.re, b, c.im)};
}

template <class Real>
STOCKADE_INLINE Complex<Real> multiply_add(Complex<Real> a, NumberOf<Real> b, Complex<Real> c) {
  if constexpr (is_packed<Real>) return unpacked(multiply_add(packed(a), Pair{b, b}, packed(c)));
  return {multiply_add(a.re, b, c.re), multiply_add(a.im, b, c.im)};
}

template <class Real>
STOCKADE_INLINE Complex<Real> times_i(Complex<Real> a) {
  return scaled_parts(swapped(a), -1, 1);
}

template <class Real>
STOCKADE_INLINE Complex<Real> operator*(Complex<Real> a, Complex<Real> b) {
  // Made from a.re and a.im, the two pairs would be loads that overlap, and keep `a` in memory.
  if constexpr (is_packed<Real>) {
    const auto parts = packed(a);
    return unpacked(multiply_add(__builtin_shufflevector(parts, parts, 0, 0), packed(b),
                                 __builtin_shufflevector(parts, parts, 1, 1) * packed(times_i(b))));
  }
  return {multiply_add(a.re, b.re, -(a.im * b.im)), multiply_add(a.re, b.im, a.im * b.re)};
}

template <class Real>
STOCKADE_INLINE Complex<Real> conj(Complex<Real> a) {
  if constexpr (is_packed<Real>) return scaled_parts(a, 1, -1);
  return {a.re, -a.im};
}

template <class Real>
STOCKADE_INLINE Complex<Real> times_minus_i(Complex<Real> a) {
  if constexpr (is_packed<Real>) return scaled_parts(swapped(a), 1, -1);
  return {a.im, -a.re};
}

}  // namespace stockade::kernels
