// The twiddles between two passes of a long transform.
#pragma once

#include "kernels/element.hpp"
#include "kernels/kernel.hpp"

namespace stockade::kernels {

// Position k of the line that starts at index c gets w^(k c).
// That is w^(b c) w^(a Split c) for k = a Split + b. Each line keeps those few factors in shared
// memory, `Pitch` slots from slot `First` on, because looking one up scatters a warp's loads.
// The lines of a `Group` start at the same index.
template <int First, int Pitch, int Split, int Group, class Inner>
struct Twiddled : Inner {
  template <class T, class Index>
  static STOCKADE_INLINE ValueOf<T> prepare(const T& thread, const Element<Index>& element,
                                            ValueOf<T> value) {
    const int factors = First + divided<Group>(element.point.coordinate[line_axis]) * Pitch;
    const int a = element.valid ? element.template position_over<Split>() : 0;
    const int b = element.template position_modulo<Split>();
    const ValueOf<T> w = thread.read(factors + b) * thread.read(factors + Split + a);
    return Inner::prepare(thread, element, value * w);
  }

  // The body of the sweep that makes the factors, over their numbers and the lines.
  struct Factors : Holds<2> {
    static constexpr bool repeatable = true;

    template <class T>
    static STOCKADE_INLINE void read(const T& thread, const Point& point, ValueOf<T> (&x)[2]) {
      const int number = point.coordinate[0];
      const int k = number < Split ? number : (number - Split) * Split;
      root_factors<T>(thread.arguments.roots, Inner::line(thread, point).origin * k, x);
    }

    template <class T>
    static STOCKADE_INLINE void change(const T& /*thread*/, const Point& /*point*/,
                                       ValueOf<T> (&x)[2]) {
      x[0] = x[0] * x[1];
    }

    template <class T>
    static STOCKADE_INLINE void write(const T& thread, const Point& point, ValueOf<T> (&x)[2]) {
      thread.write(
          First + divided<Group>(point.coordinate[line_axis]) * Pitch + point.coordinate[0], x[0]);
    }
  };
};

}  // namespace stockade::kernels
