// Arrays of reals that a vector, or one of its lanes, can be loaded from and stored to.
#pragma once

#include "kernels/bfloat16.hpp"
#include "kernels/built_in/script.hpp"
#include "kernels/lanes/shuffles.hpp"

namespace stockade::kernels {

// In the format of the arithmetic.
template <class Vector>
struct PlainArray {
  using Number = NumberOf<Vector>;

  Byte* data;

  [[nodiscard]] PlainArray from(Int64 i) const { return {data + i * Int64{sizeof(Number)}}; }
  [[nodiscard]] Number* numbers() const { return reinterpret_cast<Number*>(data); }
  [[nodiscard]] Vector load() const {
    Vector vector;
    __builtin_memcpy(&vector, data, sizeof vector);
    return vector;
  }
  [[nodiscard]] Number load_one() const { return *numbers(); }
  void store(Vector vector) const { __builtin_memcpy(data, &vector, sizeof vector); }
  void store_one(Number number) const { *numbers() = number; }
};

// In a narrower one. Its accesses are calls, so that one copy of the moves serves all formats.
template <class Vector>
struct NarrowArray {
  using Number = NumberOf<Vector>;

  Byte* data;
  Narrow format;

  [[nodiscard]] NarrowArray from(Int64 i) const {
    return {data + i * (format == Narrow::single ? 4 : 2), format};
  }
  [[nodiscard]] Vector load() const { return widened<lanes_of<Vector>>(*this); }
  [[nodiscard]] Number load_one() const { return widened<1>(*this)[0]; }
  void store(Vector vector) const { narrow<lanes_of<Vector>>(*this, vector); }
  void store_one(Number number) const { narrow<1>(*this, Vector{number}); }

 private:
  template <class Use>
  void with_type(Use use) const {
    if (format == Narrow::half) return use(reinterpret_cast<Half*>(data));
    if (format == Narrow::bfloat16) return use(reinterpret_cast<BFloat16*>(data));
    use(reinterpret_cast<float*>(data));
  }

  template <int Count>
  static STOCKADE_SECTION Vector widened(NarrowArray array) {
    Vector vector{};
    array.with_type([&](const auto* stored) {
      STOCKADE_UNROLL
      for (int i = 0; i < Count; ++i) vector[i] = converted<Number>(stored[i]);
    });
    return vector;
  }

  template <int Count>
  static STOCKADE_SECTION void narrow(NarrowArray array, Vector vector) {
    array.with_type([&](auto* stored) { convert<Count>(vector, stored); });
  }

  template <int Count, class Stored>
  static void convert(Vector vector, Stored* stored) {
    for (int i = 0; i < Count; ++i) stored[i] = converted<Stored>(vector[i]);
  }
};

// A run of interleaved values, one to a lane.
template <class Array>
auto load_values(Array run) {
  using Vector = decltype(run.load());
  const Vector low = run.load();
  constexpr int lanes = lanes_of<Vector>;
  const Vector high = run.from(lanes).load();
  return Complex<Vector>{shuffled<Unzip<lanes, lanes, 0>, lanes>(low, high),
                         shuffled<Unzip<lanes, lanes, 1>, lanes>(low, high)};
}

template <class Array, class Vector>
void store_values(Array run, Complex<Vector> values) {
  constexpr int lanes = lanes_of<Vector>;
  run.store(shuffled<Zip<lanes, lanes, 1, 0>, lanes>(values.re, values.im));
  run.from(lanes).store(shuffled<Zip<lanes, lanes, 1, 1>, lanes>(values.re, values.im));
}

}  // namespace stockade::kernels
