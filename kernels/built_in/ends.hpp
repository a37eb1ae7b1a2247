// Global memory for a built-in kernel: the usual operations and accesses, chosen at run time.
#pragma once

#include "kernels/built_in/script.hpp"
#include "kernels/callbacks.hpp"
#include "kernels/operations/chirp.hpp"
#include "kernels/operations/hermitian.hpp"

namespace stockade::kernels {

STOCKADE_INLINE int quotient(int x, Divisor divisor) {
  const unsigned long long twice = 2U * x;
  return static_cast<int>(twice * divisor.reciprocal >> 32);
}

STOCKADE_INLINE const ScriptEnd& end_in(const Script& script, Input /*end*/) { return script.load; }
STOCKADE_INLINE const ScriptEnd& end_in(const Script& script, Output /*end*/) {
  return script.store;
}

// Strided, with any number of axes, of batch axes and of lines to a block.
template <class End>
struct AnyLines : Strided<End, max_tile_rank, 0, 0, LineShares<1, 1, 1, 0>> {
  template <class T>
  static STOCKADE_INLINE Element<Int64> line(const T& thread, const Point& point) {
    const EndArguments& memory = End::of(thread.arguments);
    const Int64 number =
        thread.cluster * thread.arguments.script.lines + point.coordinate[line_axis];
    Element<Int64> line{
        AnyLines::distance(thread, {}, point), 0, 0, 0, point, true, number >= memory.lines};
    Int64 rest = line.spare ? memory.lines - 1 : number;
    const int last = end_in(thread.arguments.script, End{}).batch_rank - 1;
    STOCKADE_KEEP_LOOP
    for (int axis = 0; axis <= last; ++axis) {
      const BatchAxis& batch = memory.batch[axis];
      const Int64 outer = axis == last ? 0
                          : memory.lines >> 31 != 0
                              ? rest / batch.length
                              : quotient(static_cast<int>(rest), static_cast<int>(batch.length));
      line.base += (rest - outer * batch.length) * batch.stride;
      line.origin += (rest - outer * batch.length) * batch.weight;
      rest = outer;
    }
    return line;
  }
};

// The access that the script names, to numbers of type `Scalar`.
template <class End, class Scalar, bool Callbacks>
struct AnyAccess {
  // Branches would make each load wait for the one before, so all memory is read as planar.
  template <class T>
  static STOCKADE_INLINE ValueOf<T> load(const T& thread, Element<Int64> element) {
    const AccessKind kind = end_in(thread.arguments.script, End{}).access;
    if constexpr (Callbacks) {
      if (kind == AccessKind::complex_callback) return By<ComplexCallback>::load(thread, element);
      if (kind == AccessKind::real_callback) return By<RealCallback<false>>::load(thread, element);
      if (kind == AccessKind::pair_callback) return By<RealCallback<true>>::load(thread, element);
    }
    const EndArguments& memory = End::of(thread.arguments);
    const bool has_imaginary = element.valid & (kind != AccessKind::real_part);
    return Loader<By<Planar<>>>::decode(
        thread,
        {load_if<Origin::memory>(element.valid, address<Scalar>(memory.data, element)),
         load_if<Origin::memory>(has_imaginary, address<Scalar>(memory.imaginary, element))});
  }

  template <class T>
  static STOCKADE_INLINE void store(const T& thread, const Element<Int64>& element,
                                    ValueOf<T> value) {
    const AccessKind kind = end_in(thread.arguments.script, End{}).access;
    if (kind == AccessKind::interleaved) return By<Interleaved<>>::store(thread, element, value);
    if (kind == AccessKind::real_part) return By<RealPart<>>::store(thread, element, value);
    if constexpr (Callbacks) {
      if (kind == AccessKind::complex_callback)
        return By<ComplexCallback>::store(thread, element, value);
      if (kind == AccessKind::real_callback)
        return By<RealCallback<false>>::store(thread, element, value);
      if (kind == AccessKind::pair_callback)
        return By<RealCallback<true>>::store(thread, element, value);
    }
    By<Planar<>>::store(thread, element, value);
  }

