// Moves numbers between the lanes of vectors.
#pragma once

#include "kernels/complex.hpp"

namespace stockade::kernels {

// Lane i gets number Pattern::source(i) of a and b in a row.
template <class Pattern, int Lanes, int... Done, class Vector>
auto shuffled(Vector a, Vector b) {
  if constexpr (sizeof...(Done) < Lanes) {
    return shuffled<Pattern, Lanes, Done..., sizeof...(Done)>(a, b);
  } else {
    return __builtin_shufflevector(a, b, Pattern::source(Done)...);
  }
}

template <int First>
struct From {
  static constexpr int source(int lane) { return First + lane; }
};

template <int Lanes>
struct Backwards {
  static constexpr int source(int lane) { return Lanes - 1 - lane; }
};

// Within each `Span` lanes, takes the even or the odd ones of a and then those of b.
template <int Lanes, int Span, int Odd>
struct Unzip {
  static constexpr int source(int lane) {
    const int twice = 2 * (lane % Span);
    return twice / Span * Lanes + lane / Span * Span + twice % Span + Odd;
  }
};

// Within each `Span` lanes, takes `Unit` lanes of a and of b in turns, from the lower or upper
// half.
template <int Lanes, int Span, int Unit, int Half>
struct Zip {
  static constexpr int source(int lane) {
    const int unit = lane % Span / Unit;
    return unit % 2 * Lanes + lane / Span * Span + Half * Span / 2 + unit / 2 * Unit + lane % Unit;
  }
};

// Each Span / Unit vectors that lie `Unit` apart are a matrix of units, which as many zips as their
// count has bits transpose.
template <int Span, int Unit, class Vector, int Lanes>
void transpose_units(Vector (&x)[Lanes]) {
  STOCKADE_UNROLL
  for (int done = Unit; done < Span; done *= 2) {
    Vector y[Lanes];
    STOCKADE_UNROLL
    for (int i = 0; i < Lanes; ++i) {
      const int low = Zip<Lanes, Span, Unit, 0>::source(i) % Lanes;
      y[i] = i / Unit % 2 == 0
                 ? shuffled<Zip<Lanes, Span, Unit, 0>, Lanes>(x[low], x[low + Span / 2])
                 : shuffled<Zip<Lanes, Span, Unit, 1>, Lanes>(x[low], x[low + Span / 2]);
    }
    STOCKADE_UNROLL
    for (int i = 0; i < Lanes; ++i) x[i] = y[i];
  }
}

// Shuffles within 16 bytes are the cheap ones.
template <class Vector, int Lanes>
void transpose(Vector (&x)[Lanes]) {
  constexpr int piece = 16 / sizeof(NumberOf<Vector>);
  transpose_units<piece, 1>(x);
  transpose_units<Lanes, piece>(x);
}

// The parts of `Count` single values, as if they lay in a row. `adjacent`: they do.
template <int Count, class Number>
struct Row {
  using Half = Row<Count / 2, Number>;
  using Parts [[gnu::vector_size(Count * sizeof(Complex<Number>))]] = Number;

  static Parts load(const Complex<Number>* const* places, bool adjacent) {
    if constexpr (Count > 1) {
      if (!adjacent)
        return shuffled<From<0>, 2 * Count>(Half::load(places, false),
                                            Half::load(places + Count / 2, false));
    }
    Parts parts;
    __builtin_memcpy(&parts, places[0], sizeof parts);
    return parts;
  }

  static void store(Complex<Number>* const* places, bool adjacent, Parts parts) {
    if constexpr (Count > 1) {
      if (!adjacent) {
        Half::store(places, false, shuffled<From<0>, Count>(parts, parts));
        return Half::store(places + Count / 2, false, shuffled<From<Count>, Count>(parts, parts));
      }
    }
    __builtin_memcpy(places[0], &parts, sizeof parts);
  }
};

// A single value for each lane, in the order that takes the fewest shuffles.
template <class Vector>
Complex<Vector> gather(const Complex<NumberOf<Vector>>* const* places, bool adjacent = false) {
  constexpr int lanes = lanes_of<Vector>;
  constexpr int piece = 16 / sizeof(NumberOf<Vector>);
  using Half = Row<lanes / 2, NumberOf<Vector>>;
  const Vector low = Half::load(places, adjacent);
  const Vector high = Half::load(places + lanes / 2, adjacent);
  return {shuffled<Unzip<lanes, piece, 0>, lanes>(low, high),
          shuffled<Unzip<lanes, piece, 1>, lanes>(low, high)};
}

// The reverse.
template <class Vector>
void scatter(Complex<NumberOf<Vector>>* const* places, bool adjacent, Complex<Vector> values) {
  constexpr int lanes = lanes_of<Vector>;
  constexpr int piece = 16 / sizeof(NumberOf<Vector>);
  using Half = Row<lanes / 2, NumberOf<Vector>>;
  Half::store(places, adjacent, shuffled<Zip<lanes, piece, 1, 0>, lanes>(values.re, values.im));
  Half::store(places + lanes / 2, adjacent,
              shuffled<Zip<lanes, piece, 1, 1>, lanes>(values.re, values.im));
}

}  // namespace stockade::kernels
