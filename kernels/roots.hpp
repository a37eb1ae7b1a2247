// Roots of unity at compile time, for the constants inside butterflies.
#pragma once

#include "kernels/complex.hpp"

namespace stockade::kernels {

// 1 - x^2 / (first (first + 1)) (1 - ...): cos x for first = 1, and sin x / x for first = 2.
STOCKADE_INLINE constexpr double taylor_series(double x, int first) {
  double sum = 1;
  for (int k = first + 20; k >= first; k -= 2) sum = 1 - x * x / (k * (k + 1)) * sum;
  return sum;
}

// exp(-2 pi i k / n). The angle is reduced in integers to at most an eighth of a turn.
STOCKADE_INLINE constexpr Complex<double> unit_root(int k, int n) {
  const int quarters = (8 * k + n) / (2 * n);
  const double x = 1.5707963267948966192 * (4 * k - quarters * n) / n;
  const double cosine = taylor_series(x, 1);
  const double sine = x * taylor_series(x, 2);
  switch (quarters % 4) {
    case 0: return {cosine, -sine};
    case 1: return {-sine, -cosine};
    case 2: return {-cosine, sine};
    default: return {sine, cosine};
  }
}

template <class Real, int N>
struct UnitRoots {
  Complex<Real> power[N] = {};

  STOCKADE_INLINE constexpr UnitRoots() {
    for (int k = 0; k < N; ++k) {
      const Complex<double> root = unit_root(k, N);
      power[k] = {static_cast<Real>(root.re), static_cast<Real>(root.im)};
    }
  }
};

}  // namespace stockade::kernels
