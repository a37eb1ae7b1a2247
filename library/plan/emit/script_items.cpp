#include "plan/emit/script_items.hpp"

#include <algorithm>

namespace stockade {

std::vector<ItemPoint> item_points(const std::vector<ItemDigit>& digits) {
  std::vector<ItemPoint> points(1);
  for (const ItemDigit& digit : digits) {
    const size_t inner = points.size();
    points.resize(inner * digit.extent);
    for (size_t i = inner; i < points.size(); ++i) {
      points[i] = points[i - inner];
      points[i].slot += digit.slot_stride;
      points[i].coordinate[digit.axis] += digit.weight;
    }
  }
  return points;
}

std::vector<int> position_slots(const SharedLayout& layout, int axis, int length,
                                DigitOrder order) {
  std::vector<ItemDigit> digits;
  for (const TileDigit& digit : layout.digits) {
    if (digit.axis == axis) digits.push_back({digit.extent, digit.slot_stride, 0, 0});
  }
  if (order == DigitOrder::input) std::ranges::reverse(digits);
  std::vector<int> slots{0};
  slots.reserve(length + 1);
  for (const ItemDigit& digit : digits) {
    const size_t inner = slots.size();
    const size_t all = length + 1;
    const size_t end = &digit == &digits.back() ? all : std::min(all, inner * digit.extent);
    for (size_t i = inner; i < end; ++i) slots.push_back(slots[i - inner] + digit.slot_stride);
  }
  return slots;
}

std::vector<int64_t> line_offsets(const Pass& pass, const Tile& tile, End end) {
  std::vector<int64_t> offsets{0};
  for (size_t axis = 0; std::ssize(offsets) < tile.lines; ++axis) {
    const auto inner = std::ssize(offsets);
    const int64_t count = std::min<int64_t>(tile.lines, inner * pass.batch[axis].length);
    for (int64_t i = inner; i < count; ++i)
      offsets.push_back(offsets[i - inner] + pass.batch[axis].at(end).stride);
  }
  return offsets;
}

}  // namespace stockade
