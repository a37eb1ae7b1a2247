// The symmetry of a real signal's spectrum.
#pragma once

#include "kernels/operations/scope.hpp"

namespace stockade::kernels {

// Memory holds bins 0 .. n / 2 of a real signal, whose bin n - k is the conjugate of bin k.
// Where the kernel meets both, it loads bin k doubled and the other as zero: the real part of the
// result is the same, and nothing is loaded twice. `RealEnds`: bins 0 and n / 2 are real.
template <class Scope, bool RealEnds, class Inner>
struct Hermitian : Inner {
  template <class T, class Index>
  static STOCKADE_INLINE ValueOf<T> load(const T& thread, const Element<Index>& element) {
    const ValueOf<T> value = folded(thread, element, Inner::load(thread, stored(thread, element)));
    const bool end = is_end(thread, element);
    const bool doubled =
        (Scope::doubles_all(thread) || Scope::holds_mirror(thread, element)) & !end;
    return value * NumberOf<RealOf<T>>(doubled ? 2 : 1);
  }

  template <class T, class Index>
  static STOCKADE_INLINE ValueOf<T> prepare(const T& thread, const Element<Index>& element,
                                            ValueOf<T> value) {
    return Inner::prepare(thread, stored(thread, element), folded(thread, element, value));
  }

  template <class T, class Index>
  static STOCKADE_INLINE void store(const T& thread, const Element<Index>& element,
                                    ValueOf<T> value) {
    Inner::store(thread, stored(thread, element), value);
  }

 private:
  // How far bin k lies past its mirror, n - k.
  template <class T, class Index>
  static STOCKADE_INLINE auto excess(const T& thread, const Element<Index>& element) {
    return 2 * Scope::index(thread, element) - Scope::length(thread);
  }

  template <class T, class Index>
  static STOCKADE_INLINE bool is_end(const T& thread, const Element<Index>& element) {
    const bool at_start = element.position() == 0;
    const bool at_zero = Scope::index(thread, element) == 0;
    const bool near_middle = Scope::half(element.position()) == 0;
    const bool at_middle = excess(thread, element) == 0;
    return (at_start & at_zero) | (near_middle & at_middle);
  }

  template <class T, class Index>
  static STOCKADE_INLINE bool is_past(const T& thread, const Element<Index>& element) {
    const int half = Scope::half(element.position());
    return half == 0 ? excess(thread, element) > 0 : half > 0;
  }

  template <class T, class Index>
  static STOCKADE_INLINE ValueOf<T> folded(const T& thread, const Element<Index>& element,
                                           ValueOf<T> value) {
    const RealOf<T> im = is_past(thread, element) ? -value.im : value.im;
    return {value.re, RealEnds && Scope::allows_real_ends(thread) && is_end(thread, element)
                          ? RealOf<T>{}
                          : im};
  }

  template <class T, class Index>
  static STOCKADE_INLINE Element<Index> stored(const T& thread, Element<Index> element) {
    const bool past = is_past(thread, element);
    const bool twice = Scope::holds_mirror(thread, element);
    element.base -= (past ? excess(thread, element) : 0) * Scope::stride(thread);
    element.valid = element.valid & !(past & twice);
    return element;
  }
};

}  // namespace stockade::kernels
