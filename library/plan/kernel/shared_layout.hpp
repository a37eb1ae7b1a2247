// Where a tile's digits lie in shared memory, and in which order threads sweep them.
#pragma once

#include <cstdint>
#include <vector>

#include "plan/kernel/steps.hpp"

namespace stockade {

struct TileDigit {
  int axis;    // or kernels::line_axis, or an axis of the cycle
  int number;  // among the radices of its axis
  int extent;
  int in_weight;   // in the position on its axis, before the transform
  int out_weight;  // and after it
  int slot_stride = 0;

  [[nodiscard]] int weight(DigitOrder order) const {
    return order == DigitOrder::input ? in_weight : out_weight;
  }
};

struct SharedLayout {
  std::vector<TileDigit> digits;
  // For each sweep, the digits that its items count through, fastest first.
  std::vector<std::vector<size_t>> nests;

  int slots = 0;
  int zero_slot = 0;  // see kernels::Correlate

  [[nodiscard]] const TileDigit& digit(int axis, int number) const;
};

struct SlotLimits {
  int64_t comfortable;  // more would cost a resident block
  int64_t most;
  bool whole_digits = false;  // a pruned digit has slots for all its values
};

// Pads the digits so that the threads of a warp meet different banks.
SharedLayout lay_out(const Pass& pass, const Tile& tile, const std::vector<Sweep>& sweeps,
                     SlotLimits limits);

// The table of kernels::Permuted.
std::vector<uint16_t> cycle_slots(const Tile& tile, const SharedLayout& layout);

}  // namespace stockade
