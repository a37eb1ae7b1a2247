// The stages of a self-sorting FFT. Each transforms one digit of the tile. It writes the slots
// that it read, so one barrier between stages is enough; the last stage counts its items in the
// order of the output, which undoes the digit reversal for free.
#pragma once

#include "kernels/butterfly.hpp"
#include "kernels/element.hpp"
#include "kernels/kernel.hpp"
#include "kernels/twiddle_shape.hpp"

namespace stockade::kernels {

// The body of a sweep: reads the values along digit `Leg`, applies `Arithmetic`, writes them.
template <class Leg, class Source, class Arithmetic, class Sink>
struct Stage {
  static constexpr int size = Leg::extent;
  static constexpr bool reads_first = !Source::is_shared;
  static constexpr bool repeatable = Source::is_shared ? !Sink::is_shared : Source::repeatable;

  template <class Value>
  struct Item {
    typename Loader<Source>::template Fetched<Value> fetched[size];
    Value x[size];
  };

  template <class Value>
  static STOCKADE_INLINE auto* fetched(Item<Value>& item) {
    return item.fetched;
  }

  template <class T>
  static STOCKADE_INLINE void read(const T& thread, const Point& point, Item<ValueOf<T>>& item) {
    const auto line = Source::line(thread, point);
    if (skips<Source>(line)) return clear(item.fetched);
    STOCKADE_UNROLL
    for (int r = 0; r < size; ++r) {
      item.fetched[r] =
          Loader<Source>::fetch(thread, Source::element(thread, line, Leg::moved(point, r)));
    }
  }

  template <class T>
  static STOCKADE_INLINE void decode(const T& thread, Item<ValueOf<T>>& item) {
    STOCKADE_UNROLL
    for (int r = 0; r < size; ++r) item.x[r] = Loader<Source>::decode(thread, item.fetched[r]);
  }

  template <class T>
  static STOCKADE_INLINE void change(const T& thread, const Point& point, Item<ValueOf<T>>& item) {
    decode(thread, item);
    Arithmetic::template apply<Leg>(thread, point, item.x);
    const auto line = Sink::line(thread, point);
    STOCKADE_UNROLL
    for (int r = 0; r < size; ++r) {
      item.x[r] =
          Sink::prepare(thread, Sink::element(thread, line, Leg::moved(point, r)), item.x[r]);
    }
  }

  template <class T>
  static STOCKADE_INLINE void write(const T& thread, const Point& point, Item<ValueOf<T>>& item) {
    const auto line = Sink::line(thread, point);
    if (skips<Sink>(line)) return;
    STOCKADE_UNROLL
    for (int r = 0; r < size; ++r) {
      Sink::store(thread, Sink::element(thread, line, Leg::moved(point, r)), item.x[r]);
    }
  }
};

// Multiplies x[r] by w^(r j), where w is the root of order R * Span and j < Span. The rows of its
// TwiddleShape start at `Offset` in the table of twiddles.
template <int Offset, int Span, int Split>
struct Twiddles {
  template <int R>
  static constexpr int rows = TwiddleShape{R, Split}.rows();

  static STOCKADE_INLINE int row_start(int row) { return Offset + row * Span; }

  template <TableRead reading, class T>
  static STOCKADE_INLINE ValueOf<T> entry(const T& thread, int row, int j) {
    return table_entry<T, reading>(thread.arguments.twiddles, j, row_start(row));
  }

  // `row(i)` is entry j of row i. With a `radix` under R, the values past it are left undefined.
  template <class Value, int R, class Row>
  static STOCKADE_INLINE void multiply(Value (&x)[R], Row row, int radix = R) {
    constexpr TwiddleShape shape{R, Split};
    Value low[Split];
    STOCKADE_UNROLL
    for (int b = 1; b < Split; ++b) {
      low[b] = row(shape.row(b));
      x[b] = x[b] * low[b];
    }
    STOCKADE_UNROLL
    for (int a = 1; a < Split; ++a) {
      if (a * Split >= R || a * Split >= radix) break;
      const Value high = row(shape.row(a * Split));
      STOCKADE_UNROLL
      for (int b = 0; b < Split; ++b) {
        const int r = a * Split + b;
        if (r < R) x[r] = x[r] * (b == 0 ? high : high * low[b]);
      }
    }
  }

  template <TableRead reading = TableRead::first, class T, int R>
  static STOCKADE_INLINE void apply(int j, ValueOf<T> (&x)[R], const T& thread) {
    multiply(x, [&](int row) { return entry<reading>(thread, row, j); });
  }
};

// The last stage of an axis has no twiddles; on a digit of extent 1 it only moves data.
struct Butterfly {
  template <class Leg, class T>
  static STOCKADE_INLINE void apply(const T& /*thread*/, const Point& /*point*/,
                                    ValueOf<T> (&x)[Leg::extent]) {
    butterfly(x);
  }
};

// Decimation in frequency: from natural order towards reversed digits.
template <class Table>
struct Dif {
  template <class Leg, class T>
  static STOCKADE_INLINE void apply(const T& thread, const Point& point,
                                    ValueOf<T> (&x)[Leg::extent]) {
    butterfly(x);
    Table::apply(point.coordinate[Leg::axis], x, thread);
  }
};

// A Dif stage that reads its twiddles along with its values. Read after the butterfly, each twiddle
// would wait in turn behind the loads of other blocks.
template <class Leg, class Source, class Table, class Sink>
struct EagerDif : Stage<Leg, Source, Dif<Table>, Sink> {
  using Values = Stage<Leg, Source, Dif<Table>, Sink>;
  static constexpr bool reads_first = true;
  static constexpr int rows = Table::template rows<Leg::extent>;

  template <class Value>
  struct Item : Values::template Item<Value> {
    Value twiddles[rows];
  };

  template <class T>
  static STOCKADE_INLINE void read(const T& thread, const Point& point, Item<ValueOf<T>>& item) {
    Values::read(thread, point, item);
    STOCKADE_UNROLL
    for (int row = 0; row < rows; ++row) {
      item.twiddles[row] =
          Table::template entry<TableRead::again>(thread, row, point.coordinate[Leg::axis]);
    }
  }

  template <class T>
  static STOCKADE_INLINE void change(const T& thread, const Point& /*point*/,
                                     Item<ValueOf<T>>& item) {
    Values::decode(thread, item);
    butterfly(item.x);
    Table::multiply(item.x, [&](int row) { return item.twiddles[row]; });
  }
};

// Decimation in time, the transpose of Dif: from reversed digits back to natural order. A Dif
// stage has already applied the twiddles for the position modulo `Settled`.
template <class Table, int Settled>
struct Dit {
  template <class Leg, class T>
  static STOCKADE_INLINE void apply(const T& thread, const Point& point,
                                    ValueOf<T> (&x)[Leg::extent]) {
    const int j = divided<Settled>(point.coordinate[Leg::axis]);
    Table::template apply<TableRead::again>(j, x, thread);
    butterfly(x);
  }
};

}  // namespace stockade::kernels
