// The matrix of a short real-to-real transform. A compiled kernel has it as constants, and the
// planner computes the same ones for a built-in kernel.
#pragma once

#include "kernels/r2r_shape.hpp"
#include "kernels/roots.hpp"

namespace stockade::kernels {

// The length of the DFT that the transform is a part of.
template <class Length>
STOCKADE_INLINE constexpr Length logical_length(R2r kind, Length n) {
  if (kind == R2r::dct1) return 2 * (n - 1);
  if (kind == R2r::dst1) return 2 * (n + 1);
  return kind < R2r::dct1 ? n : 2 * n;
}

// How many half steps the first input, or output, lies past the origin.
STOCKADE_INLINE constexpr int half_steps(R2r kind, bool output) {
  if (kind < R2r::dct1) return 0;
  const bool between =
      kind == R2r::dct4 || kind == R2r::dst4 ||
      (output ? kind == R2r::dct3 || kind == R2r::dst3 : kind == R2r::dct2 || kind == R2r::dst2);
  return between ? 1 : kind < R2r::dst1 ? 0 : 2;
}

// What input j adds to output k. `roots` has the powers of exp(-2 pi i / 4N), for the logical N.
STOCKADE_INLINE constexpr double r2r_entry(R2r kind, int n, bool orthogonal, int k, int j,
                                           const Complex<double>* roots) {
  constexpr double root_two = 1.4142135623730950488;
  const int logical = logical_length(kind, n);
  const int from = 2 * j + half_steps(kind, false);
  const int to = 2 * k + half_steps(kind, true);
  const double cosine = roots[from * to % (4 * logical)].re;
  const double sine = -roots[from * to % (4 * logical)].im;
  const bool from_edge = from == 0 || from == logical;  // it is its own mirror image
  if (kind == R2r::dht) return cosine + sine;
  if (kind == R2r::r2hc) return to <= n ? cosine : sine;
  if (kind == R2r::hc2r) return (from_edge ? 1 : 2) * (from <= n ? cosine : sine);
  const bool halved = orthogonal && (to == 0 || to == logical);
  const double weight = !from_edge ? (halved ? root_two : 2) : orthogonal && !halved ? root_two : 1;
  return weight * (kind < R2r::dst1 ? cosine : sine);
}

template <class Real, R2r Kind, int N, bool Orthogonal>
struct R2rMatrix {
  Real entry[N][N] = {};

  STOCKADE_INLINE constexpr R2rMatrix() {
    const UnitRoots<double, 4 * logical_length(Kind, N)> roots;
    for (int k = 0; k < N; ++k) {
      for (int j = 0; j < N; ++j)
        entry[k][j] = static_cast<Real>(r2r_entry(Kind, N, Orthogonal, k, j, roots.power));
    }
  }
};

}  // namespace stockade::kernels
