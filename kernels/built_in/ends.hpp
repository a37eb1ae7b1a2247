// Global memory for a built-in kernel: the usual operations and accesses, told at run time.
#pragma once

#include "kernels/built_in/script.hpp"
#include "kernels/callbacks.hpp"
#include "kernels/operations/chirp.hpp"
#include "kernels/operations/cut.hpp"
#include "kernels/operations/hermitian.hpp"
#include "kernels/operations/measure.hpp"
#include "kernels/operations/pick.hpp"
#include "kernels/operations/rotation.hpp"

namespace stockade::kernels {

STOCKADE_INLINE int quotient(int x, Divisor divisor) {
  const Unsigned64 twice = 2U * x;
  return static_cast<int>(twice * divisor.reciprocal >> 32);
}

// Leaves the quotient in `x`.
STOCKADE_INLINE Unsigned64 take_remainder(Unsigned64& x, const WideDivisor& divisor) {
  const Unsigned64 least = high_product(x, divisor.reciprocal);
  const Unsigned64 rest = x - least * divisor.value;
  x = rest < divisor.value ? least : least + 1;
  return rest < divisor.value ? rest : rest - divisor.value;
}

STOCKADE_INLINE ScriptItem item_in(Int64 word) {
  const auto low = static_cast<unsigned>(word);
  const auto high = static_cast<unsigned>(word >> 32);
  return {static_cast<int>(low & 0xffff), static_cast<int>(low >> 16),
          static_cast<int>(high & 0xffff), static_cast<int>(high >> 16)};
}

STOCKADE_INLINE const ScriptEnd& end_in(const Script& script, Input /*end*/) { return script.load; }
STOCKADE_INLINE const ScriptEnd& end_in(const Script& script, Output /*end*/) {
  return script.store;
}

// Where the first line of a tile lies at one end, and how many of its lines exist.
struct Corner {
  Int64 offset;
  Int64 origin;  // see Element
  int lines;
};

template <class End, class T>
STOCKADE_INLINE Corner corner_of(const T& thread) {
  const Script& script = thread.arguments.script;
  Corner corner{0, 0, script.lines};
  Unsigned64 rest = thread.cluster;
  const EndArguments& memory = End::of(thread.arguments);
  const auto advance = [&](const BatchAxis& batch, Unsigned64 boxes) {
    corner.offset += static_cast<Int64>(boxes) * batch.stride;
    corner.origin += static_cast<Int64>(boxes) * batch.weight;
  };
  const Unsigned64 first = script.batch_rank > 1 ? take_remainder(rest, script.boxes[0]) : rest;
  if (first + 1 == script.boxes[0].value) corner.lines = script.last_lines;
  advance(memory.batch[0], first);
  if (script.batch_rank == 1) return corner;
  STOCKADE_KEEP_LOOP
  for (int axis = 1; axis < near_batch_rank && rest != 0; ++axis)
    advance(memory.batch[axis], take_remainder(rest, script.boxes[axis]));
  STOCKADE_KEEP_LOOP
  for (const FarAxis* far = memory.far_batch; rest != 0; ++far)
    advance(*far, take_remainder(rest, {static_cast<Unsigned64>(far->length), far->reciprocal}));
  return corner;
}

template <class End, class T>
STOCKADE_INLINE Int64 origin_of(const T& thread, const Corner& corner, int line) {
  return corner.origin +
         static_cast<unsigned>(line) * end_in(thread.arguments.script, End{}).line_weight;
}

template <class End, class Scalar, class Access>
using ScriptGlobal = Global<Strided<End, 1, 0, 0, LineShares<1, 1, 1, 0, 0>>, Scalar, Access>;

// The access that the script names, to numbers of type `Scalar`.
template <class End, class Scalar, bool Callbacks>
struct AnyAccess : PlainSink {
  // Branches would make each load wait for the one before, so all memory is read as planar.
  template <class T>
  static STOCKADE_INLINE ValueOf<T> load(const T& thread, Element<Int64> element) {
    const AccessKind kind = end_in(thread.arguments.script, End{}).access;
    if constexpr (Callbacks) {
      if (kind == AccessKind::complex_callback) return By<ComplexCallback<>>::load(thread, element);
      if (kind == AccessKind::real_callback) return By<RealCallback<false>>::load(thread, element);
      if (kind == AccessKind::pair_callback) return By<RealCallback<true>>::load(thread, element);
    }
    const EndArguments& memory = End::of(thread.arguments);
    const bool has_imaginary = element.valid & (kind != AccessKind::real_part);
    return Loader<By<Planar<>>>::decode(
        thread,
        {load_if<Caching::normal>(element.valid, address<Scalar>(memory.data, element)),
         load_if<Caching::normal>(has_imaginary, address<Scalar>(memory.imaginary, element))});
  }

