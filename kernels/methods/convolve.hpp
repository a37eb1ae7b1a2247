// A convolution is Dif stages, a turning point, and Dit stages. Bluestein's has two chirps around
// it.
#pragma once

#include "kernels/butterfly.hpp"
#include "kernels/kernel.hpp"
#include "kernels/operations/real_pairs.hpp"

namespace stockade::kernels {

// The spectrum that a tile is multiplied by. Each line's starts at `Pitch` times its origin in
// `Rows`, and its bins are `Stride` apart. N0 and N1 are the lengths of the tile's first axes.
template <class Rows, Int64 Pitch, Int64 Stride, int N0, int N1>
struct Spectrum {
  template <class T>
  static STOCKADE_INLINE IndexOf<T> first(const T& thread, const Point& point) {
    return Rows::line(thread, point).origin * static_cast<IndexOf<T>>(Pitch) + distance<T>(point);
  }

  template <class T>
  static STOCKADE_INLINE IndexOf<T> distance(const Point& point) {
    const int(&at)[line_axis + 1] = point.coordinate;
    return (at[0] + N0 * (at[1] + N1 * at[2])) * static_cast<IndexOf<T>>(Stride);
  }

  // A constant `further` costs no instruction.
  template <class T>
  static STOCKADE_INLINE ValueOf<T> entry(const T& thread, IndexOf<T> first, const Point& further) {
    const Byte* table = thread.arguments.spectrum + distance<T>(further) *
                                                        Int64{sizeof(EntryOf<T>)} *
                                                        (Pitch != 0 ? lanes_of<RealOf<T>> : 1);
    return Pitch != 0 ? line_entry<T>(table, first) : table_entry<T>(table, first);
  }
};

// The turning point: ends the forward transform, multiplies by the spectrum, and starts the inverse
// as conj(FFT(conj(x))).
template <class Table>
struct Convolve {
  template <class Leg, class T>
  static STOCKADE_INLINE void apply(const T& thread, const Point& point,
                                    ValueOf<T> (&x)[Leg::extent]) {
    butterfly(x);
    const auto first = Table::first(thread, point);
    STOCKADE_UNROLL
    for (int r = 0; r < Leg::extent; ++r)
      x[r] = conj(x[r] * Table::entry(thread, first, Leg::moved({}, r)));
    butterfly(x);
  }
};

// From Z[k] and Z[M - k] of paired reals to twice those of the convolution, ready for a forward
// transform. `low` and `high` are the filter's bins k and M - k.
template <class Value>
STOCKADE_INLINE void multiply_pair(Value w, bool at_zero, Value low, Value high, Value& a,
                                   Value& b) {
  post_process_pair(w, at_zero, a, b);
  a = conj(a * low);
  b = conj(b * high);
  if (at_zero) a.im = b.im = decltype(a.im){};
  pre_process_pair(w, a, b);
}

// The turning point of paired reals, which needs a sweep of its own.
template <class Bins, class Tile, class Table>
struct RealProduct : RealPostProcess<Bins, Tile, Tile> {
  static constexpr int size = 2 * Bins::pairs;
  static constexpr bool repeatable = false;

  template <class T>
  static STOCKADE_INLINE void change(const T& thread, const Point& point, ValueOf<T> (&x)[size]) {
    Bins::template each_pair<Tile>(thread, point, [&](int pair, auto first, auto second) {
      if (!first.valid) return;
      multiply_pair(Bins::root(thread, point, pair), Bins::at_zero(point, pair),
                    Table::entry(thread, Table::first(thread, first.point), {}),
                    Table::entry(thread, Table::first(thread, second.point), {}), x[2 * pair],
                    x[2 * pair + 1]);
    });
  }

  template <class T>
  static STOCKADE_INLINE void write(const T& thread, const Point& point, ValueOf<T> (&x)[size]) {
    RealPreProcess<Bins, Tile, Tile>::write(thread, point, x);
  }
};

}  // namespace stockade::kernels
