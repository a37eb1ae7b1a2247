// The two ends of Bluestein's convolution.
#pragma once

#include "kernels/operations/scope.hpp"

namespace stockade::kernels {

// Multiplies by the chirp, and pads or cuts the line to the chirp's length.
// The store also takes the conjugate, which completes the inverse transform before it.
template <class Scope, class Inner>
struct Chirped : Inner {
  template <class T, class Index>
  static STOCKADE_INLINE ValueOf<T> load(const T& thread, const Element<Index>& element) {
    const Element<Index> inside = cut(thread, element);
    const ValueOf<T> product = Inner::load(thread, inside) * chirp(thread, inside);
    return inside.valid ? product : ValueOf<T>{};
  }

  template <class T, class Index>
  static STOCKADE_INLINE ValueOf<T> prepare(const T& thread, const Element<Index>& element,
                                            ValueOf<T> value) {
    const Element<Index> inside = cut(thread, element);
    return Inner::prepare(thread, inside, conj(value) * chirp(thread, inside));
  }

  template <class T, class Index>
  static STOCKADE_INLINE void store(const T& thread, const Element<Index>& element,
                                    ValueOf<T> value) {
    Inner::store(thread, cut(thread, element), value);
  }

 private:
  template <class T, class Index>
  static STOCKADE_INLINE Element<Index> cut(const T& thread, Element<Index> element) {
    element.valid = element.valid & (Scope::index(thread, element) < Scope::length(thread));
    return element;
  }

  template <class T, class Index>
  static STOCKADE_INLINE ValueOf<T> chirp(const T& thread, const Element<Index>& element) {
    return element.valid ? table_entry<T>(thread.arguments.chirp, Scope::index(thread, element))
                         : ValueOf<T>{};
  }
};

}  // namespace stockade::kernels
