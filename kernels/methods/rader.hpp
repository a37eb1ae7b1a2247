// Rader's algorithm for a prime p inside a block. With a primitive root g, the bins X[g^q] - x[0]
// are a cyclic correlation of length p - 1 of the values x[g^q]. So position g^q of the prime's
// digit lives in the slot of point q of that correlation, and position 0 in a slot of its own.
#pragma once

#include "kernels/butterfly.hpp"
#include "kernels/shared_memory.hpp"

namespace stockade::kernels {

// Shared memory, for the steps that see the prime's digit. It counts `Weight` in their positions,
// and its part of the slot comes from a table.
template <int Prime, int Weight>
struct Permuted : Shared {
  template <class T>
  static STOCKADE_INLINE Element<int> line(const T& thread, const Point& point) {
    Element<int> line = Shared::line(thread, point);
    const int digit = modulo<Prime>(divided<Weight>(line.position()));
    line.base = read_slot(thread.arguments.permutation + digit);
    return line;
  }
};

// The turning point of the correlation. Both of its transforms run forward, which reverses the
// result, so a bin ends where its input began. Position 0 lies `Zero` slots after point 0.
template <int Zero>
struct Correlate {
  template <class Leg, class T>
  static STOCKADE_INLINE void apply(const T& thread, const Point& point,
                                    ValueOf<T> (&x)[Leg::extent]) {
    const int first = point.coordinate[Leg::axis];
    butterfly(x);
    // Bin 0 is the sum of the other values, and whatever is added to it reaches every result.
    ValueOf<T> zero{};
    if (first == 0) {
      zero = thread.read(point.slot + Zero);
      thread.write(point.slot + Zero, zero + x[0]);
    }
    STOCKADE_UNROLL
    for (int r = 0; r < Leg::extent; ++r) {
      const int offset = Leg::moved({}, r).coordinate[Leg::axis];
      x[r] = x[r] * table_entry<T>(thread.arguments.spectrum, first, offset);
    }
    x[0] = x[0] + zero;
    butterfly(x);
  }
};

}  // namespace stockade::kernels
