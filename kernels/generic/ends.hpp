// Global memory for a generic kernel: the usual operations, chosen at run time.
#pragma once

#include "kernels/callbacks.hpp"
#include "kernels/generic/script.hpp"
#include "kernels/operations/chirp.hpp"
#include "kernels/operations/hermitian.hpp"

namespace stockade::kernels {

struct ScriptedMemory {
  const EndArguments& memory;
  AccessKind kind;
};

STOCKADE_INLINE const ScriptEnd& end_in(const Script& script, Input /*end*/) { return script.load; }
STOCKADE_INLINE const ScriptEnd& end_in(const Script& script, Output /*end*/) {
  return script.store;
}

// Strided, with any number of batch axes and of lines to a block.
template <class End>
struct AnyLines : Strided<End, 1, 0, 0, LineShares<1, 1, 1, 0>> {
  template <class T>
  static STOCKADE_INLINE ScriptedMemory for_access(const T& thread) {
    return {End::of(thread.arguments), end_in(thread.arguments.script, End{}).access};
  }

  template <class T>
  static STOCKADE_INLINE Element<Int64> line(const T& thread, const Point& start) {
    const EndArguments& memory = End::of(thread.arguments);
    const Int64 number =
        (thread.cluster << thread.arguments.script.line_bits) + start.coordinate[line_axis];
    Element<Int64> line{};
    line.point = start;
    line.valid = true;
    line.spare = number >= memory.lines;
    Int64 rest = line.spare ? memory.lines - 1 : number;
    STOCKADE_KEEP_LOOP
    for (int axis = 0; rest != 0; ++axis) {
      const BatchAxis& batch = memory.batch[axis];
      const Int64 outer = rest < batch.length ? 0 : rest / batch.length;
      line.base += (rest - outer * batch.length) * batch.stride;
      line.origin += (rest - outer * batch.length) * batch.weight;
      rest = outer;
    }
    return line;
  }
};

// The access that the script names.
template <bool Callbacks>
struct AnyAccess {
  static constexpr bool repeatable = !Callbacks;

  // Branches would make each load wait for the one before, so all memory is read as planar.
  template <class Scalar>
  static STOCKADE_INLINE Complex<Scalar> load(const ScriptedMemory& end,
                                              const Element<Int64>& element) {
    const EndArguments& memory = end.memory;
    if constexpr (Callbacks) {
      switch (end.kind) {
        case AccessKind::complex_callback: return ComplexCallback::load<Scalar>(memory, element);
        case AccessKind::real_callback: return RealCallback<false>::load<Scalar>(memory, element);
        case AccessKind::pair_callback: return RealCallback<true>::load<Scalar>(memory, element);
        default: break;
      }
    }
    const bool has_imaginary = element.valid & (end.kind != AccessKind::real_part);
    return {load_if<Origin::memory>(element.valid, address<Scalar>(memory.data, element)),
            load_if<Origin::memory>(has_imaginary, address<Scalar>(memory.imaginary, element))};
  }

  template <class Scalar>
  static STOCKADE_INLINE void store(const ScriptedMemory& end, const Element<Int64>& element,
                                    Complex<Scalar> value) {
    const EndArguments& memory = end.memory;
    if constexpr (Callbacks) {
      switch (end.kind) {
        case AccessKind::complex_callback: return ComplexCallback::store(memory, element, value);
        case AccessKind::real_callback: return RealCallback<false>::store(memory, element, value);
        case AccessKind::pair_callback: return RealCallback<true>::store(memory, element, value);
        default: break;
      }
    }
    const bool aligned = reinterpret_cast<unsigned long long>(memory.data) % sizeof value == 0;
    if (end.kind == AccessKind::interleaved && aligned) {
      Interleaved<>::store(memory, element, value);
    } else if (end.kind == AccessKind::real_part) {
      RealPart<>::store(memory, element, value);
    } else {
      Planar<>::store(memory, element, value);
    }
  }
};

// Twiddled, if the pass has roots, with each factor looked up where it is needed.
template <class Inner>
struct AnyTwiddles : Inner {
  template <class T>
  static STOCKADE_INLINE ValueOf<T> prepare(const T& thread, const Element<Int64>& element,
                                            ValueOf<T> value) {
    const RootTable& roots = thread.arguments.roots;
    if (roots.bits != 0 && element.valid) {
      value = value * root_power<T>(roots, element.origin * element.position());
    }
    return Inner::prepare(thread, element, value);
  }
};

template <class Memory, int Width>
struct Port : Memory {
  static constexpr int width = Width;  // loads that a thread keeps in flight
};

// Calls `use` with the Port for `memory`: Global, within the operations of its whole transform.
// Each choice is code to compile, so only the usual one is wide.
template <class End, class Scalar, bool Callbacks, class Use>
STOCKADE_INLINE void with_operations(const EndArguments& memory, const ScriptEnd& end, Use use) {
  using Plain = Global<AnyLines<End>, Scalar, AnyAccess<Callbacks>>;
  using Folded = Hermitian<Whole<End>, true, Plain>;
  if (memory.real_factor == 0) {
    end.chirped ? use(Port<Chirped<Whole<End>, Plain>, 2>{})
                : use(Port < Plain, Callbacks ? 1 : 8 > {});
  } else {
    end.chirped ? use(Port<Chirped<Whole<End>, Folded>, 1>{}) : use(Port<Folded, 2>{});
  }
}

}  // namespace stockade::kernels
