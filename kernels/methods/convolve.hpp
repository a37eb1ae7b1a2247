// A convolution is Dif stages, a turning point, and Dit stages. Bluestein's has two chirps around
// it.
#pragma once

#include "kernels/butterfly.hpp"
#include "kernels/kernel.hpp"
#include "kernels/operations/real_pairs.hpp"

namespace stockade::kernels {

// The spectrum that a tile is multiplied by. Each line's starts at `Pitch` times its origin in
// `Rows`, and its bins are `Stride` apart. It has N0 and N1 of them along the first axes.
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
// transform. `low` and `high` are the filter's bins k and M - k, or for k = 0 their Hermitian
// parts.
template <class Value>
STOCKADE_INLINE void multiply_pair(Value w, bool at_zero, Value low, Value high, Value& a,
                                   Value& b) {
  post_process_pair(w, at_zero, a, b);
  a = conj(a * low);
  b = conj(b * high);
  pre_process_pair(w, a, b);
}

// The turning point of paired reals, which needs a sweep of its own. Where k is 0 or M / 2, a bin
// and its partner both have an item, and the one in the earlier row acts for both.
template <class Bins, class Tile, class Table>
struct RealProduct : Holds<2 * Bins::pairs> {
  static constexpr int size = 2 * Bins::pairs;
  static constexpr bool repeatable = false;

  template <class T>
  static STOCKADE_INLINE void read(const T& thread, const Point& point, ValueOf<T> (&x)[size]) {
    each_pair(thread, point, [&](int pair, auto first, auto second, bool /*apart*/) {
      x[2 * pair] = Tile::load(thread, first);
      x[2 * pair + 1] = Tile::load(thread, second);
    });
  }

  template <class T>
  static STOCKADE_INLINE void change(const T& thread, const Point& point, ValueOf<T> (&x)[size]) {
    const auto factor = [&](Point row, const Point& column) {
      row.coordinate[0] = column.coordinate[0];
      return Table::entry(thread, Table::first(thread, row), {});
    };
    each_pair(thread, point, [&](int pair, auto first, auto second, bool /*apart*/) {
      if (!first.valid) return;
      ValueOf<T> low = factor(first.point, first.point);
      ValueOf<T> high = factor(second.point, second.point);
      const bool at_zero = Bins::at_zero(point, pair);
      if (at_zero) {
        low = hermitian_part(low, Bins::one_axis ? low : factor(second.point, first.point));
        high = hermitian_part(high, Bins::one_axis ? high : factor(first.point, second.point));
      }
      multiply_pair(Bins::root(thread, point, pair), at_zero, low, high, x[2 * pair],
                    x[2 * pair + 1]);
    });
  }

  template <class T>
  static STOCKADE_INLINE void write(const T& thread, const Point& point, ValueOf<T> (&x)[size]) {
    each_pair(thread, point, [&](int pair, auto first, auto second, bool apart) {
      second.valid = second.valid && apart;
      Tile::store(thread, first, x[2 * pair]);
      Tile::store(thread, second, x[2 * pair + 1]);
    });
  }

 private:
  // As that of Mirror, and also tells `visit` whether the two elements differ.
  template <class T, class Action>
  static STOCKADE_INLINE void each_pair(const T& thread, const Point& point, Action visit) {
    const int lead = Bins::row(Bins::partner(point)) - Bins::row(point);
    Bins::template each_pair<Tile>(thread, point, [&](int pair, auto first, auto second) {
      const bool at_zero = Bins::at_zero(point, pair);
      const bool shared = at_zero || Bins::past_middle(point, pair) == 0;
      if (at_zero) second.offset -= Bins::period_slots();
      first.valid = second.valid = first.valid && (!shared || lead >= 0);
      visit(pair, first, second, !shared || lead > 0);
    });
  }
};

}  // namespace stockade::kernels
