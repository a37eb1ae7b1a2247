// Roots of unity at compile time, for the constants inside butterflies.
#pragma once

#include "kernels/butterfly_shape.hpp"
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

// All n of them, the second half as the conjugates of the first.
template <class Real>
STOCKADE_INLINE constexpr void fill_unit_roots(Complex<Real>* power, int n) {
  for (int k = 0; 2 * k <= n; ++k) {
    const Complex<double> root = unit_root(k, n);
    power[(n - k) % n] = {static_cast<Real>(root.re), static_cast<Real>(-root.im)};
    power[k] = {static_cast<Real>(root.re), static_cast<Real>(root.im)};
  }
}

template <class Real, int N>
struct UnitRoots {
  Complex<Real> power[N] = {};

  STOCKADE_INLINE constexpr UnitRoots() { fill_unit_roots(power, N); }
};

// Kahan's sum, which carries along what each addition rounds away.
struct CompensatedSum {
  double sum = 0;
  double lost = 0;

  STOCKADE_INLINE constexpr void add(double term) {
    const double before = sum;
    sum += term + lost;
    lost = term + lost - (sum - before);
  }
};

// The powers g^q of a primitive root of the prime N, and the mean over q of
// exp(-2 pi i (g^q / N - q k / (N - 1))) for each k.
template <class Real, int N>
struct RaderConstants {
  int position[N - 1] = {1};
  Complex<Real> spectrum[N - 1] = {};

  STOCKADE_INLINE constexpr RaderConstants() {
    constexpr int n = N - 1;
    constexpr int root = primitive_root(N);
    const UnitRoots<double, N> wide;
    const UnitRoots<double, n> narrow;
    for (int q = 1; q < n; ++q) position[q] = position[q - 1] * root % N;
    // As g^(n / 2) = -1, the second half of the terms are the conjugates of the first but for a
    // sign, and so is the second half of the spectrum.
    for (int k = 0; 2 * k <= n; ++k) {
      CompensatedSum re;
      CompensatedSum im;
      for (int q = 0; 2 * q < n; ++q) {
        const double part = k % 2 == 0 ? wide.power[position[q]].re : wide.power[position[q]].im;
        re.add(part * narrow.power[q * k % n].re);
        im.add(part * -narrow.power[q * k % n].im);
      }
      const auto a = static_cast<Real>(2 * re.sum / n);
      const auto b = static_cast<Real>(2 * im.sum / n);
      spectrum[k] = k % 2 == 0 ? Complex<Real>{a, b} : Complex<Real>{-b, a};
      spectrum[(n - k) % n] = k % 2 == 0 ? Complex<Real>{a, -b} : Complex<Real>{b, a};
    }
  }
};

}  // namespace stockade::kernels
