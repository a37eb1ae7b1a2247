// Accesses to global memory that a function of the user's makes for us.
#pragma once

#include "kernels/arguments.hpp"
#include "kernels/complex.hpp"
#include "kernels/element.hpp"

namespace stockade::kernels {

// Calls the function that an execution gives. The signatures are those of the C APIs, which count
// elements of type `Stored`. An inlined callback is a type with the same members.
struct ByPointer {
  static constexpr bool aligned_pairs = false;
  const EndArguments& memory;

  template <class Stored>
  [[nodiscard]] STOCKADE_INLINE Stored load(Int64 index) const {
    using Function = Stored (*)(Byte*, decltype(sizeof 0), Byte*, Byte*);
    const auto function = reinterpret_cast<Function>(memory.callback);
    return function(memory.data, index, memory.callback_data, nullptr);
  }

  template <class Stored>
  STOCKADE_INLINE void store(Int64 index, Stored value) const {
    using Function = void (*)(Byte*, decltype(sizeof 0), Stored, Byte*, Byte*);
    const auto function = reinterpret_cast<Function>(memory.callback);
    function(memory.data, index, value, memory.callback_data, nullptr);
  }
};

template <bool even, class Index>
STOCKADE_INLINE Int64 scalar_index(const EndArguments& memory, const Element<Index>& element) {
  const Int64 index = memory.callback_offset + element.base + element.offset;
  if constexpr (even) STOCKADE_ASSUME((index & 1) == 0);
  return index;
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
    const Caller caller{memory};
    return caller.template load<Passed<Scalar>>(scalar_index<true>(memory, element) >> 1).value;
  }

  template <class Scalar, class Index>
  static STOCKADE_INLINE void store(const EndArguments& memory, const Element<Index>& element,
                                    Complex<Scalar> value) {
    if (element.valid)
      Caller{memory}.store(scalar_index<true>(memory, element) >> 1, Passed<Scalar>{value});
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
    const Caller caller{memory};
    const Int64 index = scalar_index<Caller::aligned_pairs>(memory, element);
    return {caller.template load<Scalar>(index),
            Pairs ? caller.template load<Scalar>(index + gap(memory)) : Scalar{}};
  }

  template <class Scalar, class Index>
  static STOCKADE_INLINE void store(const EndArguments& memory, const Element<Index>& element,
                                    Complex<Scalar> value) {
    if (!element.valid) return;
    const Caller caller{memory};
    const Int64 index = scalar_index<Caller::aligned_pairs>(memory, element);
    caller.store(index, value.re);
    if (Pairs) caller.store(index + gap(memory), value.im);
  }

 private:
  static STOCKADE_INLINE Int64 gap(const EndArguments& memory) {
    return Caller::aligned_pairs ? 1 : memory.callback_gap;
  }
};

// `Function::call` is the user's function, which takes its elements as `Theirs`. The compiler is
// told how to cache the accesses that it makes to its buffer. With `AlignedPairs`, it also learns
// that those for the two reals of a pair can be one.
template <class Function, class Theirs, bool AlignedPairs, Caching caching>
class Inlined {
 public:
  static constexpr bool aligned_pairs = AlignedPairs;

  STOCKADE_INLINE explicit Inlined(const EndArguments& memory)
      : buffer_(static_cast<Theirs*>(__builtin_assume_aligned(
            with_caching<caching>(memory.data), AlignedPairs ? 2 * sizeof(Theirs) : 1))),
        data_(memory.callback_data) {}

  template <class Stored>
  [[nodiscard]] STOCKADE_INLINE Stored load(Int64 index) const {
    const Theirs element = Function::call(buffer_, index, data_);
    if constexpr (Function::takes_reals) {
      return element;
    } else {
      return Stored{decltype(Stored::value){element.x, element.y}};
    }
  }

  template <class Stored>
  STOCKADE_INLINE void store(Int64 index, Stored value) const {
    Theirs element;
    if constexpr (Function::takes_reals) {
      element = value;
    } else {
      element.x = value.value.re;
      element.y = value.value.im;
    }
    Function::call(buffer_, index, element, data_);
  }

 private:
  Theirs* buffer_;
  Byte* data_;
};

}  // namespace stockade::kernels
