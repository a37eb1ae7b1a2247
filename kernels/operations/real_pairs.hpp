// A real transform of even length 2M from a complex one of length M, on z[j] = x[2j] + i x[2j+1].
// Bins k and M - k depend on each other alone: with a = Z[k], b = Z[M - k] and w = exp(-pi i / M),
//   S = a + conj(b),  D = i w^k (a - conj(b)),  X[k] = (S - D) / 2,  X[M - k] = conj(S + D) / 2.
// On further axes the partner of a bin is at the negated position.
#pragma once

#include "kernels/element.hpp"
#include "kernels/kernel.hpp"
#include "kernels/twins.hpp"

namespace stockade::kernels {

// Replaces (a, b) by (S, D).
template <class Value>
STOCKADE_INLINE void combine_pair(Value w, Value& a, Value& b) {
  const Value difference = times_minus_i(w * (conj(b) - a));
  a = a + conj(b);
  b = difference;
}

// From Z[k] and Z[M - k] to twice X[k] and X[M - k]. The imaginary part of X[M] is +0, as in NumPy.
template <class Value>
STOCKADE_INLINE void post_process_pair(Value w, bool at_zero, Value& a, Value& b) {
  combine_pair(w, a, b);
  const Value sum = a + b;
  a = a - b;
  b = {sum.re, at_zero ? 0 - sum.im : -sum.im};
}

// The reverse, on conjugated bins: Z[k] = S + D and Z[M - k] = conj(S - D).
template <class Value>
STOCKADE_INLINE void pre_process_pair(Value w, Value& a, Value& b) {
  combine_pair(w, a, b);
  const Value sum = a + b;
  b = conj(a - b);
  a = sum;
}

// Ignoring the imaginary parts of bins 0 and M after the other axes are inverted is the same as
// keeping their Hermitian parts before.
template <class Real>
STOCKADE_INLINE Complex<Real> hermitian_part(Complex<Real> bin, Complex<Real> negated) {
  return (bin + conj(negated)) * NumberOf<Real>(0.5);
}

// Where a bin's partner is: in its own line, or in that line's twin, `LineSlots` from it.
struct InOneLine {
  static constexpr bool has_twins = false;

  template <class T>
  static STOCKADE_INLINE Point in_twin(const T& /*thread*/, const Point& point) {
    return point;
  }
};

template <class Share, int LineSlots>
struct InTwins {
  static constexpr bool has_twins = true;

  template <class T>
  static STOCKADE_INLINE Point in_twin(const T& thread, const Point& point) {
    IndexOf<T> line = Share::in_cluster(thread, point);
    if constexpr (Share::total != Share::twins)
      line = (static_cast<IndexOf<T>>(thread.cluster) * Share::total + line) % Share::twins;
    return Digit<2, LineSlots, line_axis, 1>::moved(point,
                                                    distance_to_twin(static_cast<int>(line)));
  }
};

// The pairs of bins that one item takes: one for each unit of `Leg`, as far as k = M / 2. Its
// point names only its line's slot, and `Slots` adds those of the positions. N1 and N2 are the
// lengths of the tile's other axes, and `Offset` finds w^k among the twiddles.
template <int M, int N1, int N2, class Leg, class Slots, int Offset, class Partners>
struct Mirror : Partners {
  static constexpr int pairs = Leg::extent;
  static constexpr bool one_axis = N1 * N2 == 1 && !Partners::has_twins;

  static STOCKADE_INLINE Point located(Point point) {
    point.slot += Slots::slot(point);
    return point;
  }

  static STOCKADE_INLINE Point partner(Point point) {
    int(&at)[line_axis + 1] = point.coordinate;
    at[0] = M - at[0];
    at[1] = at[1] == 0 ? 0 : N1 - at[1];
    at[2] = at[2] == 0 ? 0 : N2 - at[2];
    return point;
  }

  static STOCKADE_INLINE int row(const Point& point) {
    return one_axis ? 0 : point.coordinate[1] + N1 * point.coordinate[2];
  }

  // Z has period M, so bin M is this far past the slot that holds it.
  static STOCKADE_INLINE int period_slots() { return located({0, {M}}).slot; }

  // Only the first pair can start at bin 0, and only the last can reach the middle.
  static STOCKADE_INLINE bool at_zero(const Point& point, int pair) {
    return pair == 0 && point.coordinate[0] == 0;
  }

  static STOCKADE_INLINE int past_middle(const Point& point, int pair) {
    return pair + 1 < pairs ? -1 : 2 * Leg::moved(point, pair).coordinate[0] - M;
  }

  // Calls visit(pair, element of k, element of M - k). The middle bin is its own partner.
  template <class End, class T, class Action>
  static STOCKADE_INLINE void each_pair(const T& thread, const Point& point, Action visit) {
    const Point low = located(point);
    const Point high = located(partner(Partners::in_twin(thread, point)));
    const auto low_line = End::line(thread, low);
    const auto high_line = End::line(thread, high);
    if (skips<End>(low_line) || skips<End>(high_line)) return;
    STOCKADE_UNROLL
    for (int pair = 0; pair < pairs; ++pair) {
      auto first = End::element(thread, low_line, Leg::moved(low, pair));
      auto second = End::element(thread, high_line, Leg::moved(high, -pair));
      first.valid = second.valid = past_middle(point, pair) <= 0;
      visit(pair, first, second);
    }
  }

