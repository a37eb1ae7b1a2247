// Turns the spectrum of n / 2 pairs of reals into that of the n reals, or back. It needs bins k and
// n / 2 - k together, so it has a sweep of its own rather than a wrapper.
#pragma once

#include "plan/operations/operation.hpp"

namespace stockade {

struct RealPairs : OperationDefaults {
  int64_t pairs = 0;

  static const char* name(End end) {
    return end == End::load ? "c2r pre-process" : "r2c post-process";
  }

  // Beside the tables of a padded convolution, its own is too small to count.
  [[nodiscard]] OperationCost cost(TileSize tile) const {
    return {.table_values = tile.points > pairs ? 0 : 0.5 * static_cast<double>(pairs)};
  }

  static void set_arguments(End end, kernels::EndArguments& arguments) {
    if (end == End::load) return;
    arguments.real_scale /= 2;
    arguments.imaginary_scale /= 2;
  }

  auto operator<=>(const RealPairs&) const = default;
};

}  // namespace stockade
