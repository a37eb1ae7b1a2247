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
  int arrival_pitch = 0;       // see kernels::Arrived
  int zero_slot = 0;           // see kernels::Correlate
  int banks = 0;               // in slots
  std::vector<int> swizzle{};  // the shifts of kernels::Swizzled

  [[nodiscard]] int bank_of(int slot) const {
    int bits = slot;
    for (const int shift : swizzle) bits ^= slot >> shift;
    return bits & (banks - 1);
  }

  [[nodiscard]] const TileDigit& digit(int axis, int number) const;
};

struct SlotLimits {
  int64_t comfortable;  // more would cost a resident block
  int64_t most;
  int bank_bytes;
  bool built_in = false;  // a pruned digit has slots for all its values, and nothing is swizzled
  int sector_bytes = 0;   // in which values travel within a cluster
};

// Whether the digits, unpadded, each have bits of their own in a slot.
bool may_swizzle(const Pass& pass, const Tile& tile);

// The fewest slots from one arriving row to the next that keep them on whole sectors.
int least_arrival_pitch(const Pass& pass, int sector_bytes);

// Pads or swizzles the digits so that the threads of a warp meet different banks.
SharedLayout lay_out(const Pass& pass, const Tile& tile, const std::vector<Sweep>& sweeps,
                     SlotLimits limits);

// The table of kernels::Permuted.
std::vector<uint16_t> cycle_slots(const Tile& tile, const SharedLayout& layout);

}  // namespace stockade