  template <class T>
  static STOCKADE_INLINE ValueOf<T> root(const T& thread, const Point& point, int pair) {
    return table_entry<T>(thread.arguments.twiddles, point.coordinate[0],
                          Offset + Leg::moved({}, pair).coordinate[0]);
  }
};

// After the complex transform of a real-to-complex one. It leaves the factor 1/2 to the scale.
template <class Bins, class Source, class Sink>
struct RealPostProcess : Holds<2 * Bins::pairs> {
  static constexpr int size = 2 * Bins::pairs;
  static constexpr bool repeatable = true;  // nothing overwrites the tile

  template <class T>
  static STOCKADE_INLINE void read(const T& thread, const Point& point, ValueOf<T> (&x)[size]) {
    Bins::template each_pair<Source>(thread, point, [&](int pair, auto first, auto second) {
      if (Bins::at_zero(point, pair)) second.offset -= Bins::period_slots();
      x[2 * pair] = Source::load(thread, first);
      x[2 * pair + 1] = Source::load(thread, second);
    });
  }

  template <class T>
  static STOCKADE_INLINE void change(const T& thread, const Point& point, ValueOf<T> (&x)[size]) {
    Bins::template each_pair<Sink>(thread, point, [&](int pair, auto first, auto second) {
      ValueOf<T>& a = x[2 * pair];
      ValueOf<T>& b = x[2 * pair + 1];
      post_process_pair(Bins::root(thread, point, pair), Bins::at_zero(point, pair), a, b);
      a = Sink::prepare(thread, first, a);
      b = Sink::prepare(thread, second, b);
    });
  }

  template <class T>
  static STOCKADE_INLINE void write(const T& thread, const Point& point, ValueOf<T> (&x)[size]) {
    Bins::template each_pair<Sink>(thread, point, [&](int pair, auto first, auto second) {
      second.valid = Bins::past_middle(point, pair) < 0;
      Sink::store(thread, first, x[2 * pair]);
      Sink::store(thread, second, x[2 * pair + 1]);
    });
  }
};

// Before the complex transform of a complex-to-real one.
template <class Bins, class Source, class Sink>
struct RealPreProcess : Holds<2 * Bins::pairs> {
  static constexpr int size = 2 * Bins::pairs;
  static constexpr bool repeatable = Source::repeatable;

  template <class T>
  static STOCKADE_INLINE void read(const T& thread, const Point& point, ValueOf<T> (&x)[size]) {
    if constexpr (Source::calls_back) clear(x);
    Bins::template each_pair<Source>(thread, point, [&](int pair, auto first, auto second) {
      if (Bins::one_axis) second.valid = Bins::past_middle(point, pair) < 0;
      x[2 * pair] = Source::load(thread, first);
      x[2 * pair + 1] = Source::load(thread, second);
    });
    if constexpr (!Bins::one_axis) {
      Point negated = Bins::partner(Bins::in_twin(thread, point));
      negated.coordinate[0] = point.coordinate[0];
      Bins::template each_pair<Source>(thread, negated, [&](int pair, auto first, auto second) {
        if (pair > 0) return;
        const bool ends = first.valid = second.valid = Bins::at_zero(point, pair);
        const ValueOf<T> low = hermitian_part(x[0], Source::load(thread, first));
        const ValueOf<T> high = hermitian_part(x[1], Source::load(thread, second));
        if (!ends) return;  // ?: would choose between addresses, and so keep x out of registers
        x[0] = low;
        x[1] = high;
      });
    }
  }

  template <class T>
  static STOCKADE_INLINE void change(const T& thread, const Point& point, ValueOf<T> (&x)[size]) {
    STOCKADE_UNROLL
    for (int pair = 0; pair < Bins::pairs; ++pair) {
      ValueOf<T>& a = x[2 * pair];
      ValueOf<T>& b = x[2 * pair + 1];
      if (Bins::one_axis && Bins::past_middle(point, pair) == 0) b = a;
      if (Bins::one_axis && Bins::at_zero(point, pair)) a.im = b.im = RealOf<T>{};
      pre_process_pair(Bins::root(thread, point, pair), a, b);
    }
  }

  template <class T>
  static STOCKADE_INLINE void write(const T& thread, const Point& point, ValueOf<T> (&x)[size]) {
    Bins::template each_pair<Sink>(thread, point, [&](int pair, auto first, auto second) {
      second.valid = Bins::past_middle(point, pair) < 0 && !Bins::at_zero(point, pair);
      Sink::store(thread, first, x[2 * pair]);
      Sink::store(thread, second, x[2 * pair + 1]);
    });
  }
};

}  // namespace stockade::kernels