  template <class T>
  static STOCKADE_INLINE void store(const T& thread, const Element<Int64>& element,
                                    ValueOf<T> value) {
    const AccessKind kind = end_in(thread.arguments.script, End{}).access;
    if (kind == AccessKind::interleaved) return By<Interleaved<>>::store(thread, element, value);
    if (kind == AccessKind::real_part) return By<RealPart<>>::store(thread, element, value);
    if constexpr (Callbacks) {
      if (kind == AccessKind::complex_callback)
        return By<ComplexCallback<>>::store(thread, element, value);
      if (kind == AccessKind::real_callback)
        return By<RealCallback<false>>::store(thread, element, value);
      if (kind == AccessKind::pair_callback)
        return By<RealCallback<true>>::store(thread, element, value);
    }
    By<Planar<>>::store(thread, element, value);
  }

 private:
  template <class Access>
  using By = ScriptGlobal<End, Scalar, Access>;
};

// The same for the type that the script names.
template <class End, bool Callbacks>
struct AnyFormat : PlainSink {
  template <class T>
  static STOCKADE_INLINE const EndArguments& end(const T& thread) {
    return End::of(thread.arguments);
  }

  template <class T>
  static STOCKADE_INLINE ValueOf<T> load(const T& thread, const Element<Int64>& element) {
    ValueOf<T> value{};
    with_type(thread, [&](auto access) { value = access.load(thread, element); });
    return value;
  }

  template <class T>
  static STOCKADE_INLINE void store(const T& thread, const Element<Int64>& element,
                                    ValueOf<T> value) {
    with_type(thread, [&](auto access) { access.store(thread, element, value); });
  }

 private:
  template <class T, class Use>
  static STOCKADE_INLINE void with_type(const T& thread, Use use) {
    const Narrow narrow = end_in(thread.arguments.script, End{}).narrow;
    if (narrow == Narrow::half) return use(AnyAccess<End, Half, Callbacks>{});
    if (narrow == Narrow::bfloat16) return use(AnyAccess<End, BFloat16, Callbacks>{});
    if (sizeof(RealOf<T>) == sizeof(float) || narrow == Narrow::single)
      return use(AnyAccess<End, float, Callbacks>{});
    use(AnyAccess<End, RealOf<T>, Callbacks>{});
  }
};

// As KnownPick and KnownTurn.
template <class End>
struct AnyR2r {
  template <class T>
  static STOCKADE_INLINE PickRule rule(const T& thread) {
    return end_in(thread.arguments.script, End{}).pick;
  }

  template <class T>
  static STOCKADE_INLINE Turn turn(const T& thread) {
    return end_in(thread.arguments.script, End{}).turn;
  }

  template <class T>
  static STOCKADE_INLINE Int64 length(const T& thread) {
    return End::of(thread.arguments).r2r_length;
  }

  template <class T>
  static STOCKADE_INLINE Int64 stride(const T& thread) {
    return End::of(thread.arguments).r2r_stride;
  }
};

// As KnownCut and KnownMeasure.
template <class End>
struct AnyCut {
  template <class T>
  static STOCKADE_INLINE CutRule rule(const T& thread) {
    return end_in(thread.arguments.script, End{}).cut;
  }

  template <class T>
  static STOCKADE_INLINE Measure measure(const T& thread) {
    return end_in(thread.arguments.script, End{}).measure;
  }
};

// Whether only AnyMemory serves it.
STOCKADE_INLINE bool is_unusual(const ScriptEnd& end) {
  return end.narrow != Narrow::no || end.picks || end.cuts || end.measure != Measure::none;
}

STOCKADE_INLINE bool holds_whole_values(const ScriptEnd& end) {
  return !is_unusual(end) && end.access == AccessKind::interleaved;
}

// Any format, with the operations of a real-to-real transform, a cut or a measure if the end has
// those.
template <class End, bool Callbacks>
struct AnyMemory : PlainSink {
  using Plain = AnyFormat<End, Callbacks>;
  using CutEnd = Cut<End, AnyCut<End>, Plain>;
  using R2rEnd = Rotated<AnyR2r<End>, Picked<AnyR2r<End>, AnyFormat<End, false>>>;

