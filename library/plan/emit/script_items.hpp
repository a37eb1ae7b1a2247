// The points at which the items of a sweep start, which a built-in kernel reads from its table.
#pragma once

#include <array>

#include "plan/emit/emit.hpp"

namespace stockade {

// As kernels::Point, with room for the digits that count on no axis.
struct ItemPoint {
  int slot = 0;
  std::array<int, kernels::no_axis + 1> coordinate{};
};

// In the order in which the digits count, fastest first.
std::vector<ItemPoint> item_points(const std::vector<ItemDigit>& digits);

// For each position of an axis, and for one past the last, what it adds to a slot in that order.
// That leaves out Rader's permutation.
std::vector<int> position_slots(const SharedLayout& layout, int axis, int length, DigitOrder order);

// For each line of the tile, how many elements it lies past the first at that end.
std::vector<int64_t> line_offsets(const Pass& pass, const Tile& tile, End end);

}  // namespace stockade
