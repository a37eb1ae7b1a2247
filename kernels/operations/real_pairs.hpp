// A real transform of even length 2M from a complex one of length M, on z[j] = x[2j] + i x[2j+1].
// Bins k and M - k depend on each other alone: with a = Z[k], b = Z[M - k] and w = exp(-pi i / M),
//   S = a + conj(b),  D = i w^k (a - conj(b)),  X[k] = (S - D) / 2,  X[M - k] = conj(S + D) / 2.
// On further axes the partner of a bin is at the negated position.
#pragma once

#include "kernels/kernel.hpp"

namespace stockade::kernels {

// The pairs of bins that one item takes: one for each unit of `Leg`, as far as k = M / 2. Its
// point names only its line's slot. `Tile` has the lengths of the axes, M first, the slots of
// positions, and the offset of w^k among the twiddles.
template <class Tile, class Leg>
struct MirrorIn : Tile {
  static constexpr int pairs = Leg::extent;

  template <class T>
  static STOCKADE_INLINE bool has_one_axis(const T& thread) {
    return Tile::length(thread, 1) * Tile::length(thread, 2) == 1;
  }

  template <class T>
  static STOCKADE_INLINE Point located(const T& thread, Point point) {
    point.slot += Tile::slot(thread, point);
    return point;
  }

  template <class T>
  static STOCKADE_INLINE Point partner(const T& thread, Point point) {
    int(&at)[line_axis + 1] = point.coordinate;
    at[0] = Tile::length(thread, 0) - at[0];
    at[1] = at[1] == 0 ? 0 : Tile::length(thread, 1) - at[1];
    at[2] = at[2] == 0 ? 0 : Tile::length(thread, 2) - at[2];
    return point;
  }

  // Only the first pair can start at bin 0, and only the last can reach the middle.
  static STOCKADE_INLINE bool at_zero(const Point& point, int pair) {
    return pair == 0 && point.coordinate[0] == 0;
  }

  template <class T>
  static STOCKADE_INLINE int past_middle(const T& thread, const Point& point, int pair) {
    return pair + 1 < pairs ? -1
                            : 2 * Leg::moved(point, pair).coordinate[0] - Tile::length(thread, 0);
  }

  // Calls visit(pair, element of k, element of M - k). The middle bin is its own partner.
  template <class End, class T, class Action>
  static STOCKADE_INLINE void each_pair(const T& thread, const Point& point, Action visit) {
    const Point low = located(thread, point);
    const Point high = located(thread, partner(thread, point));
    const auto low_line = End::line(thread, low);
    const auto high_line = End::line(thread, high);
    STOCKADE_UNROLL
    for (int pair = 0; pair < pairs; ++pair) {
      auto first = End::element(thread, low_line, Leg::moved(low, pair));
      auto second = End::element(thread, high_line, Leg::moved(high, -pair));
      first.valid = second.valid = past_middle(thread, point, pair) <= 0;
      visit(pair, first, second);
    }
  }

  // Replaces (a, b) by (S, D).
  template <class T>
  static STOCKADE_INLINE void combine(const T& thread, const Point& point, int pair, ValueOf<T>& a,
                                      ValueOf<T>& b) {
    const ValueOf<T> w = table_entry<T>(thread.arguments.twiddles, point.coordinate[0],
                                        Tile::offset(thread) + Leg::moved({}, pair).coordinate[0]);
    const ValueOf<T> difference = times_minus_i(w * (conj(b) - a));
    a = a + conj(b);
    b = difference;
  }
};

template <int M, int N1, int N2, class Slots, int Offset>
struct KnownTile {
  template <class T>
  static STOCKADE_INLINE int length(const T& /*thread*/, int axis) {
    return axis == 0 ? M : axis == 1 ? N1 : N2;
  }

  template <class T>
  static STOCKADE_INLINE int slot(const T& /*thread*/, const Point& point) {
    return Slots::slot(point);
  }

  template <class T>
  static STOCKADE_INLINE int offset(const T& /*thread*/) {
    return Offset;
  }
};

template <int M, int N1, int N2, class Leg, class Slots, int Offset>
using Mirror = MirrorIn<KnownTile<M, N1, N2, Slots, Offset>, Leg>;

// After the complex transform of a real-to-complex one. It leaves the factor 1/2 to the scale.
template <class Bins, class Source, class Sink>
struct RealPostProcess : Holds<2 * Bins::pairs> {
  static constexpr int size = 2 * Bins::pairs;
  static constexpr bool repeatable = true;  // nothing overwrites the tile

