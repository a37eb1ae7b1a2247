// A stage on a CPU, as a step of its own.
#pragma once

#include "kernels/global_memory.hpp"
#include "kernels/lanes/lookahead.hpp"
#include "kernels/lanes/shuffles.hpp"
#include "kernels/lanes/streamed.hpp"
#include "kernels/methods/stockham.hpp"
#include "kernels/shared_memory.hpp"

namespace stockade::kernels {

// In place of a table of twiddles.
struct Untwiddled {};

// How a stage reaches the values of its item: through any source or sink, one item at a time.
template <class Leg, class T>
struct OneItem {
  using Real = RealOf<T>;
  static constexpr int count = 1;

  const T& thread;
  Point points[1];

  template <class Source>
  [[nodiscard]] Complex<Real> read(int r) const {
    return Source::load(thread, element<Source>(r));
  }

  template <class Sink>
  void write(int r, Complex<Real> x) const {
    Sink::store(thread, element<Sink>(r), Sink::prepare(thread, element<Sink>(r), x));
  }

  template <class Table, int Settled>
  [[nodiscard]] Complex<Real> twiddle(int r) const {
    return Table::template entry<TableRead::first>(
        thread, r - 1, divided<Settled>(points[0].coordinate[Leg::axis]));
  }

  template <class End>
  [[nodiscard]] auto element(int r) const {
    return End::element(thread, End::line(thread, points[0]), Leg::moved(points[0], r));
  }
};

// The same for a single line, which has an item for each lane. Its ends must be plain.
template <class Vector, class Items, class Leg, class T>
struct ItemsInLanes {
  using Real = Vector;
  using Number = NumberOf<Vector>;
  static constexpr int count = lanes_of<Vector>;
  static constexpr bool evenly_spaced = Items::fastest_extent % count == 0;

  const T& thread;
  Point points[count];

  template <class Source>
  [[nodiscard]] Complex<Real> read(int r) const {
    Complex<Number>* places[count];
    const bool adjacent = find<Source>(r, places);
    const Complex<Real> x = gather<Vector>(places, adjacent);
    if constexpr (Source::is_shared) return x;
    return {x.re, x.im * static_cast<Number>(thread.arguments.load.imaginary_scale)};
  }

  template <class Sink>
  void write(int r, Complex<Real> x) const {
    Complex<Number>* places[count];
    const bool adjacent = find<Sink>(r, places);
    const EndArguments& memory = thread.arguments.store;
    scatter(places, adjacent,
            Sink::is_shared ? x
                            : scaled_parts(x, static_cast<Number>(memory.real_scale),
                                           static_cast<Number>(memory.imaginary_scale)));
  }

  template <class Table, int Settled>
  [[nodiscard]] Complex<Real> twiddle(int r) const {
    const int step = Items::point(1).coordinate[Leg::axis];
    const Complex<Number>* places[count];
    STOCKADE_UNROLL
    for (int i = 0; i < count; ++i) {
      const int j = evenly_spaced ? points[0].coordinate[Leg::axis] + i * step
                                  : points[i].coordinate[Leg::axis];
      places[i] = reinterpret_cast<const Complex<Number>*>(thread.arguments.twiddles) +
                  Table::row_start(r - 1) + divided<Settled>(j);
    }
    return gather<Vector>(places, evenly_spaced && Settled == 1 && step == 1);
  }

  // Returns whether the places are adjacent.
  template <class End>
  bool find(int r, Complex<Number>* (&places)[count]) const {
    Complex<Number>* start = thread.slots;
    if constexpr (!End::is_shared)
      start = Interleaved<>::pair<Number>(End::end(thread), End::line(thread, {}));
    start += distance<End>(Leg::moved({}, r));
    const Int64 step = distance<End>(Items::point(1));
    STOCKADE_UNROLL
    for (int i = 0; i < count; ++i)
      places[i] = evenly_spaced ? start + distance<End>(points[0]) + i * step
                                : start + distance<End>(points[i]);
    return evenly_spaced && step == 1;
  }

  template <class End>
  [[nodiscard]] Int64 distance(const Point& point) const {
    if constexpr (End::is_shared) {
      return point.slot;
    } else {
      return End::distance(thread, {}, point) >> 1;
    }
  }
};

template <class End, class Number>
constexpr bool is_plain = __is_same(End, Shared);

template <class Address, class Number>
constexpr bool is_plain<Global<Address, Number, Interleaved<>>, Number> = true;

// The twiddles `Before` the butterfly are those of Dit, and those `After` it those of Dif.
template <class Items, class Leg, class Source, class Before, int Settled, class After, class Sink>
struct CpuStage {
  template <class Kernel>
  static void run(Cluster<Kernel>& cluster) {
    using T = Thread<Kernel>;
    using Real = typename Kernel::Real;
    if constexpr (!has_lanes<Real> && Items::count > 1 && is_plain<Source, Real> &&
                  is_plain<Sink, Real>) {
      cluster.each([](const T& thread) {
        sweep<ItemsInLanes<typename VectorOf<Real>::Type, Items, Leg, T>>(thread);
      });
    } else {
      cluster.each([](const T& thread) { sweep<OneItem<Leg, T>>(thread); });
    }
  }

 private:
  template <class Reach, class T>
  static void sweep(const T& thread) {
    using Value = Complex<typename Reach::Real>;
    for (int first = 0; first < Items::count; first += Reach::count) {
      if constexpr (has_lanes<RealOf<T>>) Lookahead::before(thread.slots).advance(Leg::extent);
      Reach items{thread, {}};
      STOCKADE_UNROLL
      for (int i = 0; i < Reach::count; ++i) {
        // Spare lanes repeat the last item.
        const bool exists = Items::count % Reach::count == 0 || first + i < Items::count;
        items.points[i] = Items::point(exists ? first + i : Items::count - 1);
      }
      streamed_butterfly<Leg::extent, typename Reach::Real>(
          [&](int r) {
            return twiddled<Before, Settled>(items, items.template read<Source>(r), r);
          },
          [&](int r, Value x) { items.template write<Sink>(r, twiddled<After, 1>(items, x, r)); });
    }
  }

  template <class Table, int Divisor, class Reach, class Value>
  static Value twiddled(const Reach& items, Value x, int r) {
    if constexpr (!__is_same(Table, Untwiddled)) {
      if (r > 0) return x * items.template twiddle<Table, Divisor>(r);
    }
    return x;
  }
};

}  // namespace stockade::kernels
