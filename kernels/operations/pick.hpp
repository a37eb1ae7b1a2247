// A real-to-real transform is a DFT whose ends pick their reals from memory in another order.
#pragma once

#include "kernels/global_memory.hpp"
#include "kernels/r2r_shape.hpp"
#include "kernels/shared_memory.hpp"

namespace stockade::kernels {

// What a compiled kernel knows of such an end. N is 0 for a DFT of several passes, and `Stride` is
// 0 unless it is known.
template <class End, int N, int Stride, Picking picking, bool... Flags>
struct KnownPick {
  static STOCKADE_INLINE constexpr PickRule known() { return {picking, Flags..., N == 0}; }

  template <class T>
  static STOCKADE_INLINE PickRule rule(const T& /*thread*/) {
    return known();
  }

  template <class T>
  static STOCKADE_INLINE auto length(const T& thread) {
    if constexpr (N == 0) {
      return End::of(thread.arguments).r2r_length;
    } else {
      return N;
    }
  }

  template <class T>
  static STOCKADE_INLINE IndexOf<T> stride(const T& thread) {
    return Stride != 0 ? Stride : static_cast<IndexOf<T>>(End::of(thread.arguments).r2r_stride);
  }
};

// Which of the n reals one part of a value is.
template <class Index>
struct Pick {
  Index index;
  bool negated;
  bool exists;
};

// A quarter wave is known at the odd points below 2n. It is even about 0 and odd about 2n.
template <class Index>
STOCKADE_INLINE Pick<Index> on_quarter_wave(Index n, Index point) {
  point -= point >= 8 * n ? 8 * n : 0;
  const bool late = point > 4 * n;
  point -= late ? 4 * n : 0;
  const bool reflected = point > 2 * n;
  return {(reflected ? 4 * n - point : point) >> 1, late != reflected, true};
}

// Sample m of a real signal.
template <class Index>
STOCKADE_INLINE Pick<Index> pick_sample(Picking picking, Index n, Index m) {
  switch (picking) {
    case Picking::shuffled: return {2 * m < n ? 2 * m : 2 * (n - m) - 1, false, true};
    case Picking::even_extension: return {m < n ? m : 2 * (n - 1) - m, false, true};
    case Picking::odd_extension:
      return {m <= n ? m - 1 : 2 * n + 1 - m, m > n, static_cast<bool>((m != 0) & (m != n + 1))};
    default: return on_quarter_wave(n, n * (n & 7) + 8 * m);
  }
}

// One part of bin k, or of a zipped value. Only a load takes the middle bin's real twice.
template <class Index>
STOCKADE_INLINE Pick<Index> pick_part(Picking picking, Index n, Index k, bool imaginary,
                                      bool loads) {
  switch (picking) {
    case Picking::halfcomplex:
      return {imaginary ? n - k : k, false, !imaginary || ((k > 0) & (loads || 2 * k < n))};
    case Picking::real_parts: return {k, false, !imaginary};
    case Picking::imaginary_parts: return {k - 1, false, imaginary && ((k > 0) & (k <= n))};
    case Picking::zipped: return {imaginary ? n - 1 - 2 * k : 2 * k, false, true};
    default: {
      const Index periods = ((imaginary ? 1 : 7) + 64 - (n & 7) * (k & 7)) & 7;
      const Pick<Index> pick = on_quarter_wave(n, k + n * periods);
      return {pick.index, pick.negated, !imaginary || k > 0};
    }
  }
}

// `Inner` accesses single reals. The elements that it is given lie where the DFT would have them.
template <class Form, class Inner>
struct Picked : Inner {
  template <class T, class Index>
  static STOCKADE_INLINE ValueOf<T> load(const T& thread, const Element<Index>& element) {
    return {load_part(thread, element, false), load_part(thread, element, true)};
  }

  template <class T, class Index>
  static STOCKADE_INLINE void store(const T& thread, const Element<Index>& element,
                                    ValueOf<T> value) {
    store_part(thread, element, false, value.re);
    store_part(thread, element, true, value.im);
  }

 private:
  template <class Index>
  struct Part {
    Element<Index> element;
    bool negated;
    bool weighted;
  };

