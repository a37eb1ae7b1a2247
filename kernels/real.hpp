// A real transform of even length 2M from a complex one of length M, on z[j] = x[2j] + i x[2j+1].
// Bins k and M - k depend on each other alone: with a = Z[k], b = Z[M - k] and w = exp(-pi i / M),
//   S = a + conj(b),  D = i w^k (a - conj(b)),  X[k] = (S - D) / 2,  X[M - k] = conj(S + D) / 2.
// On further axes the partner of a bin is at the negated position.
#pragma once

#include "kernels/kernel.hpp"

namespace stockade::kernels {

// `Offset` finds w^k among the twiddles; N1 and N2 are the lengths of the tile's other axes.
template <int M, int N1, int N2, int Offset>
struct Mirror {
  static constexpr int half_length = M;
  static constexpr bool one_axis = N1 * N2 == 1;

  static STOCKADE_INLINE Point partner(Point point) {
    int(&at)[line_axis + 1] = point.coordinate;
    at[0] = M - at[0];
    at[1] = at[1] == 0 ? 0 : N1 - at[1];
    at[2] = at[2] == 0 ? 0 : N2 - at[2];
    return point;
  }

  // Replaces (a, b) by (S, D).
  template <class T>
  static STOCKADE_INLINE void combine(const T& thread, int k, ValueOf<T> (&x)[2]) {
    const ValueOf<T> w = table_entry<T>(thread.arguments.twiddles, Offset + k);
    const ValueOf<T> difference = times_minus_i(w * (conj(x[1]) - x[0]));
    x[0] = x[0] + conj(x[1]);
    x[1] = difference;
  }
};

template <class Source, class T, class Line>
STOCKADE_INLINE ValueOf<T> load_at(const T& thread, const Line& line, const Point& point) {
  return Source::load(thread, Source::element(thread, line, point));
}

// Stores x[0] at `point` and, if `both`, x[1] at its partner.
template <class Bins, class Sink, class T>
STOCKADE_INLINE void store_pair(const T& thread, const Point& point, const ValueOf<T> (&x)[2],
                                bool both) {
  const auto line = Sink::line(thread, point);
  Sink::store(thread, Sink::element(thread, line, point), x[0]);
  if (both) Sink::store(thread, Sink::element(thread, line, Bins::partner(point)), x[1]);
}

// After the complex transform of a real-to-complex one; sweeps k = 0 .. M / 2. It leaves the
// factor 1/2 to the scale of the store.
template <class Bins, class Source, class Sink>
struct RealPostProcess {
  static constexpr int size = 2;

  template <class T>
  static STOCKADE_INLINE void read(const T& thread, const Point& point, ValueOf<T> (&x)[2]) {
    const auto line = Source::line(thread, point);
    Point partner = Bins::partner(point);
    if (point.coordinate[0] == 0) partner.coordinate[0] = 0;  // Z has period M
    x[0] = load_at<Source>(thread, line, point);
    x[1] = load_at<Source>(thread, line, partner);
  }

  template <class T>
  static STOCKADE_INLINE void write(const T& thread, const Point& point, ValueOf<T> (&x)[2]) {
    const int k = point.coordinate[0];
    Bins::combine(thread, k, x);
    store_pair<Bins, Sink>(thread, point, {x[0] - x[1], conj(x[0] + x[1])},
                           2 * k != Bins::half_length);
  }
};

// The reverse, on conjugated bins: Z[k] = S + D and Z[M - k] = conj(S - D).
template <class Bins, class Source, class Sink>
struct RealPreProcess {
  static constexpr int size = 2;

  template <class T>
  static STOCKADE_INLINE void read(const T& thread, const Point& point, ValueOf<T> (&x)[2]) {
    const int k = point.coordinate[0];
    const auto line = Source::line(thread, point);
    Point partner = Bins::partner(point);
    auto second = Source::element(thread, line, partner);
    second.valid = second.valid && !is_own_partner(k);
    x[0] = load_at<Source>(thread, line, point);
    x[1] = Source::load(thread, second);
    if constexpr (!Bins::one_axis) {
      if (k != 0) return;
      // Ignoring the imaginary parts of bins 0 and M after the other axes are inverted is the
      // same as keeping their Hermitian parts now.
      Point opposite = point;
      opposite.coordinate[0] = Bins::half_length;
      partner.coordinate[0] = 0;
      x[0] = (x[0] + conj(load_at<Source>(thread, line, partner))) * RealOf<T>(0.5);
      x[1] = (x[1] + conj(load_at<Source>(thread, line, opposite))) * RealOf<T>(0.5);
    }
  }

  template <class T>
  static STOCKADE_INLINE void write(const T& thread, const Point& point, ValueOf<T> (&x)[2]) {
    const int k = point.coordinate[0];
    if (is_own_partner(k)) x[1] = x[0];
    if (Bins::one_axis && k == 0) x[0].im = x[1].im = 0;
    Bins::combine(thread, k, x);
    store_pair<Bins, Sink>(thread, point, {x[0] + x[1], conj(x[0] - x[1])},
                           k != 0 && 2 * k != Bins::half_length);
  }

  static STOCKADE_INLINE bool is_own_partner(int k) {
    return Bins::one_axis && 2 * k == Bins::half_length;
  }
};

}  // namespace stockade::kernels
