// Bluestein's algorithm is Dif stages, this turning point, and Dit stages, between two chirps.
#pragma once

#include "kernels/butterfly.hpp"
#include "kernels/kernel.hpp"

namespace stockade::kernels {

// The turning point of a convolution: ends the forward transform, multiplies by the spectrum, and
// starts the inverse as conj(FFT(conj(x))). A convolution in several passes keeps a row of `Pitch`
// values of the spectrum for each line, which `Rows` numbers.
template <class Rows, int Pitch>
struct Convolve {
  template <class Leg, class T>
  static STOCKADE_INLINE void apply(const T& thread, const Point& point,
                                    ValueOf<T> (&x)[Leg::extent]) {
    butterfly(x);
    const auto first = Rows::line(thread, point).origin * Pitch + point.coordinate[0];
    STOCKADE_UNROLL
    for (int r = 0; r < Leg::extent; ++r) {
      const int offset = Leg::moved({}, r).coordinate[0];
      const Byte* spectrum = thread.arguments.spectrum;
      x[r] = conj(x[r] * (Pitch != 0 ? line_entry<T>(spectrum, first, offset)
                                     : table_entry<T>(spectrum, first, offset)));
    }
    butterfly(x);
  }
};

}  // namespace stockade::kernels
