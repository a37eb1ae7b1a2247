// A short real-to-real transform as a product with its matrix. The tile has one real in a slot.
#pragma once

#include "kernels/kernel.hpp"
#include "kernels/r2r_matrix.hpp"

namespace stockade::kernels {

template <R2r Kind, bool Orthogonal>
struct Direct {
  template <class Leg, class T>
  static STOCKADE_INLINE void apply(const T& /*thread*/, const Point& /*point*/,
                                    ValueOf<T> (&x)[Leg::extent]) {
    constexpr int n = Leg::extent;
    STOCKADE_CONSTANT R2rMatrix<NumberOf<RealOf<T>>, Kind, n, Orthogonal> matrix;
    RealOf<T> y[n];
    STOCKADE_UNROLL
    for (int k = 0; k < n; ++k) {
      y[k] = x[0].re * matrix.entry[k][0];
      STOCKADE_UNROLL
      for (int j = 1; j < n; ++j) y[k] = multiply_add(x[j].re, matrix.entry[k][j], y[k]);
    }
    STOCKADE_UNROLL
    for (int k = 0; k < n; ++k) x[k] = {y[k], RealOf<T>{}};
  }
};

}  // namespace stockade::kernels