  template <class T>
  static STOCKADE_INLINE void read(const T& thread, const Point& point, ValueOf<T> (&x)[size]) {
    Bins::template each_pair<Source>(thread, point, [&](int pair, auto first, auto second) {
      // Z has period M.
      if (Bins::at_zero(point, pair))
        second.offset -= Bins::slot(thread, {0, {Bins::length(thread, 0)}});
      x[2 * pair] = Source::load(thread, first);
      x[2 * pair + 1] = Source::load(thread, second);
    });
  }

  template <class T>
  static STOCKADE_INLINE void change(const T& thread, const Point& point, ValueOf<T> (&x)[size]) {
    Bins::template each_pair<Sink>(thread, point, [&](int pair, auto first, auto second) {
      ValueOf<T> sum = x[2 * pair];
      ValueOf<T> difference = x[2 * pair + 1];
      Bins::combine(thread, point, pair, sum, difference);
      x[2 * pair] = Sink::prepare(thread, first, sum - difference);
      x[2 * pair + 1] = Sink::prepare(thread, second, conj(sum + difference));
    });
  }

  template <class T>
  static STOCKADE_INLINE void write(const T& thread, const Point& point, ValueOf<T> (&x)[size]) {
    Bins::template each_pair<Sink>(thread, point, [&](int pair, auto first, auto second) {
      second.valid = Bins::past_middle(thread, point, pair) < 0;
      Sink::store(thread, first, x[2 * pair]);
      Sink::store(thread, second, x[2 * pair + 1]);
    });
  }
};

// The reverse, on conjugated bins: Z[k] = S + D and Z[M - k] = conj(S - D).
template <class Bins, class Source, class Sink>
struct RealPreProcess : Holds<2 * Bins::pairs> {
  static constexpr int size = 2 * Bins::pairs;
  static constexpr bool repeatable = Source::repeatable;

  template <class T>
  static STOCKADE_INLINE void read(const T& thread, const Point& point, ValueOf<T> (&x)[size]) {
    Bins::template each_pair<Source>(thread, point, [&](int pair, auto first, auto second) {
      if (Bins::has_one_axis(thread)) second.valid = Bins::past_middle(thread, point, pair) < 0;
      x[2 * pair] = Source::load(thread, first);
      x[2 * pair + 1] = Source::load(thread, second);
    });
    if (!Bins::has_one_axis(thread)) {
      // Ignoring the imaginary parts of bins 0 and M after the other axes are inverted is the
      // same as keeping their Hermitian parts now.
      Point negated = Bins::partner(thread, point);
      negated.coordinate[0] = point.coordinate[0];
      Bins::template each_pair<Source>(thread, negated, [&](int pair, auto first, auto second) {
        if (pair > 0) return;
        const bool ends = first.valid = second.valid = Bins::at_zero(point, pair);
        const ValueOf<T> low = (x[0] + conj(Source::load(thread, first))) * RealOf<T>(0.5);
        const ValueOf<T> high = (x[1] + conj(Source::load(thread, second))) * RealOf<T>(0.5);
        x[0] = ends ? low : x[0];
        x[1] = ends ? high : x[1];
      });
    }
  }

  template <class T>
  static STOCKADE_INLINE void change(const T& thread, const Point& point, ValueOf<T> (&x)[size]) {
    STOCKADE_UNROLL
    for (int pair = 0; pair < Bins::pairs; ++pair) {
      ValueOf<T>& a = x[2 * pair];
      ValueOf<T>& b = x[2 * pair + 1];
      if (Bins::has_one_axis(thread) && Bins::past_middle(thread, point, pair) == 0) b = a;
      if (Bins::has_one_axis(thread) && Bins::at_zero(point, pair)) a.im = b.im = 0;
      Bins::combine(thread, point, pair, a, b);
    }
  }

  template <class T>
  static STOCKADE_INLINE void write(const T& thread, const Point& point, ValueOf<T> (&x)[size]) {
    Bins::template each_pair<Sink>(thread, point, [&](int pair, auto first, auto second) {
      second.valid = Bins::past_middle(thread, point, pair) < 0 && !Bins::at_zero(point, pair);
      Sink::store(thread, first, x[2 * pair] + x[2 * pair + 1]);
      Sink::store(thread, second, conj(x[2 * pair] - x[2 * pair + 1]));
    });
  }
};

}  // namespace stockade::kernels
