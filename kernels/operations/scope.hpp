// An operation is work fused into a load or a store. Most wrap a source or sink and are one
// themselves; see element.hpp. Their scope tells an element's index in the transform they serve.
#pragma once

#include "kernels/global_memory.hpp"

namespace stockade::kernels {

// Compiled kernels know these in advance, and built-in kernels read them from their script.
struct UsualScope {
  template <class T>
  static STOCKADE_INLINE bool doubles_all(const T& /*thread*/) {
    return false;
  }

  template <class T>
  static STOCKADE_INLINE bool allows_real_ends(const T& /*thread*/) {
    return true;
  }
};

// A transform of length N along the tile's first axis.
template <int N>
struct InTile : UsualScope {
  static STOCKADE_INLINE int half(int /*position*/) { return 0; }

  template <class T, class Index>
  static STOCKADE_INLINE int index(const T& /*thread*/, const Element<Index>& element) {
    return element.position();
  }

  template <class T>
  static STOCKADE_INLINE int length(const T& /*thread*/) {
    return N;
  }

  template <class T, class Index>
  static STOCKADE_INLINE bool holds_mirror(const T& /*thread*/, const Element<Index>& /*element*/) {
    return true;
  }

  template <class T>
  static STOCKADE_INLINE int stride(const T& /*thread*/) {
    return 0;
  }
};

// The same, where the tile keeps only the bins with k mod F = 0 .. F / 2.
template <int N, int F, class End>
struct InHalfTile : InTile<N> {
  // Each bin also stands for one that is not kept.
  template <class T>
  static STOCKADE_INLINE bool doubles_all(const T& /*thread*/) {
    return true;
  }

  template <class T, class Index>
  static STOCKADE_INLINE bool holds_mirror(const T& /*thread*/, const Element<Index>& element) {
    return element.template position_modulo<F>() == 0;
  }

  template <class T>
  static STOCKADE_INLINE IndexOf<T> stride(const T& thread) {
    return static_cast<IndexOf<T>>(End::of(thread.arguments).axis_stride[0]);
  }
};

// A longer transform, of which the kernel is the first or last pass.
// `Positions`, if not 0, is the length of the tile's axis, the top digit of the index.
template <class End, int Positions = 0>
struct Whole : UsualScope {
  // Whether a position is surely before the middle (-1) or past it (1), which is mostly known at
  // compile time.
  static STOCKADE_INLINE int half(int position) {
    return Positions == 0                  ? 0
           : 2 * position > Positions      ? 1
           : 2 * position + 2 <= Positions ? -1
                                           : 0;
  }

  template <class T, class Index>
  static STOCKADE_INLINE Index index(const T& /*thread*/, const Element<Index>& element) {
    return element.index;
  }

  template <class T>
  static STOCKADE_INLINE IndexOf<T> length(const T& thread) {
    return static_cast<IndexOf<T>>(End::of(thread.arguments).whole_length);
  }

  // Whether the pass meets bin n - k as well as bin k. It covers k mod f = 0 .. f / 2, where f is
  // the real factor of n.
  template <class T, class Index>
  static STOCKADE_INLINE bool holds_mirror(const T& thread, const Element<Index>& element) {
    const auto factor = static_cast<Index>(End::of(thread.arguments).real_factor);
    const Index residue = element.origin - quotient(element.origin, factor) * factor;
    return (residue == 0) | (2 * residue == factor);
  }

  template <class T>
  static STOCKADE_INLINE IndexOf<T> stride(const T& thread) {
    return static_cast<IndexOf<T>>(End::of(thread.arguments).whole_stride);
  }
};

}  // namespace stockade::kernels
