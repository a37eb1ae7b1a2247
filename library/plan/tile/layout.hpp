// Where a tile's digits lie in shared memory, and in which order threads sweep them.
#pragma once

#include <cstdint>
#include <vector>

#include "plan/pass.hpp"
#include "plan/tile/design.hpp"
#include "plan/tile/steps.hpp"

namespace stockade {

struct TileDigit {
  int axis;    // or kernels::line_axis, or an axis of the cycle
  int number;  // among the radices of its axis
  int extent;
  int in_weight;   // in the position on its axis, before the transform
  int out_weight;  // and after it
  int slot_stride = 0;
};

struct Layout {
  std::vector<TileDigit> digits;
  // For each step, the digits that its items count through, fastest first.
  std::vector<std::vector<size_t>> nests;

  int slots = 0;
  int zero_slot = 0;  // see kernels::Correlate

  [[nodiscard]] const TileDigit& digit(int axis, int number) const;
};

struct SlotLimits {
  int64_t comfortable;  // more would cost a resident block
  int64_t most;
};

// Pads the digits so that the threads of a warp meet different banks.
// `extra_bin` leaves room for position M of a half-length axis.
Layout lay_out(const Pass& pass, const Tile& tile, const std::vector<Step>& steps, bool extra_bin,
               SlotLimits limits);

// The table of kernels::Permuted.
std::vector<uint16_t> cycle_slots(const Tile& tile, const Layout& layout);

}  // namespace stockade
