// A block works on a tile: some lines, each a whole transform of rank 1 to 3. Splitting every
// axis into its radices makes the tile an array of digits, and every index a sum over them.
#pragma once

#include "kernels/arguments.hpp"
#include "kernels/target.hpp"

namespace stockade::kernels {

// One element of a tile.
struct Point {
  int slot;                       // in shared memory
  int coordinate[line_axis + 1];  // its position on each axis, then its line
};

// The extent of the top digit of a position, which takes whatever the others leave.
constexpr int unbounded = 0;

// A unit of this digit moves `SlotStride` in shared memory and `Weight` along `Axis`.
template <int Extent, int SlotStride, int Axis, int Weight>
struct Digit {
  static constexpr int extent = Extent;
  static constexpr int axis = Axis;

  static STOCKADE_INLINE Point moved(Point point, int units) {
    point.slot += units * SlotStride;
    if constexpr (Axis != no_axis) point.coordinate[Axis] += units * Weight;
    return point;
  }

  static STOCKADE_INLINE int slot(const Point& point) {
    const auto coordinate = static_cast<unsigned>(point.coordinate[Axis]);
    unsigned units = coordinate / Weight;
    if constexpr (Extent != unbounded) units %= Extent;
    return static_cast<int>(units) * SlotStride;
  }
};

// A loop nest over digits, fastest first.
template <class... Each>
struct Digits;

template <>
struct Digits<> {
  static constexpr int count = 1;
  static STOCKADE_INLINE Point point(unsigned /*item*/) { return {}; }
  static STOCKADE_INLINE int slot(const Point& /*point*/) { return 0; }
};

template <class Fastest, class... Rest>
struct Digits<Fastest, Rest...> {
  static constexpr int count = Fastest::extent * Digits<Rest...>::count;

  static STOCKADE_INLINE Point point(unsigned item) {
    const unsigned units = sizeof...(Rest) == 0 ? item : item % Fastest::extent;
    return Fastest::moved(Digits<Rest...>::point(item / Fastest::extent), static_cast<int>(units));
  }

  // The other way round: where the element with these coordinates lies.
  static STOCKADE_INLINE int slot(const Point& point) {
    return Fastest::slot(point) + Digits<Rest...>::slot(point);
  }
};

}  // namespace stockade::kernels
