// The twiddles between a DFT and the reals that its ends pick.
#pragma once

#include "kernels/global_memory.hpp"
#include "kernels/r2r_shape.hpp"

namespace stockade::kernels {

// What a compiled kernel knows of them. N is the length of the real-to-real transform, or 0.
template <class End, Turn Known, int N>
struct KnownTurn {
  template <class T>
  static STOCKADE_INLINE Turn turn(const T& /*thread*/) {
    return Known;
  }

  template <class T>
  static STOCKADE_INLINE IndexOf<T> length(const T& thread) {
    return N != 0 ? N : static_cast<IndexOf<T>>(End::of(thread.arguments).r2r_length);
  }
};

template <class Form, class Inner>
struct Rotated : Inner {
  template <class T, class Index>
  static STOCKADE_INLINE ValueOf<T> load(const T& thread, const Element<Index>& element) {
    return rotated(thread, element, Inner::load(thread, element));
  }

  template <class T, class Index>
  static STOCKADE_INLINE ValueOf<T> prepare(const T& thread, const Element<Index>& element,
                                            ValueOf<T> value) {
    return Inner::prepare(thread, element, rotated(thread, element, value));
  }

 private:
  template <class T, class Index>
  static STOCKADE_INLINE ValueOf<T> rotated(const T& thread, const Element<Index>& element,
                                            ValueOf<T> value) {
    const Turn turn = Form::turn(thread);
    if (turn == Turn::none) return value;
    if (turn == Turn::one_plus_i) return {value.re - value.im, value.re + value.im};
    // Hermitian has turned a bin past the middle into its mirror.
    const IndexOf<T> n = Form::length(thread);
    const IndexOf<T> index = turn == Turn::by_factors ? element.index : element.position();
    const IndexOf<T> k = !element.valid ? 0 : 2 * index > n ? n - index : index;
    const RootTable& table = thread.arguments.rotation;
    return value *
           (turn == Turn::by_factors ? root_power<T>(table, k) : table_entry<T>(table.entries, k));
  }
};

}  // namespace stockade::kernels
