// Work fused into a load or a store. Each policy wraps a source or sink and is one itself.
#pragma once

#include "kernels/global_memory.hpp"
#include "kernels/kernel.hpp"

namespace stockade::kernels {

// The transform that a policy belongs to: one of length N along the tile's first axis...
template <int N>
struct InTile {
  static constexpr bool doubles_all = false;

  static STOCKADE_INLINE int half(int /*position*/) { return 0; }

  template <class Index>
  static STOCKADE_INLINE int index(const Element<Index>& element) {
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

// ... the same, where the tile keeps only the bins with k mod F = 0 .. F / 2 ...
template <int N, int F, class End>
struct InHalfTile : InTile<N> {
  static constexpr bool doubles_all = true;  // as no later pass stands in for the other bins

  template <class T, class Index>
  static STOCKADE_INLINE bool holds_mirror(const T& /*thread*/, const Element<Index>& element) {
    return element.template position_modulo<F>() == 0;
  }

  template <class T>
  static STOCKADE_INLINE IndexOf<T> stride(const T& thread) {
    return static_cast<IndexOf<T>>(End::of(thread.arguments).axis_stride[0]);
  }
};

// ... or a longer one, of which the kernel is the first or last pass.
// `Positions`, if not 0, is the length of the tile's axis, the top digit of the index.
template <class End, int Positions = 0>
struct Whole {
  static constexpr bool doubles_all = false;

  // Whether a position is surely before the middle (-1) or past it (1), which is mostly known at
  // compile time.
  static STOCKADE_INLINE int half(int position) {
    return Positions == 0                  ? 0
           : 2 * position > Positions      ? 1
           : 2 * position + 2 <= Positions ? -1
                                           : 0;
  }

  template <class Index>
  static STOCKADE_INLINE Index index(const Element<Index>& element) {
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

// Memory holds bins 0 .. n / 2 of a real signal, whose bin n - k is the conjugate of bin k.
// Where the kernel meets both, it loads bin k doubled and the other as zero: the real part of the
// result is the same, and nothing is loaded twice. `RealEnds`: bins 0 and n / 2 are real.
template <class Scope, bool RealEnds, class Inner>
struct Hermitian : Inner {
  template <class T, class Index>
  static STOCKADE_INLINE ValueOf<T> load(const T& thread, const Element<Index>& element) {
    const ValueOf<T> value = folded(thread, element, Inner::load(thread, stored(thread, element)));
    const bool end = is_end(thread, element);
    const bool doubled = (Scope::doubles_all || Scope::holds_mirror(thread, element)) & !end;
    return value * RealOf<T>(doubled ? 2 : 1);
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
    return 2 * Scope::index(element) - Scope::length(thread);
  }

  template <class T, class Index>
  static STOCKADE_INLINE bool is_end(const T& thread, const Element<Index>& element) {
    const bool at_start = element.position() == 0;
    const bool at_zero = Scope::index(element) == 0;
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
    return {value.re, RealEnds && is_end(thread, element) ? 0 : im};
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

// The two ends of Bluestein's convolution: multiply by the chirp, and pad or cut to its length.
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
    element.valid = element.valid & (Scope::index(element) < Scope::length(thread));
    return element;
  }

  template <class T, class Index>
  static STOCKADE_INLINE ValueOf<T> chirp(const T& thread, const Element<Index>& element) {
    return element.valid ? table_entry<T>(thread.arguments.chirp, Scope::index(element))
                         : ValueOf<T>{};
  }
};

// The twiddle between two passes: position k of the line that starts at index c gets w^(k c).
// That is w^(b c) w^(a Split c) for k = a Split + b. Each line keeps those few factors in shared
// memory, `Pitch` slots from slot `First` on, because looking one up scatters a warp's loads.
// The lines of a `Group` start at the same index.
template <int First, int Pitch, int Split, int Group, class Inner>
struct Twiddled : Inner {
  template <class T, class Index>
  static STOCKADE_INLINE ValueOf<T> prepare(const T& thread, const Element<Index>& element,
                                            ValueOf<T> value) {
    const int factors = First + divided<Group>(element.point.coordinate[line_axis]) * Pitch;
    const int a = element.valid ? element.template position_over<Split>() : 0;
    const int b = element.template position_modulo<Split>();
    const ValueOf<T> w = thread.read(factors + b) * thread.read(factors + Split + a);
    return Inner::prepare(thread, element, value * w);
  }

  // The body of the sweep that makes the factors, over their numbers and the lines.
  struct Factors : Holds<2> {
    static constexpr bool repeatable = true;

    template <class T>
    static STOCKADE_INLINE void read(const T& thread, const Point& point, ValueOf<T> (&x)[2]) {
      const int number = point.coordinate[0];
      const int k = number < Split ? number : (number - Split) * Split;
      const auto exponent = Inner::line(thread, point).origin * k;
      const int bits = thread.arguments.root_bits;
      x[0] = table_entry<T>(thread.arguments.roots, exponent & ((1 << bits) - 1));
      x[1] = table_entry<T>(thread.arguments.roots, (exponent >> bits) + (1 << bits));
    }

    template <class T>
    static STOCKADE_INLINE void change(const T& /*thread*/, const Point& /*point*/,
                                       ValueOf<T> (&x)[2]) {
      x[0] = x[0] * x[1];
    }

    template <class T>
    static STOCKADE_INLINE void write(const T& thread, const Point& point, ValueOf<T> (&x)[2]) {
      thread.write(
          First + divided<Group>(point.coordinate[line_axis]) * Pitch + point.coordinate[0], x[0]);
    }
  };
};

}  // namespace stockade::kernels
