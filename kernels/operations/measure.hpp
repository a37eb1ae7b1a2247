// A store of the magnitude of each value, or of its square. Memory holds reals.
#pragma once

#include "kernels/cut_shape.hpp"
#include "kernels/global_memory.hpp"

namespace stockade::kernels {

template <Measure Known>
struct KnownMeasure {
  template <class T>
  static STOCKADE_INLINE Measure measure(const T& /*thread*/) {
    return Known;
  }
};

// A power of two keeps the squares of very large and very small parts in range.
template <class Real>
STOCKADE_INLINE Real magnitude(Complex<Real> x) {
  constexpr Real far = sizeof(Real) == 4 ? 0x1p50 : 0x1p450;
  const Real size = (x.re < 0 ? -x.re : x.re) + (x.im < 0 ? -x.im : x.im);
  const Real down = size > far ? 1 / (far * far) : size < 1 / far ? far * far : 1;
  const Real up = size > far ? far * far : size < 1 / far ? 1 / (far * far) : 1;
  x = x * down;
  return square_root(multiply_add(x.re, x.re, x.im * x.im)) * up;
}

// The store multiplies by the scale once more, sign and all.
template <class Form, class Inner>
struct Measured : Inner {
  template <class T, class Index>
  static STOCKADE_INLINE ValueOf<T> prepare(const T& thread, const Element<Index>& element,
                                            ValueOf<T> x) {
    using Real = RealOf<T>;
    const auto scale = static_cast<Real>(thread.arguments.store.real_scale);
    const Measure measure = Form::measure(thread);
    if (measure == Measure::power) {
      x = {multiply_add(x.re * scale, x.re, x.im * scale * x.im), 0};
    } else if (measure == Measure::magnitude) {
      x = {scale < 0 ? -magnitude(x) : magnitude(x), 0};
    }
    return Inner::prepare(thread, element, x);
  }
};

}  // namespace stockade::kernels
