// The rows of twiddles for one stage. The planner fills them, and the kernels read them.
#pragma once

namespace stockade::kernels {

// Output r of a butterfly is multiplied by w^(r j). There are rows over j only for r < split and
// for the multiples of split. The other factors are products of two, which cost no more than a load
// and keep the table small enough for the cache.
struct TwiddleShape {
  int radix;
  int split;

  [[nodiscard]] constexpr int rows() const { return split - 1 + (radix - 1) / split; }
  [[nodiscard]] constexpr int row(int exponent) const {
    return exponent < split ? exponent - 1 : split - 2 + exponent / split;
  }
  [[nodiscard]] constexpr int exponent(int row) const {
    return row < split - 1 ? row + 1 : (row - split + 2) * split;
  }
};

constexpr int twiddle_split(int radix) {
  int split = 2;
  while (split * split < radix) ++split;
  return radix <= 4 ? radix : split;
}

}  // namespace stockade::kernels
