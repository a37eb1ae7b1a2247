// Accesses to global memory that a function of the user's makes for us.
#pragma once

#include "kernels/arguments.hpp"
#include "kernels/complex.hpp"
#include "kernels/element.hpp"

namespace stockade::kernels {

// Calls the function that an execution gives. The signatures are those of the C APIs, which count
// elements of type `Stored`. An inlined callback is a type with the same members.
struct ByPointer {
  template <class Stored>
  static STOCKADE_INLINE Stored load(const EndArguments& memory, Int64 index) {
    using Function = Stored (*)(Byte*, decltype(sizeof 0), Byte*, Byte*);
    const auto function = reinterpret_cast<Function>(memory.callback);
    return function(memory.data, index, memory.callback_data, nullptr);
  }

  template <class Stored>
  static STOCKADE_INLINE void store(const EndArguments& memory, Int64 index, Stored value) {
    using Function = void (*)(Byte*, decltype(sizeof 0), Stored, Byte*, Byte*);
    const auto function = reinterpret_cast<Function>(memory.callback);
    function(memory.data, index, value, memory.callback_data, nullptr);
  }
};

template <class Index>
STOCKADE_INLINE Int64 scalar_index(const EndArguments& memory, const Element<Index>& element) {
  return memory.callback_offset + element.base + element.offset;
}

// A complex value as a callback takes and returns it.
template <class Scalar, bool = sizeof(Scalar) == 2 && half_pairs_have_copy_constructor>
struct Passed {
  Complex<Scalar> value;
};

// Such a type travels by address, not in registers.
template <class Scalar>
struct Passed<Scalar, true> {
  Complex<Scalar> value;

  STOCKADE_INLINE explicit Passed(Complex<Scalar> from) : value(from) {}
  // A default one would be trivial.
  STOCKADE_INLINE Passed(const Passed& other) : value(other.value) {}
};

template <class Caller = ByPointer>
struct ComplexCallback {
  static constexpr bool repeatable = false;

  template <class Scalar, class Index>
  static STOCKADE_INLINE Complex<Scalar> load(const EndArguments& memory,
                                              const Element<Index>& element) {
    if (!element.valid) return {};
    return Caller::template load<Passed<Scalar>>(memory, scalar_index(memory, element) / 2).value;
  }

  template <class Scalar, class Index>
  static STOCKADE_INLINE void store(const EndArguments& memory, const Element<Index>& element,
                                    Complex<Scalar> value) {
    if (element.valid)
      Caller::store(memory, scalar_index(memory, element) / 2, Passed<Scalar>{value});
  }
};

// `Pairs`: each complex value is two consecutive reals, not one.
template <bool Pairs, class Caller = ByPointer>
struct RealCallback {
  static constexpr bool repeatable = false;

  template <class Scalar, class Index>
  static STOCKADE_INLINE Complex<Scalar> load(const EndArguments& memory,
                                              const Element<Index>& element) {
    if (!element.valid) return {};
    const Int64 index = scalar_index(memory, element);
    return {Caller::template load<Scalar>(memory, index),
            Pairs ? Caller::template load<Scalar>(memory, index + memory.callback_gap) : Scalar{}};
  }

  template <class Scalar, class Index>
  static STOCKADE_INLINE void store(const EndArguments& memory, const Element<Index>& element,
                                    Complex<Scalar> value) {
    if (!element.valid) return;
    const Int64 index = scalar_index(memory, element);
    Caller::store(memory, index, value.re);
    if (Pairs) Caller::store(memory, index + memory.callback_gap, value.im);
  }
};

// `Function::call` is the user's function, which takes its elements as `Theirs`.
template <class Function, class Theirs>
struct Inlined {
  template <class Stored>
  static STOCKADE_INLINE Stored load(const EndArguments& memory, Int64 index) {
    const Theirs element =
        Function::call(reinterpret_cast<Theirs*>(memory.data), index, memory.callback_data);
    if constexpr (Function::takes_reals) {
      return element;
    } else {
      return Stored{decltype(Stored::value){element.x, element.y}};
    }
  }

  template <class Stored>
  static STOCKADE_INLINE void store(const EndArguments& memory, Int64 index, Stored value) {
    Theirs element;
    if constexpr (Function::takes_reals) {
      element = value;
    } else {
      element.x = value.value.re;
      element.y = value.value.im;
    }
    Function::call(reinterpret_cast<Theirs*>(memory.data), index, element, memory.callback_data);
  }
};

}  // namespace stockade::kernels