 private:
  template <class Access>
  using By = Global<AnyLines<End>, Scalar, Access>;
};

template <class End, class Scalar, bool Callbacks>
struct AnyMemory : AnyLines<End>, AnyAccess<End, Scalar, Callbacks>, PlainSink {
  static constexpr bool repeatable = !Callbacks;
};

// The scope that member `kind` of the end's script names. One of no kind changes no value.
template <class End, ScopeKind ScriptEnd::*kind>
struct AnyScope {
  static STOCKADE_INLINE int half(int /*position*/) { return 0; }

  template <class T>
  static STOCKADE_INLINE bool is(const T& thread, ScopeKind wanted) {
    return end_in(thread.arguments.script, End{}).*kind == wanted;
  }

  template <class T>
  static STOCKADE_INLINE bool is_active(const T& thread) {
    return !is(thread, ScopeKind::none);
  }

  template <class T>
  static STOCKADE_INLINE bool doubles_all(const T& thread) {
    return is(thread, ScopeKind::in_half_tile);
  }

  template <class T>
  static STOCKADE_INLINE bool allows_real_ends(const T& thread) {
    return end_in(thread.arguments.script, End{}).real_ends;
  }

  template <class T>
  static STOCKADE_INLINE Int64 index(const T& thread, const Element<Int64>& element) {
    return is(thread, ScopeKind::whole) ? element.index : element.position();
  }

  template <class T>
  static STOCKADE_INLINE Int64 length(const T& thread) {
    const ScriptEnd& end = end_in(thread.arguments.script, End{});
    if (is(thread, ScopeKind::whole)) return Whole<End>::length(thread);
    return !is_active(thread)         ? Int64{1} << 32
           : kind == &ScriptEnd::fold ? end.fold_length
                                      : end.chirp_length;
  }

  template <class T>
  static STOCKADE_INLINE bool holds_mirror(const T& thread, const Element<Int64>& element) {
    if (is(thread, ScopeKind::whole)) {
      return End::of(thread.arguments).real_factor == 1 ||
             Whole<End>::holds_mirror(thread, element);
    }
    if (!doubles_all(thread)) return is_active(thread);
    return element.position() % end_in(thread.arguments.script, End{}).fold_factor == 0;
  }

  template <class T>
  static STOCKADE_INLINE Int64 stride(const T& thread) {
    const EndArguments& memory = End::of(thread.arguments);
    return is(thread, ScopeKind::whole) ? memory.whole_stride
           : doubles_all(thread)        ? memory.axis_stride[0]
                                        : 0;
  }
};

// The twiddle between two passes for a position of a line; see Twiddled.
template <class T>
STOCKADE_INLINE ValueOf<T> pass_twiddle(const T& thread, int line, int position) {
  const ScriptTwiddle& twiddle = thread.arguments.script.twiddle;
  const int factors = twiddle.first_slot + line * twiddle.pitch;
  const int a = quotient(position, twiddle.by_split);
  return thread.read(factors + position - a * twiddle.split) *
         thread.read(factors + twiddle.split + a);
}

template <class Inner>
struct AnyTwiddled : Inner {
  template <class T>
  static STOCKADE_INLINE ValueOf<T> prepare(const T& thread, const Element<Int64>& element,
                                            ValueOf<T> value) {
    if (thread.arguments.script.twiddle.factors > 0 && element.valid) {
      value = value * pass_twiddle(thread, element.point.coordinate[line_axis], element.position());
    }
    return Inner::prepare(thread, element, value);
  }
};

template <class End, class Real>
using PlainEnd = AnyTwiddled<Global<AnyLines<End>, Real, Interleaved<>>>;

// Every operation that wraps an end, from the tile outwards.
template <class End, class Scalar, bool Callbacks>
using AnyEnd = Chirped<AnyScope<End, &ScriptEnd::chirp>,
                       Hermitian<AnyScope<End, &ScriptEnd::fold>, true,
                                 AnyTwiddled<AnyMemory<End, Scalar, Callbacks>>>>;

}  // namespace stockade::kernels