  template <class T, class Index>
  static STOCKADE_INLINE Part<Index> find(const T& thread, Element<Index> element, bool imaginary,
                                          bool loads) {
    const PickRule rule = Form::rule(thread);
    const auto n = Form::length(thread);
    using Wide = decltype(n + 0);
    const Picking picking = rule.picking;
    const Wide index = rule.whole ? element.index : element.position();
    const Wide origin = rule.whole ? element.origin : 0;
    Wide place = index;  // of the element, in strides
    Pick<Wide> pick{};
    if (picking < Picking::halfcomplex) {
      // A pair is two neighbours along the tile's axis.
      const Wide step = rule.whole ? static_cast<Wide>(Inner::end(thread).axis_weight) : 1;
      if (rule.paired) place = 2 * index - origin;
      pick = pick_sample(picking, n, place + (imaginary ? step : 0));
      pick.exists = pick.exists && (rule.paired || !imaginary);
    } else if (picking == Picking::zipped) {
      if (rule.paired) place = 2 * index;
      pick = pick_part(picking, n, index, imaginary, loads);
    } else {
      // Hermitian has moved a bin past the middle to its mirror.
      const Wide period = picking == Picking::real_parts        ? 2 * (n - 1)
                          : picking == Picking::imaginary_parts ? 2 * (n + 1)
                                                                : n;
      if (!rule.paired && 2 * index > period) place = period - index;
      pick = pick_part(picking, n, place, imaginary, loads);
    }
    const bool two_edges = picking == Picking::even_extension || picking == Picking::real_parts;
    const bool at_edge = (pick.index == 0) | (two_edges && pick.index == n - 1);
    const bool flipped =
        (rule.alternating && (pick.index & 1) != 0) != (rule.conjugated && imaginary);
    const Wide target = rule.reversed ? n - 1 - pick.index : pick.index;
    element.base += static_cast<Index>(target - place) * Form::stride(thread);
    element.valid = element.valid & pick.exists;
    return {element, pick.negated != flipped, rule.weighted && at_edge};
  }

  template <class T, class Index>
  static STOCKADE_INLINE RealOf<T> load_part(const T& thread, const Element<Index>& element,
                                             bool imaginary) {
    const PickRule rule = Form::rule(thread);
    if (imaginary && rule.picking < Picking::halfcomplex && !rule.paired) return RealOf<T>{};
    const Part<Index> part = find(thread, element, imaginary, true);
    RealOf<T> x = Inner::load(thread, part.element).re;
    if (part.weighted) x *= NumberOf<RealOf<T>>(1.4142135623730950488);
    return part.negated ? -x : x;
  }

  template <class T, class Index>
  static STOCKADE_INLINE void store_part(const T& thread, const Element<Index>& element,
                                         bool imaginary, RealOf<T> x) {
    const PickRule rule = Form::rule(thread);
    const bool real_only = rule.picking == Picking::real_parts ||
                           (rule.picking < Picking::halfcomplex && !rule.paired);
    if (imaginary ? real_only : rule.picking == Picking::imaginary_parts) return;
    const Part<Index> part = find(thread, element, imaginary, false);
    if (part.weighted) x *= NumberOf<RealOf<T>>(0.70710678118654752440);
    Inner::store(thread, part.element, ValueOf<T>{part.negated ? -x : x, RealOf<T>{}});
  }
};

// The same for shuffled pairs and zipped values, done in shared memory so that a copy can take the
// pairs of global memory in order. The reals of such a pair belong to positions q and M - 1 - q,
// whose digits are complements: their slots add up to `Last` in a line that starts at slot 0.
template <class Form, class Slots, int Last, int LineStride>
struct PickedInTile : Shared {
  template <class T>
  static STOCKADE_INLINE ValueOf<T> load(const T& thread, const Element<int>& element) {
    const Parts at = parts(element);
    return with_signs(ValueOf<T>{thread.read_real(at.first), thread.read_real(at.second)});
  }

  template <class T>
  static STOCKADE_INLINE void store(const T& thread, const Element<int>& element,
                                    ValueOf<T> value) {
    const Parts at = parts(element);
    value = with_signs(value);
    thread.write_real(at.first, value.re);
    thread.write_real(at.second, value.im);
  }

 private:
  // Numbers of reals in shared memory.
  struct Parts {
    int first;
    int second;
  };

  static STOCKADE_INLINE Parts parts(const Element<int>& element) {
    constexpr PickRule rule = Form::known();
    const int line = element.point.coordinate[line_axis] * LineStride;
    const int p = element.position();
    const int first = rule.picking == Picking::zipped
                          ? 2 * element.offset + (rule.reversed ? 1 : 0)
                          : 2 * (line + Slots::slot({0, {p >> 1}})) + (p & 1);
    return {first, 4 * line + 2 * Last + 1 - first};
  }

  // No rule is both conjugated and reversed, so both signs are those of the second real.
  template <class Value>
  static STOCKADE_INLINE Value with_signs(Value pair) {
    constexpr PickRule rule = Form::known();
    return rule.alternating != rule.conjugated ? conj(pair) : pair;
  }
};

}  // namespace stockade::kernels
