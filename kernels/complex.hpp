// Complex numbers, laid out like float2 and double2. No compiler may fuse a product with a sum on
// its own, so a result has the same bits in whichever kernel it is computed.
#pragma once

#include "kernels/target.hpp"

namespace stockade::kernels {

template <class Real>
struct alignas(2 * sizeof(Real)) Complex {
  Real re;
  Real im;
};

template <class Real>
STOCKADE_INLINE Complex<Real> operator+(Complex<Real> a, Complex<Real> b) {
  return {a.re + b.re, a.im + b.im};
}

template <class Real>
STOCKADE_INLINE Complex<Real> operator-(Complex<Real> a, Complex<Real> b) {
  return {a.re - b.re, a.im - b.im};
}

template <class Real>
STOCKADE_INLINE Complex<Real> operator*(Complex<Real> a, Complex<Real> b) {
  return {multiply_add(a.re, b.re, -(a.im * b.im)), multiply_add(a.re, b.im, a.im * b.re)};
}

template <class Real>
STOCKADE_INLINE Complex<Real> operator*(Complex<Real> a, Real b) {
  return {a.re * b, a.im * b};
}

template <class Real>
STOCKADE_INLINE Complex<Real> multiply_add(Complex<Real> a, Real b, Complex<Real> c) {
  return {multiply_add(a.re, b, c.re), multiply_add(a.im, b, c.im)};
}

template <class Real>
STOCKADE_INLINE Complex<Real> conj(Complex<Real> a) {
  return {a.re, -a.im};
}

template <class Real>
STOCKADE_INLINE Complex<Real> times_minus_i(Complex<Real> a) {
  return {a.im, -a.re};
}

}  // namespace stockade::kernels
