// Work on single elements of a line that is folded into rows and spread over devices. Element
// (a, b) is number a + width * b of the line. A rule gives an element's new value.
#pragma once

#include "kernels/chirp_table.hpp"
#include "kernels/kernel.hpp"

namespace stockade::kernels {

template <class T>
struct FoldedElement {
  const PointwiseArguments& arguments;
  Int64 a;
  Int64 b;
  Int64 offset;

  STOCKADE_INLINE Int64 length() const { return arguments.length; }
  STOCKADE_INLINE Int64 number() const { return a + arguments.width * b; }

  // The user's buffers may hold the data, and those are aligned only to a scalar.
  STOCKADE_INLINE RealOf<T>* scalars(Byte* array) const {
    return reinterpret_cast<RealOf<T>*>(array) + offset;
  }
  STOCKADE_INLINE ValueOf<T> in(Byte* array) const {
    return {scalars(array)[0], scalars(array)[1]};
  }
  STOCKADE_INLINE ValueOf<T> value() const { return in(arguments.data); }

  STOCKADE_INLINE ValueOf<T> root(Int64 exponent) const {
    const ValueOf<T> w = root_power<T>(arguments.roots, exponent);
    return arguments.imaginary_sign < 0 ? conj(w) : w;
  }

  // w^(j^2), where the table's roots have order 2n.
  STOCKADE_INLINE ValueOf<T> chirp(Int64 j) const {
    return root(WriteChirp<RealOf<T>>::square(j, 2 * length()));
  }
};

struct TwiddleRule {
  template <class T>
  static STOCKADE_INLINE ValueOf<T> apply(const FoldedElement<T>& x) {
    return x.value() * x.root(x.a * x.b);
  }
};

// Zeros wherever no input has arrived: past the end, and in the imaginary parts of reals.
template <bool Real>
struct PadRule {
  template <class T>
  static STOCKADE_INLINE ValueOf<T> apply(const FoldedElement<T>& x) {
    if (x.number() >= x.length()) return {0, 0};
    return {x.value().re, Real ? 0 : x.value().im};
  }
};

// The real part of an inverse transform is the same if each bin also stands for its mirror image.
struct PadHermitianRule {
  template <class T>
  static STOCKADE_INLINE ValueOf<T> apply(const FoldedElement<T>& x) {
    if (2 * x.number() > x.length()) return {0, 0};
    if (x.number() == 0 || 2 * x.number() == x.length()) return {x.value().re, 0};
    return x.value() + x.value();
  }
};

struct ChirpRule {
  template <class T>
  static STOCKADE_INLINE ValueOf<T> apply(const FoldedElement<T>& x) {
    return x.number() < x.length() ? x.value() * x.chirp(x.number()) : x.value();
  }
};

// What Bluestein convolves with: the conjugate chirp for |j| < n, wrapped around the padded line.
struct ChirpFilterRule {
  template <class T>
  static STOCKADE_INLINE ValueOf<T> apply(const FoldedElement<T>& x) {
    const Int64 j = x.number() < x.length() ? x.number() : x.arguments.padded - x.number();
    return j < x.length() ? conj(x.chirp(j)) : ValueOf<T>{0, 0};
  }
};

struct ProductRule {
  template <class T>
  static STOCKADE_INLINE ValueOf<T> apply(const FoldedElement<T>& x) {
    return x.value() * x.in(x.arguments.factors);
  }
};

// One element for each thread.
template <class Rule>
struct ApplyRule {
  template <class Kernel>
  static STOCKADE_INLINE void run(Cluster<Kernel>& cluster) {
    cluster.each([](const Thread<Kernel>& thread) {
      const IndexRange& columns = thread.arguments.columns;
      const IndexRange& rows = thread.arguments.rows;
      const Int64 item = thread.cluster * Kernel::threads + thread.id;
      const Int64 a = item % columns.count;
      const Int64 b = item / columns.count;
      if (b >= rows.count) return;
      const FoldedElement<Thread<Kernel>> element{thread.arguments, columns.first + a,
                                                  rows.first + b,
                                                  a * columns.stride + b * rows.stride};
      const auto result = Rule::apply(element);
      element.scalars(thread.arguments.data)[0] = result.re;
      element.scalars(thread.arguments.data)[1] = result.im;
    });
  }
};

template <class Real, class Rule>
using PointwiseKernel =
    KernelWith<PointwiseArguments, Real, Int64, pointwise_threads, 1, 0, ApplyRule<Rule>>;

}  // namespace stockade::kernels
