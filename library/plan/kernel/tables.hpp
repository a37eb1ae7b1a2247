// The constants that a kernel looks up. execute/ computes them.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <span>
#include <vector>

#include "kernels/arguments.hpp"
#include "kernels/twiddle_shape.hpp"

namespace stockade {

// exp(-2 pi i (first + j step) / order) for j < count.
struct Powers {
  int64_t order;
  int64_t step;
  int64_t count;
  int64_t first = 0;

  auto operator<=>(const Powers&) const = default;
};

// The rows of a stage whose twiddles differ over `span` positions.
inline std::vector<Powers> rows_of(kernels::TwiddleShape shape, int span) {
  std::vector<Powers> rows(shape.rows());
  for (int row = 0; row < shape.rows(); ++row)
    rows[row] = {shape.radix * span, shape.exponent(row), span};
  return rows;
}

inline int64_t entry_count(std::span<const Powers> rows) {
  int64_t count = 0;
  for (const Powers& row : rows) count += row.count;
  return count;
}

// The spectrum of a chirp of `length` points padded to `padded`, in rows of `pitch` values.
struct ChirpSpectrum {
  int64_t length = 0;  // 0 if the kernel has none
  int64_t padded = 0;
  int64_t pitch = 0;

  auto operator<=>(const ChirpSpectrum&) const = default;
};

struct Tables {
  std::vector<Powers> twiddles;  // one table holds them all, end to end
  int64_t root_order = 0;        // of kernels::PassArguments::roots
  Powers rotation{};
  bool rotation_in_factors = false;  // of a kernels::RootTable
  int64_t chirp_length = 0;
  ChirpSpectrum spectrum;
  std::vector<int> cycle;  // the lengths of the axes of Rader's cycle
  std::vector<uint16_t> permutation;
  std::array<std::vector<kernels::FarAxis>, 2> far_batch;  // of the load and the store
  std::vector<kernels::Int64> items;                       // of a built-in kernel
};

}  // namespace stockade
