// The forward DFT of a few values held by one thread, for any length.
#pragma once

#include "kernels/butterfly_shape.hpp"
#include "kernels/complex.hpp"
#include "kernels/roots.hpp"

namespace stockade::kernels {

// A value times a constant. The first sum that meets it takes the product in a multiply-add.
template <class Real>
struct Scaled {
  Complex<Real> value;
  NumberOf<Real> scale;

  [[nodiscard]] STOCKADE_INLINE Complex<Real> product() const { return value * scale; }
};

// a + sign * b
template <class Real>
STOCKADE_INLINE Complex<Real> plus(Complex<Real> a, int sign, Complex<Real> b) {
  return sign > 0 ? a + b : a - b;
}

template <class Real>
STOCKADE_INLINE Complex<Real> plus(Scaled<Real> a, int sign, Scaled<Real> b) {
  return multiply_add(b.value, sign > 0 ? b.scale : -b.scale, a.product());
}

template <class Real>
STOCKADE_INLINE Complex<Real> plain(Complex<Real> x) {
  return x;
}

template <class Real>
STOCKADE_INLINE Complex<Real> plain(Scaled<Real> x) {
  return x.product();
}

// From `in`, which holds Complex or Scaled values and may be `out` itself.
template <class In, class Real, int N>
STOCKADE_INLINE void butterfly(const In (&in)[N], Complex<Real> (&out)[N]);

template <class Real, int N>
STOCKADE_INLINE void butterfly(Complex<Real> (&x)[N]) {
  butterfly(x, x);
}

// The larger part of `w` is factored out as the scale.
template <class Real>
STOCKADE_INLINE Scaled<Real> times_constant(Complex<Real> x, Complex<NumberOf<Real>> w) {
  if (w.re * w.re >= w.im * w.im) return {turn_add(x, -w.im / w.re, x), w.re};
  return {multiply_add(x, -w.re / w.im, times_minus_i(x)), -w.im};
}

// The multiple of `a` that is 1 modulo `b`.
STOCKADE_INLINE constexpr int idempotent(int a, int b) {
  int multiple = a;
  while (multiple % b != 1) multiple += a;
  return multiple;
}

// Outputs k and N - k share their cosine and sine sums, which quarters the multiplications.
template <class In, class Real, int N>
STOCKADE_INLINE void direct_butterfly(const In (&in)[N], Complex<Real> (&out)[N]) {
  constexpr int half = N / 2;
  STOCKADE_CONSTANT UnitRoots<NumberOf<Real>, N> roots;
  const Complex<Real> first = plain(in[0]);
  Complex<Real> sums[half];
  Complex<Real> differences[half];
  out[0] = first;
  STOCKADE_UNROLL
  for (int j = 0; j < half; ++j) {
    sums[j] = plus(in[j + 1], 1, in[N - 1 - j]);
    differences[j] = plus(in[j + 1], -1, in[N - 1 - j]);
    out[0] = out[0] + sums[j];
  }
  STOCKADE_UNROLL
  for (int k = 1; k <= half; ++k) {
    Complex<Real> even = multiply_add(sums[0], roots.power[k].re, first);
    Complex<Real> odd = N == 3 ? differences[0] : differences[0] * roots.power[k].im;
    STOCKADE_UNROLL
    for (int j = 1; j < half; ++j) {
      even = multiply_add(sums[j], roots.power[(j + 1) * k % N].re, even);
      odd = multiply_add(differences[j], roots.power[(j + 1) * k % N].im, odd);
    }
    const NumberOf<Real> scale = N == 3 ? roots.power[k].im : 1;
    out[k] = turn_add(odd, -scale, even);
    out[N - k] = turn_add(odd, scale, even);
  }
}

// As in methods/rader.hpp, with the permutation in the names of registers.
template <class In, class Real, int N>
STOCKADE_INLINE void rader_butterfly(const In (&in)[N], Complex<Real> (&out)[N]) {
  STOCKADE_CONSTANT RaderConstants<NumberOf<Real>, N> constants;
  const Complex<Real> first = plain(in[0]);
  Complex<Real> cycle[N - 1];
  STOCKADE_UNROLL
  for (int q = 0; q < N - 1; ++q) cycle[q] = plain(in[constants.position[q]]);
  butterfly(cycle);
  out[0] = first + cycle[0];
  Scaled<Real> products[N - 1];
  products[0] = {multiply_add(cycle[0], constants.spectrum[0].re, first), 1};
  STOCKADE_UNROLL
  for (int k = 1; k < N - 1; ++k) products[k] = times_constant(cycle[k], constants.spectrum[k]);
  butterfly(products, cycle);
  STOCKADE_UNROLL
  for (int q = 0; q < N - 1; ++q) out[constants.position[q]] = cycle[q];
}

// x exp(-2 pi i k / N), with no multiplications for quarter turns.
template <int N, class Real>
STOCKADE_INLINE void rotate(Complex<Real> x, int k, Scaled<Real>& result) {
  STOCKADE_CONSTANT UnitRoots<NumberOf<Real>, N> roots;
  result = k == 0       ? Scaled<Real>{x, 1}
           : 4 * k == N ? Scaled<Real>{times_minus_i(x), 1}
                        : times_constant(x, roots.power[k]);
}

template <int N, class Real>
STOCKADE_INLINE void rotate(Complex<Real> x, int /*k*/, Complex<Real>& result) {
  result = x;
}

// B butterflies of length A, then A of length B. Coprime lengths take Good's index maps, and have
// plain values `Between`. The others take Cooley and Tukey's, and have twiddled ones. It reads
// each in[j] once, and has read them all before it assigns to any out[k].
template <int A, int B, class Between, class Real, class In, class Ins, class Outs>
STOCKADE_INLINE void composite_butterfly(const Ins& in, Outs& out) {
  constexpr int n = A * B;
  constexpr bool coprime = splits_coprime(n);
  constexpr int in_step = coprime ? A : 1;
  constexpr int out_step_a = coprime ? idempotent(B, A) : 1;
  constexpr int out_step_b = coprime ? idempotent(A, B) : A;
  Between rows[A][B];
  STOCKADE_UNROLL
  for (int b = 0; b < B; ++b) {
    In column[A];
    STOCKADE_UNROLL
    for (int a = 0; a < A; ++a) column[a] = in[(a * B + b * in_step) % n];
    Complex<Real> bins[A];
    butterfly(column, bins);
    STOCKADE_UNROLL
    for (int a = 0; a < A; ++a) rotate<n>(bins[a], a * b, rows[a][b]);
  }
  STOCKADE_UNROLL
  for (int a = 0; a < A; ++a) {
    Complex<Real> bins[B];
    butterfly(rows[a], bins);
    STOCKADE_UNROLL
    for (int b = 0; b < B; ++b) out[(a * out_step_a + b * out_step_b) % n] = bins[b];
  }
}

template <class In, class Real, int N>
STOCKADE_INLINE void butterfly(const In (&in)[N], Complex<Real> (&out)[N]) {
  if constexpr (N == 1) {
    out[0] = plain(in[0]);
  } else if constexpr (N == 2) {
    const Complex<Real> difference = plus(in[0], -1, in[1]);
    out[0] = plus(in[0], 1, in[1]);
    out[1] = difference;
  } else if constexpr (N == 4) {
    // As a composite it would give the same code, but take a tenth longer to compile.
    const Complex<Real> even[] = {plus(in[0], 1, in[2]), plus(in[0], -1, in[2])};
    const Complex<Real> odd[] = {plus(in[1], 1, in[3]), plus(in[1], -1, in[3])};
    out[0] = even[0] + odd[0];
    out[1] = turn_add(odd[1], 1, even[1]);
    out[2] = even[0] - odd[0];
    out[3] = turn_add(odd[1], -1, even[1]);
  } else if constexpr (splits_coprime(N)) {
    composite_butterfly<first_part(N), N / first_part(N), Complex<Real>, Real, In>(in, out);
  } else if constexpr (smallest_factor(N) < N) {
    composite_butterfly<first_part(N), N / first_part(N), Scaled<Real>, Real, In>(in, out);
  } else if constexpr (prefers_rader(N)) {
    rader_butterfly(in, out);
  } else {
    direct_butterfly(in, out);
  }
}

}  // namespace stockade::kernels
