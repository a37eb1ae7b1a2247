// Accesses to global memory that a function of the user's makes for us.
#pragma once

#include "kernels/arguments.hpp"
#include "kernels/complex.hpp"
#include "kernels/element.hpp"

namespace stockade::kernels {

// The signatures are those of the C APIs, which count elements of type `Stored`.
template <class Stored>
STOCKADE_INLINE Stored call_load(const EndArguments& memory, Int64 index) {
  using Function = Stored (*)(Byte*, decltype(sizeof 0), Byte*, Byte*);
  const auto function = reinterpret_cast<Function>(memory.callback);
  return function(memory.data, index, memory.callback_data, nullptr);
}

template <class Stored>
STOCKADE_INLINE void call_store(const EndArguments& memory, Int64 index, Stored value) {
  using Function = void (*)(Byte*, decltype(sizeof 0), Stored, Byte*, Byte*);
  const auto function = reinterpret_cast<Function>(memory.callback);
  function(memory.data, index, value, memory.callback_data, nullptr);
}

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

struct ComplexCallback {
  static constexpr bool repeatable = false;

  template <class Scalar, class Index>
  static STOCKADE_INLINE Complex<Scalar> load(const EndArguments& memory,
                                              const Element<Index>& element) {
    if (!element.valid) return {};
    return call_load<Passed<Scalar>>(memory, scalar_index(memory, element) / 2).value;
  }

  template <class Scalar, class Index>
  static STOCKADE_INLINE void store(const EndArguments& memory, const Element<Index>& element,
                                    Complex<Scalar> value) {
    if (element.valid) call_store(memory, scalar_index(memory, element) / 2, Passed<Scalar>{value});
  }
};

// `Pairs`: each complex value is two consecutive reals, not one.
template <bool Pairs>
struct RealCallback {
  static constexpr bool repeatable = false;

  template <class Scalar, class Index>
  static STOCKADE_INLINE Complex<Scalar> load(const EndArguments& memory,
                                              const Element<Index>& element) {
    if (!element.valid) return {};
    const Int64 index = scalar_index(memory, element);
    return {call_load<Scalar>(memory, index),
            Pairs ? call_load<Scalar>(memory, index + memory.callback_gap) : Scalar{}};
  }

  template <class Scalar, class Index>
  static STOCKADE_INLINE void store(const EndArguments& memory, const Element<Index>& element,
                                    Complex<Scalar> value) {
    if (!element.valid) return;
    const Int64 index = scalar_index(memory, element);
    call_store(memory, index, value.re);
    if (Pairs) call_store(memory, index + memory.callback_gap, value.im);
  }
};

}  // namespace stockade::kernels
