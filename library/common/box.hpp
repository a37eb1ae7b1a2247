// Rectangular parts of the whole array, and how to cut them.
#pragma once

#include <algorithm>
#include <array>
#include <bitset>
#include <compare>
#include <cstddef>
#include <cstdint>

namespace stockade {

// Three transform axes, fastest first, then the batch. Axes past a problem's rank have length 1.
inline constexpr size_t field_rank = 4;
inline constexpr size_t batch_axis = field_rank - 1;
inline constexpr std::array<size_t, field_rank> all_axes{0, 1, 2, 3};

using Index = std::array<int64_t, field_rank>;
using AxisSet = std::bitset<field_rank>;

struct Box {
  Index lower{};
  Index upper{};  // exclusive

  auto operator<=>(const Box&) const = default;

  [[nodiscard]] int64_t extent(size_t axis) const { return upper[axis] - lower[axis]; }

  [[nodiscard]] int64_t volume() const {
    int64_t product = 1;
    for (size_t axis = 0; axis < field_rank; ++axis) product *= std::max<int64_t>(0, extent(axis));
    return product;
  }

  [[nodiscard]] bool empty() const { return volume() == 0; }

  [[nodiscard]] Box with_range(size_t axis, int64_t from, int64_t to) const {
    Box box = *this;
    box.lower[axis] = from;
    box.upper[axis] = to;
    return box;
  }

  // One of `count` slices along `axis`. The first ones take the remainder.
  [[nodiscard]] Box slice(size_t axis, int64_t number, int64_t count) const {
    const auto start = [&](int64_t n) {
      return lower[axis] + n * (extent(axis) / count) + std::min(n, extent(axis) % count);
    };
    return with_range(axis, start(number), start(number + 1));
  }
};

inline Box intersection(Box a, const Box& b) {
  for (size_t axis = 0; axis < field_rank; ++axis) {
    a.lower[axis] = std::max(a.lower[axis], b.lower[axis]);
    a.upper[axis] = std::min(a.upper[axis], b.upper[axis]);
  }
  return a;
}

inline Index packed_strides(const Box& box) {
  Index strides{1};
  for (size_t axis = 1; axis < field_rank; ++axis) {
    strides[axis] = strides[axis - 1] * box.extent(axis - 1);
  }
  return strides;
}

// Elements from the lower corner of `box` to `point`.
inline int64_t offset_of(const Index& point, const Box& box, const Index& strides) {
  int64_t offset = 0;
  for (size_t axis = 0; axis < field_rank; ++axis) {
    offset += (point[axis] - box.lower[axis]) * strides[axis];
  }
  return offset;
}

}  // namespace stockade