  template <class T>
  static STOCKADE_INLINE ValueOf<T> load(const T& thread, const Element<Int64>& element) {
    if (end_in(thread.arguments.script, End{}).picks) return R2rEnd::load(thread, element);
    if (end_in(thread.arguments.script, End{}).cuts) return CutEnd::load(thread, element);
    return Plain::load(thread, element);
  }

  template <class T>
  static STOCKADE_INLINE void store(const T& thread, const Element<Int64>& element,
                                    ValueOf<T> value) {
    const ScriptEnd& end = end_in(thread.arguments.script, End{});
    value = Measured<AnyCut<End>, PlainSink>::prepare(thread, element, value);
    if (end.cuts) return CutEnd::store(thread, element, value);
    if (!end.picks) return Plain::store(thread, element, value);
    R2rEnd::store(thread, element, R2rEnd::prepare(thread, element, value));
  }
};

// Takes an element from the row that its line's number says to the one that it stands for, if the
// lines are twins. The third coordinate is 1 for the second bin of a pair, which is in the twin.
template <class End, class Memory>
struct AnyTwins : Memory {
  template <class T>
  static STOCKADE_INLINE ValueOf<T> load(const T& thread, const Element<Int64>& element) {
    return Memory::load(thread, in_row(thread, element));
  }

  template <class T>
  static STOCKADE_INLINE void store(const T& thread, const Element<Int64>& element,
                                    ValueOf<T> value) {
    Memory::store(thread, in_row(thread, element), value);
  }

 private:
  template <class T>
  static STOCKADE_INLINE Element<Int64> in_row(const T& thread, Element<Int64> element) {
    const Script& script = thread.arguments.script;
    const int line = script.twins != 0 ? static_cast<int>(element.origin) : 0;
    const int wanted = line + element.point.coordinate[2] * distance_to_twin(line);
    element.base += (row_of_line(wanted, script.twins) - line) * end_in(script, End{}).line_stride;
    return element;
  }
};

// The scope in that member of the end's script.
template <class End, ScriptScope ScriptEnd::*member>
struct AnyScope {
  static STOCKADE_INLINE int half(int /*position*/) { return 0; }

  template <class T>
  static STOCKADE_INLINE const ScriptEnd& end(const T& thread) {
    return end_in(thread.arguments.script, End{});
  }

  template <class T>
  static STOCKADE_INLINE bool doubles_all(const T& thread) {
    return end(thread).doubles_all;
  }

  template <class T>
  static STOCKADE_INLINE bool allows_real_ends(const T& thread) {
    return end(thread).real_ends;
  }

  template <class T>
  static STOCKADE_INLINE Int64 index(const T& thread, const Element<Int64>& element) {
    return (end(thread).*member).whole ? element.index : element.position();
  }

  template <class T>
  static STOCKADE_INLINE Int64 length(const T& thread) {
    return (end(thread).*member).length;
  }

  // The second coordinate is the index modulo the real factor.
  template <class T>
  static STOCKADE_INLINE bool holds_mirror(const T& thread, const Element<Int64>& element) {
    const int residue = element.point.coordinate[1];
    return (residue == 0) | (2 * residue == static_cast<int>(end(thread).fold_factor.value));
  }

  template <class T>
  static STOCKADE_INLINE Int64 stride(const T& thread) {
    return end(thread).fold_stride;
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

template <class T>
STOCKADE_INLINE void make_factors(const T& thread) {
  const Script& script = thread.arguments.script;
  const ScriptTwiddle& twiddle = script.twiddle;
  const Corner corner = corner_of<Output>(thread);
  STOCKADE_KEEP_LOOP
  for (int item = thread.id; item < twiddle.factors * corner.lines; item += script.threads) {
    const int line = quotient(item, twiddle.by_factors);
    const int number = item - line * twiddle.factors;
    const int k = number < twiddle.split ? number : (number - twiddle.split) * twiddle.split;
    thread.write(
        twiddle.first_slot + line * twiddle.pitch + number,
        root_power<T>(thread.arguments.roots, origin_of<Output>(thread, corner, line) * k));
  }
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

// Calls `use` with the source or sink that has the end's operations around `Memory`.
template <class End, class Memory, class Use>
STOCKADE_INLINE void with_operations(const ScriptEnd& end, Use use) {
  const auto with_chirp = [&](auto inner) {
    if (end.chirp.length == 0) return use(inner);
    use(Chirped<AnyScope<End, &ScriptEnd::chirp>, decltype(inner)>{});
  };
  if (end.fold.length == 0) return with_chirp(Memory{});
  with_chirp(Hermitian<AnyScope<End, &ScriptEnd::fold>, true, Memory>{});
}

}  // namespace stockade::kernels
