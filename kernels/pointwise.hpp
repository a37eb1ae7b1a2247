// Work on single elements of a line that is folded into rows and spread over devices. Element
// (a, b) is number a + width * b of the line. A rule gives an element's new value.
#pragma once

#include "kernels/chirp.hpp"
#include "kernels/kernel.hpp"

namespace stockade::kernels {

// In Arguments::store, batch[0] and batch[1] describe this device's a and b, with the first index
// as the weight. whole_stride is the width, whole_length the length n of the transform, and the
// sign of imaginary_scale its direction. Arguments::load is the other factor of a product.
template <class T>
struct FoldedElement {
  const Arguments& arguments;
  Int64 a;
  Int64 b;
  Int64 offset;

  STOCKADE_INLINE Int64 length() const { return arguments.store.whole_length; }
  STOCKADE_INLINE Int64 number() const { return a + arguments.store.whole_stride * b; }

  // The user's buffers may hold the data, and those are aligned only to a scalar.
  STOCKADE_INLINE RealOf<T>* scalars(const Side& side) const {
    return reinterpret_cast<RealOf<T>*>(side.data) + offset;
  }
  STOCKADE_INLINE ValueOf<T> in(const Side& side) const {
    return {scalars(side)[0], scalars(side)[1]};
  }
  STOCKADE_INLINE ValueOf<T> value() const { return in(arguments.store); }

  STOCKADE_INLINE ValueOf<T> root(Int64 exponent) const {
    const Int64 low = Int64{1} << arguments.root_bits;
    const ValueOf<T> w = table_entry<T>(arguments.roots, exponent & (low - 1)) *
                         table_entry<T>(arguments.roots, low + (exponent >> arguments.root_bits));
    return arguments.store.imaginary_scale < 0 ? conj(w) : w;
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

// What Bluestein convolves with: the conjugate chirp for |j| < n, wrapped around the padded line,
// whose length is load.whole_length.
struct ChirpFilterRule {
  template <class T>
  static STOCKADE_INLINE ValueOf<T> apply(const FoldedElement<T>& x) {
    const Int64 j =
        x.number() < x.length() ? x.number() : x.arguments.load.whole_length - x.number();
    return j < x.length() ? conj(x.chirp(j)) : ValueOf<T>{0, 0};
  }
};

struct ProductRule {
  template <class T>
  static STOCKADE_INLINE ValueOf<T> apply(const FoldedElement<T>& x) {
    return x.value() * x.in(x.arguments.load);
  }
};

// One element for each thread.
template <class Rule>
struct Pointwise {
  template <class Kernel>
  static STOCKADE_INLINE void run(Cluster<Kernel>& cluster) {
    cluster.each([](const Thread<Kernel>& thread) {
      const Side& side = thread.arguments.store;
      const Int64 item = thread.cluster * Kernel::threads + thread.id;
      if (item >= side.lines) return;
      const Int64 a = item % side.batch[0].length;
      const Int64 b = item / side.batch[0].length;
      const FoldedElement<Thread<Kernel>> element{
          thread.arguments, side.batch[0].weight + a, side.batch[1].weight + b,
          a * side.batch[0].stride + b * side.batch[1].stride};
      const auto result = Rule::apply(element);
      element.scalars(side)[0] = result.re;
      element.scalars(side)[1] = result.im;
    });
  }
};

}  // namespace stockade::kernels
