// Global memory as a source and sink: where an element is, then how it is stored.
#pragma once

#include "kernels/bfloat16.hpp"
#include "kernels/element.hpp"
#include "kernels/kernel.hpp"
#include "kernels/twins.hpp"

namespace stockade::kernels {

struct Input {
  static STOCKADE_INLINE const EndArguments& of(const PassArguments& arguments) {
    return arguments.load;
  }
};

struct Output {
  static STOCKADE_INLINE const EndArguments& of(const PassArguments& arguments) {
    return arguments.store;
  }
};

// Unsigned division is the shorter one, and no index is negative.
STOCKADE_INLINE int quotient(int a, int b) {
  return static_cast<int>(static_cast<unsigned>(a) / static_cast<unsigned>(b));
}

STOCKADE_INLINE Int64 quotient(Int64 a, Int64 b) { return a / b; }

// Lines are numbered through all batch axes, and shared out as `Share` says. A `Stride` other
// than 0 is that of the first axis, known in advance.
template <class End, int Rank, int BatchRank, int Stride, class Share>
struct Strided {
  using Shares = Share;

  template <class T>
  static STOCKADE_INLINE const EndArguments& end(const T& thread) {
    return End::of(thread.arguments);
  }

  template <class T>
  static STOCKADE_INLINE Element<IndexOf<T>> line(const T& thread, const Point& point) {
    using Index = IndexOf<T>;
    const EndArguments& memory = end(thread);
    const int in_cluster = Share::in_cluster(thread, point);
    // Spare lines load a real one again, which keeps branches away from the loads.
    bool spare = Share::is_spare(thread, in_cluster);
    Index rest = static_cast<Index>(thread.cluster) * Share::advance +
                 Share::in_order(spare ? 0 : in_cluster);
    if (Share::may_overrun(thread) && rest >= static_cast<Index>(memory.lines)) {
      spare = true;
      rest = static_cast<Index>(memory.lines) - 1;
    }
    Index offset = 0;
    Index index = 0;
    STOCKADE_UNROLL
    for (int axis = 0; axis < BatchRank; ++axis) {
      const BatchAxis& batch =
          axis < near_batch_rank ? memory.batch[axis] : memory.far_batch[axis - near_batch_rank];
      const auto length = static_cast<Index>(batch.length);
      const Index outer = axis + 1 < BatchRank ? quotient(rest, length) : 0;
      const Index along = rest - outer * length;
      offset += row_of_line(along, axis == 0 ? Share::twins : 0) * static_cast<Index>(batch.stride);
      index += along * static_cast<Index>(batch.weight);
      rest = outer;
    }
    return {offset + distance(thread, {}, point), 0, 0, index, point, true, spare};
  }

  template <class T>
  static STOCKADE_INLINE Element<IndexOf<T>> element(const T& thread, Element<IndexOf<T>> line,
                                                     const Point& point) {
    (Rank == 1 && Stride != 0 ? line.offset : line.base) += distance(thread, line.point, point);
    line.point = point;
    line.index = line.origin + line.position() * static_cast<IndexOf<T>>(end(thread).axis_weight);
    return line;
  }

  template <class T>
  static STOCKADE_INLINE IndexOf<T> distance(const T& thread, const Point& from, const Point& to) {
    IndexOf<T> scalars = 0;
    STOCKADE_UNROLL
    for (int axis = 0; axis < Rank; ++axis) {
      const Int64 stride = axis == 0 && Stride != 0 ? Stride : end(thread).axis_stride[axis];
      scalars += (to.coordinate[axis] - from.coordinate[axis]) * static_cast<IndexOf<T>>(stride);
    }
    return scalars;
  }
};

template <class Scalar, class Index>
STOCKADE_INLINE Scalar* address(Byte* array, const Element<Index>& element) {
  return reinterpret_cast<Scalar*>(array) + element.base + element.offset;
}

// Joins `Address`, the stored type `Scalar` and one of the accesses below. It scales on the way,
// unless it is an image, whose moves do.
template <class Address, class Scalar, class Access>
struct Global : Address, PlainSink {
  static constexpr bool repeatable = Access::repeatable;
  static constexpr bool calls_back = !repeatable;

  template <class T>
  static STOCKADE_INLINE ValueOf<T> load(const T& thread, Element<IndexOf<T>> element) {
    return Loader<Global>::decode(thread, Loader<Global>::fetch(thread, element));
  }

