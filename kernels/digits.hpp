// A block works on a tile: some lines, each a whole transform of rank 1 to 3. Splitting every
// axis into its radices makes the tile an array of digits, and every index a sum over them.
#pragma once

#include "kernels/arguments.hpp"
#include "kernels/target.hpp"

namespace stockade::kernels {

// n / D and n mod D for n and D up to 2^16, like every index in a tile. Compilers would
// divide such small numbers in 16 bits, at four times the instructions.
template <int D>
STOCKADE_INLINE int divided(int n) {
  const auto dividend = static_cast<unsigned>(n);
  if constexpr ((D & (D - 1)) == 0) return static_cast<int>(dividend / D);
  constexpr unsigned long long reciprocal = (1ULL << 32) / D + 1;
  return static_cast<int>(dividend * reciprocal >> 32);
}

template <int D>
STOCKADE_INLINE int modulo(int n) {
  return n - divided<D>(n) * D;
}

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
    int units = divided<Weight>(point.coordinate[Axis]);
    if constexpr (Extent != unbounded) units = modulo<Extent>(units);
    return units * SlotStride;
  }
};

// A loop nest over digits, fastest first.
template <class... Each>
struct Digits;

template <>
struct Digits<> {
  static constexpr int count = 1;
  static STOCKADE_INLINE Point point(int /*item*/) { return {}; }
  static STOCKADE_INLINE int slot(const Point& /*point*/) { return 0; }
};

template <class Fastest, class... Rest>
struct Digits<Fastest, Rest...> {
  static constexpr int count = Fastest::extent * Digits<Rest...>::count;
  static constexpr int fastest_extent = Fastest::extent;
  static_assert(count <= 1 << 16);

  static STOCKADE_INLINE Point point(int item) {
    const int units = sizeof...(Rest) == 0 ? item : modulo<Fastest::extent>(item);
    // The bound lets the compiler drop accesses that padding or symmetry rule out.
    STOCKADE_ASSUME(static_cast<unsigned>(units) < Fastest::extent);
    return Fastest::moved(Digits<Rest...>::point(divided<Fastest::extent>(item)), units);
  }

  // The other way round: where the element with these coordinates lies.
  static STOCKADE_INLINE int slot(const Point& point) {
    return Fastest::slot(point) + Digits<Rest...>::slot(point);
  }
};

}  // namespace stockade::kernels
