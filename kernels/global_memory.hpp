// Global memory as a source and sink: where an element is, then how it is stored.
#pragma once

#include "kernels/element.hpp"
#include "kernels/kernel.hpp"

namespace stockade::kernels {

struct Input {
  static STOCKADE_INLINE const Side& of(const Arguments& arguments) { return arguments.load; }
};

struct Output {
  static STOCKADE_INLINE const Side& of(const Arguments& arguments) { return arguments.store; }
};

// Unsigned division is the shorter one, and no index is negative.
STOCKADE_INLINE int quotient(int a, int b) {
  return static_cast<int>(static_cast<unsigned>(a) / static_cast<unsigned>(b));
}

STOCKADE_INLINE Int64 quotient(Int64 a, Int64 b) { return a / b; }

// Lines are numbered through all batch axes; each cluster takes `ClusterLines` of them and each
// of its blocks `Lines`. A `Stride` other than 0 is that of the first axis, known in advance.
template <class End, int Rank, int BatchRank, int Stride, int Lines, int ClusterLines>
struct Strided {
  template <class T>
  static STOCKADE_INLINE const Side& side(const T& thread) {
    return End::of(thread.arguments);
  }

  template <class T>
  static STOCKADE_INLINE Element<IndexOf<T>> line(const T& thread, const Point& point) {
    using Index = IndexOf<T>;
    const Side& memory = side(thread);
    const int line = point.coordinate[line_axis];
    const int in_cluster = thread.block * Lines + line;
    const Index first = static_cast<Index>(thread.cluster) * ClusterLines;
    // Spare lines load the last one again, which keeps branches away from the loads.
    const Index last =
        T::Kernel::blocks > 1 ? first + ClusterLines - 1 : static_cast<Index>(memory.lines) - 1;
    const bool spare = Lines * T::Kernel::blocks > (T::Kernel::blocks > 1 ? ClusterLines : 1) &&
                       first + in_cluster > last;
    Index rest = spare ? last : first + in_cluster;
    Index offset = 0;
    Index index = 0;
    STOCKADE_UNROLL
    for (int axis = 0; axis < BatchRank; ++axis) {
      const BatchAxis& batch = memory.batch[axis];
      const auto length = static_cast<Index>(batch.length);
      const Index outer = axis + 1 < BatchRank ? quotient(rest, length) : 0;
      offset += (rest - outer * length) * static_cast<Index>(batch.stride);
      index += (rest - outer * length) * static_cast<Index>(batch.weight);
      rest = outer;
    }
    return {offset, index, index, 0, line, true, spare};
  }

  template <class T>
  static STOCKADE_INLINE Element<IndexOf<T>> element(const T& thread, Element<IndexOf<T>> line,
                                                     const Point& point) {
    using Index = IndexOf<T>;
    const Side& memory = side(thread);
    STOCKADE_UNROLL
    for (int axis = Rank - 1; axis >= 0; --axis) {
      const bool known = axis == 0 && Stride != 0;
      const Index stride = known ? Stride : static_cast<Index>(memory.axis_stride[axis]);
      line.offset += point.coordinate[axis] * stride;
    }
    line.position = point.coordinate[0];
    line.index += line.position * static_cast<Index>(memory.axis_weight);
    return line;
  }
};

// Joins `Address`, the stored type `Scalar` and one of the formats below. It scales on the way.
template <class Address, class Scalar, class Format>
struct Global : Address {
  template <class T>
  static STOCKADE_INLINE ValueOf<T> load(const T& thread, const Element<IndexOf<T>>& element) {
    using Real = RealOf<T>;
    const Side& memory = Address::side(thread);
    Complex<Scalar> stored{};
    if (element.valid && !(Format::observable && element.spare)) {
      stored = Format::template load<Scalar>(memory, element.offset);
    }
    return {static_cast<Real>(stored.re),
            static_cast<Real>(stored.im) * static_cast<Real>(memory.imaginary_scale)};
  }

  template <class T>
  static STOCKADE_INLINE void store(const T& thread, const Element<IndexOf<T>>& element,
                                    ValueOf<T> value) {
    using Real = RealOf<T>;
    const Side& memory = Address::side(thread);
    const Complex<Scalar> stored{
        static_cast<Scalar>(value.re * static_cast<Real>(memory.real_scale)),
        static_cast<Scalar>(value.im * static_cast<Real>(memory.imaginary_scale))};
    if (element.valid && !element.spare) Format::store(memory, element.offset, stored);
  }
};

// Both parts in one aligned access.
struct Interleaved {
  static constexpr bool observable = false;

  template <class Scalar, class Index>
  static STOCKADE_INLINE Complex<Scalar> load(const Side& memory, Index offset) {
    return *reinterpret_cast<Complex<Scalar>*>(reinterpret_cast<Scalar*>(memory.data) + offset);
  }

  template <class Scalar, class Index>
  static STOCKADE_INLINE void store(const Side& memory, Index offset, Complex<Scalar> value) {
    *reinterpret_cast<Complex<Scalar>*>(reinterpret_cast<Scalar*>(memory.data) + offset) = value;
  }
};

// One access for each part: planar data, and pairs that are not adjacent or not aligned.
struct Planar {
  static constexpr bool observable = false;

  template <class Scalar, class Index>
  static STOCKADE_INLINE Complex<Scalar> load(const Side& memory, Index offset) {
    return {reinterpret_cast<Scalar*>(memory.data)[offset],
            reinterpret_cast<Scalar*>(memory.imaginary)[offset]};
  }

  template <class Scalar, class Index>
  static STOCKADE_INLINE void store(const Side& memory, Index offset, Complex<Scalar> value) {
    reinterpret_cast<Scalar*>(memory.data)[offset] = value.re;
    reinterpret_cast<Scalar*>(memory.imaginary)[offset] = value.im;
  }
};

struct RealPart {
  static constexpr bool observable = false;

  template <class Scalar, class Index>
  static STOCKADE_INLINE Complex<Scalar> load(const Side& memory, Index offset) {
    return {reinterpret_cast<Scalar*>(memory.data)[offset], {}};
  }

  template <class Scalar, class Index>
  static STOCKADE_INLINE void store(const Side& memory, Index offset, Complex<Scalar> value) {
    reinterpret_cast<Scalar*>(memory.data)[offset] = value.re;
  }
};

}  // namespace stockade::kernels
