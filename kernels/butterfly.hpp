// The forward DFT of a few values held by one thread, for any length.
#pragma once

#include "kernels/butterfly_shape.hpp"
#include "kernels/complex.hpp"
#include "kernels/roots.hpp"

namespace stockade::kernels {

template <class Real, int N>
STOCKADE_INLINE void butterfly(Complex<Real> (&x)[N]);

// The larger part of `w` is factored out, and the addition that follows absorbs it.
template <class Real>
STOCKADE_INLINE Complex<Real> times_constant(Complex<Real> x, Complex<Real> w) {
  const Complex<Real> turned = times_minus_i(x);
  if (w.re * w.re >= w.im * w.im) return (x - turned * (w.im / w.re)) * w.re;
  return (x * (w.re / w.im) - turned) * w.im;
}

// The multiple of `a` that is 1 modulo `b`.
STOCKADE_INLINE constexpr int idempotent(int a, int b) {
  int multiple = a;
  while (multiple % b != 1) multiple += a;
  return multiple;
}

// Outputs k and N - k share their cosine and sine sums, which quarters the multiplications.
template <class Real, int N>
STOCKADE_INLINE void direct_butterfly(Complex<Real> (&x)[N]) {
  constexpr int half = N / 2;
  STOCKADE_CONSTANT UnitRoots<Real, N> roots;
  const Complex<Real> first = x[0];
  Complex<Real> sums[half];
  Complex<Real> differences[half];
  STOCKADE_UNROLL
  for (int j = 0; j < half; ++j) {
    sums[j] = x[j + 1] + x[N - 1 - j];
    differences[j] = x[j + 1] - x[N - 1 - j];
    x[0] = x[0] + sums[j];
  }
  STOCKADE_UNROLL
  for (int k = 1; k <= half; ++k) {
    Complex<Real> even = first + sums[0] * roots.power[k].re;
    Complex<Real> odd = differences[0] * roots.power[k].im;
    STOCKADE_UNROLL
    for (int j = 1; j < half; ++j) {
      even = even + sums[j] * roots.power[(j + 1) * k % N].re;
      odd = odd + differences[j] * roots.power[(j + 1) * k % N].im;
    }
    x[k] = even - times_minus_i(odd);
    x[N - k] = even + times_minus_i(odd);
  }
}

// As in rader.hpp, with the permutation in the names of registers.
template <class Real, int N>
STOCKADE_INLINE void rader_butterfly(Complex<Real> (&x)[N]) {
  STOCKADE_CONSTANT RaderConstants<Real, N> constants;
  Complex<Real> cycle[N - 1];
  STOCKADE_UNROLL
  for (int q = 0; q < N - 1; ++q) cycle[q] = x[constants.position[q]];
  butterfly(cycle);
  const Complex<Real> sum = cycle[0];
  cycle[0] = x[0] + sum * constants.spectrum[0].re;
  x[0] = x[0] + sum;
  STOCKADE_UNROLL
  for (int k = 1; k < N - 1; ++k) cycle[k] = times_constant(cycle[k], constants.spectrum[k]);
  butterfly(cycle);
  STOCKADE_UNROLL
  for (int q = 0; q < N - 1; ++q) x[constants.position[q]] = cycle[q];
}

// x exp(-2 pi i k / N), with no multiplications for quarter turns.
template <int N, class Real>
STOCKADE_INLINE Complex<Real> rotated(Complex<Real> x, int k, const UnitRoots<Real, N>& roots) {
  if (k == 0) return x;
  if (4 * k == N) return times_minus_i(x);
  return times_constant(x, roots.power[k]);
}

// B butterflies of length A, then A of length B. Coprime lengths take Good's index maps and need
// no twiddles; the others take Cooley and Tukey's.
template <int A, int B, bool coprime, class Real>
STOCKADE_INLINE void composite_butterfly(Complex<Real> (&x)[A * B]) {
  constexpr int n = A * B;
  constexpr int in_step = coprime ? A : 1;
  constexpr int out_step_a = coprime ? idempotent(B, A) : 1;
  constexpr int out_step_b = coprime ? idempotent(A, B) : A;
  STOCKADE_CONSTANT UnitRoots<Real, coprime ? 1 : n> roots;
  Complex<Real> rows[A][B];
  STOCKADE_UNROLL
  for (int b = 0; b < B; ++b) {
    Complex<Real> column[A];
    STOCKADE_UNROLL
    for (int a = 0; a < A; ++a) column[a] = x[(a * B + b * in_step) % n];
    butterfly(column);
    STOCKADE_UNROLL
    for (int a = 0; a < A; ++a) rows[a][b] = rotated(column[a], coprime ? 0 : a * b, roots);
  }
  STOCKADE_UNROLL
  for (int a = 0; a < A; ++a) {
    butterfly(rows[a]);
    STOCKADE_UNROLL
    for (int b = 0; b < B; ++b) x[(a * out_step_a + b * out_step_b) % n] = rows[a][b];
  }
}

template <class Real, int N>
STOCKADE_INLINE void butterfly(Complex<Real> (&x)[N]) {
  if constexpr (N == 2) {
    const Complex<Real> difference = x[0] - x[1];
    x[0] = x[0] + x[1];
    x[1] = difference;
  } else if constexpr (N == 4) {
    // As a composite it would give the same code, but take a tenth longer to compile.
    const Complex<Real> even[] = {x[0] + x[2], x[0] - x[2]};
    const Complex<Real> odd[] = {x[1] + x[3], times_minus_i(x[1] - x[3])};
    x[0] = even[0] + odd[0];
    x[1] = even[1] + odd[1];
    x[2] = even[0] - odd[0];
    x[3] = even[1] - odd[1];
  } else if constexpr (N > 2) {
    if constexpr (smallest_factor(N) < N) {
      composite_butterfly<first_part(N), N / first_part(N), splits_coprime(N)>(x);
    } else if constexpr (prefers_rader(N)) {
      rader_butterfly(x);
    } else {
      direct_butterfly(x);
    }
  }
}

}  // namespace stockade::kernels
