// Global memory for a generic kernel: the usual policies, chosen at run time.
#pragma once

#include "kernels/callbacks.hpp"
#include "kernels/global_memory.hpp"
#include "kernels/policies.hpp"

namespace stockade::kernels {

// Strided, with any number of batch axes and of lines to a block.
template <class End>
struct AnyLines : Strided<End, 1, 0, 0, Shares<1, 1, 1, 0>> {
  template <class T>
  static STOCKADE_INLINE Element<Int64> line(const T& thread, const Point& start) {
    const Side& memory = End::of(thread.arguments);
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

// The format that Side::format names.
template <bool Callbacks>
struct AnyFormat {
  static constexpr bool repeatable = !Callbacks;

  // Branches would make each load wait for the one before, so all memory is read as planar.
  template <class Scalar>
  static STOCKADE_INLINE Complex<Scalar> load(const Side& memory, const Element<Int64>& element) {
    if constexpr (Callbacks) {
      switch (memory.format) {
        case Format::complex_callback: return ComplexCallback::load<Scalar>(memory, element);
        case Format::real_callback: return RealCallback<false>::load<Scalar>(memory, element);
        case Format::pair_callback: return RealCallback<true>::load<Scalar>(memory, element);
        default: break;
      }
    }
    const bool has_imaginary = element.valid & (memory.format != Format::real_part);
    return {load_if<Origin::memory>(element.valid, address<Scalar>(memory.data, element)),
            load_if<Origin::memory>(has_imaginary, address<Scalar>(memory.imaginary, element))};
  }

  template <class Scalar>
  static STOCKADE_INLINE void store(const Side& memory, const Element<Int64>& element,
                                    Complex<Scalar> value) {
    if constexpr (Callbacks) {
      switch (memory.format) {
        case Format::complex_callback: return ComplexCallback::store(memory, element, value);
        case Format::real_callback: return RealCallback<false>::store(memory, element, value);
        case Format::pair_callback: return RealCallback<true>::store(memory, element, value);
        default: break;
      }
    }
    const bool aligned = reinterpret_cast<unsigned long long>(memory.data) % sizeof value == 0;
    if (memory.format == Format::interleaved && aligned) {
      Interleaved<>::store(memory, element, value);
    } else if (memory.format == Format::real_part) {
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
    const Byte* roots = thread.arguments.roots;
    if (const int bits = thread.arguments.root_bits; bits != 0 && element.valid) {
      const Int64 exponent = element.origin * element.position();
      value = value * (table_entry<T>(roots, exponent & ((1 << bits) - 1)) *
                       table_entry<T>(roots, (exponent >> bits) + (1 << bits)));
    }
    return Inner::prepare(thread, element, value);
  }
};

template <class Memory, int Width>
struct Port : Memory {
  static constexpr int width = Width;  // loads that a thread keeps in flight
};

// Calls `use` with the Port for `memory`: Global, within the policies of its whole transform.
// Each choice is code to compile, so only the usual one is wide.
template <class End, class Scalar, bool Callbacks, class Use>
STOCKADE_INLINE void with_policies(const Side& memory, const ScriptEnd& end, Use use) {
  using Plain = Global<AnyLines<End>, Scalar, AnyFormat<Callbacks>>;
  using Folded = Hermitian<Whole<End>, true, Plain>;
  if (memory.real_factor == 0) {
    end.chirped ? use(Port<Chirped<Whole<End>, Plain>, 2>{})
                : use(Port < Plain, Callbacks ? 1 : 8 > {});
  } else {
    end.chirped ? use(Port<Chirped<Whole<End>, Folded>, 1>{}) : use(Port<Folded, 2>{});
  }
}

}  // namespace stockade::kernels