  template <class T>
  static STOCKADE_INLINE void store(const T& thread, Element<IndexOf<T>> element,
                                    ValueOf<T> value) {
    using Real = RealOf<T>;
    const EndArguments& memory = Address::end(thread);
    element.valid = element.valid & !element.spare & owns(thread, element);
    if constexpr (!has_lanes<Real>) {
      value = scaled_parts(value, static_cast<Real>(memory.real_scale),
                           static_cast<Real>(memory.imaginary_scale));
    }
    Access::store(memory, element,
                  Complex<Scalar>{converted<Scalar>(value.re), converted<Scalar>(value.im)});
  }

 private:
  // Overlapping tiles leave each sector to the one that advances over its first value.
  template <class T>
  static STOCKADE_INLINE bool owns(const T& thread, const Element<IndexOf<T>>& element) {
    using Share = typename Address::Shares;
    if constexpr (Share::overlap == 0) {
      return true;
    } else {
      const auto byte =
          reinterpret_cast<Int64>(address<Scalar>(Address::end(thread).data, element));
      const int in_sector =
          static_cast<unsigned>(byte) / sizeof(Complex<Scalar>) % (Share::overlap + 1);
      const int first = Share::column(element.point) - in_sector;
      return (first >= (thread.cluster == 0 ? -Share::overlap : 0)) &
             (first < Share::columns - Share::overlap);
    }
  }
};

template <class Address, class Scalar, class Access>
struct Loader<Global<Address, Scalar, Access>> {
  template <class Value>
  using Fetched = Complex<Scalar>;

  template <class T>
  static STOCKADE_INLINE Complex<Scalar> fetch(const T& thread, Element<IndexOf<T>> element) {
    if (!Access::repeatable && element.spare) element.valid = false;
    return Access::template load<Scalar>(Address::end(thread), element);
  }

  template <class T>
  static STOCKADE_INLINE ValueOf<T> decode(const T& thread, Complex<Scalar> stored) {
    using Real = RealOf<T>;
    const ValueOf<T> value{converted<Real>(stored.re), converted<Real>(stored.im)};
    if constexpr (has_lanes<Real>) return value;
    return scaled_parts(value, 1,
                        static_cast<NumberOf<Real>>(Address::end(thread).imaginary_scale));
  }
};

// Both parts in one aligned access.
template <Caching caching = Caching::normal>
struct Interleaved {
  static constexpr bool repeatable = true;

  template <class Scalar, class Index>
  static STOCKADE_INLINE Complex<Scalar> load(const EndArguments& memory,
                                              const Element<Index>& element) {
    return load_if<caching>(element.valid, pair<Scalar>(memory, element));
  }

  template <class Scalar, class Index>
  static STOCKADE_INLINE void store(const EndArguments& memory, const Element<Index>& element,
                                    Complex<Scalar> value) {
    store_if<caching>(element.valid, pair<Scalar>(memory, element), value);
  }

  template <class Scalar, class Index>
  static STOCKADE_INLINE Complex<Scalar>* pair(const EndArguments& memory,
                                               const Element<Index>& element) {
    return reinterpret_cast<Complex<Scalar>*>(address<Scalar>(memory.data, element));
  }
};

// One access for each part: planar data, and pairs that are not adjacent or not aligned.
template <Caching caching = Caching::normal>
struct Planar {
  static constexpr bool repeatable = true;

  template <class Scalar, class Index>
  static STOCKADE_INLINE Complex<Scalar> load(const EndArguments& memory,
                                              const Element<Index>& element) {
    return {load_if<caching>(element.valid, address<Scalar>(memory.data, element)),
            load_if<caching>(element.valid, address<Scalar>(memory.imaginary, element))};
  }

  template <class Scalar, class Index>
  static STOCKADE_INLINE void store(const EndArguments& memory, const Element<Index>& element,
                                    Complex<Scalar> value) {
    store_if<caching>(element.valid, address<Scalar>(memory.data, element), value.re);
    store_if<caching>(element.valid, address<Scalar>(memory.imaginary, element), value.im);
  }
};

template <Caching caching = Caching::normal>
struct RealPart {
  static constexpr bool repeatable = true;

  template <class Scalar, class Index>
  static STOCKADE_INLINE Complex<Scalar> load(const EndArguments& memory,
                                              const Element<Index>& element) {
    return {load_if<caching>(element.valid, address<Scalar>(memory.data, element)), Scalar{}};
  }

  template <class Scalar, class Index>
  static STOCKADE_INLINE void store(const EndArguments& memory, const Element<Index>& element,
                                    Complex<Scalar> value) {
    store_if<caching>(element.valid, address<Scalar>(memory.data, element), value.re);
  }
};

}  // namespace stockade::kernels
