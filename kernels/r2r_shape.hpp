// The real-to-real transforms, as FFTW defines them. The planner and the kernels both compile this.
#pragma once

namespace stockade::kernels {

enum class R2r { r2hc, hc2r, dht, dct1, dct2, dct3, dct4, dst1, dst2, dst3, dst4 };

// How one end of a DFT finds its values among the n reals x of such a transform.
enum class Picking {
  // Sample m of a real signal:
  shuffled,        // the even x upwards, then the odd ones downwards
  even_extension,  // x, then x backwards without its ends
  odd_extension,   // 0, x, 0, then -x backwards
  quarter_wave,    // the point n^2 + 8 m of a quarter wave, for odd n
  // Bin k of its spectrum:
  halfcomplex,        // x[k] + i x[n - k]
  real_parts,         // x[k] + 0 i
  imaginary_parts,    // 0 + i x[k - 1]
  quarter_wave_bins,  // the points K = k mod n of a quarter wave for which n K = -1 and 1 mod 8
  // Value m of n / 2 complex ones:
  zipped,  // x[2 m] + i x[n - 1 - 2 m]
};

struct PickRule {
  Picking picking;
  bool reversed;     // memory holds x backwards
  bool alternating;  // and every second element negated
  bool conjugated;
  bool weighted;  // points of symmetry count sqrt 2 in a load and 1 / sqrt 2 in a store
  bool paired;    // the tile takes its reals two at a time
  bool whole;     // the DFT takes several passes
};

// What multiplies the values of an end.
enum class Turn {
  none,
  one_plus_i,
  by_table,    // entry k of PassArguments::rotation
  by_factors,  // the same as a product of two, in a DFT of several passes
};

}  // namespace stockade::kernels
