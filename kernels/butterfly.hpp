// The forward DFT of a few values held by one thread, for any length.
#pragma once

#include "kernels/complex.hpp"
#include "kernels/roots.hpp"

namespace stockade::kernels {

template <class Real, int N>
STOCKADE_INLINE void butterfly(Complex<Real> (&x)[N]);

STOCKADE_INLINE constexpr int smallest_factor(int n) {
  int factor = 2;
  while (n % factor != 0) ++factor;
  return factor;
}

// The greatest power of the smallest prime factor that divides n.
STOCKADE_INLINE constexpr int first_prime_power(int n) {
  const int prime = smallest_factor(n);
  int power = prime;
  while (n % (power * prime) == 0) power *= prime;
  return power;
}

// The multiple of `a` that is 1 modulo `b`.
STOCKADE_INLINE constexpr int idempotent(int a, int b) {
  int multiple = a;
  while (multiple % b != 1) multiple += a;
  return multiple;
}

// Outputs k and N - k share their cosine and sine sums, which quarters the multiplications.
template <class Real, int N>
STOCKADE_INLINE void odd_prime_butterfly(Complex<Real> (&x)[N]) {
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

// x exp(-2 pi i k / N), with no multiplications for quarter turns.
template <int N, class Real>
STOCKADE_INLINE Complex<Real> rotated(Complex<Real> x, int k, const UnitRoots<Real, N>& roots) {
  if (k == 0) return x;
  if (4 * k == N) return times_minus_i(x);
  if (8 * k == N) return (x + times_minus_i(x)) * roots.power[k].re;
  if (8 * k == 3 * N) return (x - times_minus_i(x)) * roots.power[k].re;
  return x * roots.power[k];
}

// B butterflies of length A, then A of length B. Coprime lengths take Good's index maps and need
// no twiddles; the others take Cooley and Tukey's.
template <int A, int B, bool coprime, class Real>
STOCKADE_INLINE void composite_butterfly(Complex<Real> (&x)[A * B]) {
  constexpr int n = A * B;
  constexpr int in_step = coprime ? A : 1;
  constexpr int out_step_a = coprime ? idempotent(B, A) : 1;
  constexpr int out_step_b = coprime ? idempotent(A, B) : A;
  STOCKADE_CONSTANT UnitRoots<Real, n> roots;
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
  } else if constexpr (N > 2) {
    constexpr int prime = smallest_factor(N);
    constexpr int power = first_prime_power(N);
    if constexpr (prime == N) {
      odd_prime_butterfly(x);
    } else if constexpr (power < N) {
      composite_butterfly<power, N / power, true>(x);
    } else {
      constexpr int first = N % 8 == 0 ? 4 : prime;
      composite_butterfly<first, N / first, false>(x);
    }
  }
}

}  // namespace stockade::kernels
