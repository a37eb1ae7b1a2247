// The stages of a built-in kernel. Its threads hold up to `Most` values, of which a stage uses its
// radix.
#pragma once

#include "kernels/built_in/ends.hpp"
#include "kernels/methods/stockham.hpp"

namespace stockade::kernels {

// The radix is the same for all threads, so they skip the unused values in groups, with one branch.
template <int Most, class Use>
STOCKADE_INLINE void each_value(int radix, Use use) {
  constexpr int group = 4;
  STOCKADE_UNROLL
  for (int first = 0; first < Most; first += group) {
    if (first >= radix) break;
    STOCKADE_UNROLL
    for (int r = first; r < first + group && r < Most; ++r) use(r, r < radix);
  }
}

template <int Low, int High, class Real, int Most>
STOCKADE_INLINE void any_butterfly(Complex<Real> (&x)[Most], int radix) {
  if constexpr (Low < High) {
    constexpr int middle = (Low + High) / 2;
    if (radix <= middle) return any_butterfly<Low, middle>(x, radix);
    any_butterfly<middle + 1, High>(x, radix);
  } else {
    Complex<Real> values[Low];
    STOCKADE_UNROLL
    for (int r = 0; r < Low; ++r) values[r] = x[r];
    butterfly(values);
    STOCKADE_UNROLL
    for (int r = 0; r < Low; ++r) x[r] = values[r];
  }
}

template <int Split = 2, class T, int Most>
STOCKADE_INLINE void any_twiddles(const T& thread, const ScriptSweep& sweep, int j,
                                  ValueOf<T> (&x)[Most]) {
  if constexpr (Split * Split < Most) {
    if (sweep.split > Split) return any_twiddles<Split + 1>(thread, sweep, j, x);
  }
  const auto entry = [&](int row) {
    return table_entry<T>(thread.arguments.twiddles, sweep.twiddles + row * sweep.span + j);
  };
  Twiddles<0, 0, Split>::multiply(x, entry, sweep.radix);
}

// What comes between the two butterflies of Convolve and of Correlate.
template <class T, int Most>
STOCKADE_INLINE void times_spectrum(const T& thread, const ScriptSweep& sweep, const Point& point,
                                    ValueOf<T> (&x)[Most]) {
  const Script& script = thread.arguments.script;
  const bool convolves = sweep.action == Action::convolve;
  Int64 first = convolves ? point.coordinate[0] : point.coordinate[1];
  if (script.spectrum_pitch != 0)
    first += AnyLines<Output>::line(thread, point).origin * script.spectrum_pitch;
  ValueOf<T> zero{};
  if (!convolves && first == 0) {
    zero = thread.read(point.slot + script.zero_slot);
    thread.write(point.slot + script.zero_slot, zero + x[0]);
  }
  each_value<Most>(sweep.radix, [&](int r, bool used) {
    const ValueOf<T> product =
        x[r] * table_entry<T>(thread.arguments.spectrum, first, used ? r * sweep.leg_weight : 0);
    x[r] = convolves ? conj(product) : product;
  });
  if (!convolves) x[0] = x[0] + zero;
}

// The loop lets all kinds of stage share one copy of the butterflies.
template <class T, int Most>
STOCKADE_INLINE void transform(const T& thread, const ScriptSweep& sweep, const Point& point,
                               ValueOf<T> (&x)[Most]) {
  const int(&at)[line_axis + 1] = point.coordinate;
  const int position = sweep.leg_axis == 0 ? at[0] : sweep.leg_axis == 1 ? at[1] : at[2];
  STOCKADE_KEEP_LOOP
  for (bool multiplies = sweep.action == Action::dit;; multiplies = true) {
    if (multiplies && sweep.action >= Action::convolve) {
      times_spectrum(thread, sweep, point, x);
    } else if (multiplies) {
      any_twiddles(thread, sweep, quotient(position, sweep.settled), x);
      if (sweep.action == Action::dif) return;
    }
    any_butterfly<2, Most>(x, sweep.radix);
    if (multiplies || sweep.action == Action::butterfly) return;
  }
}

// The first value of the item at `point` in a plain end, and the distance to each next one.
template <class End, class T>
struct PlainLeg {
  ValueOf<T>* first;
  Int64 stride;
  bool spare;

  STOCKADE_INLINE PlainLeg(const T& thread, const ScriptSweep& sweep, const Point& point) {
    const EndArguments& memory = End::of(thread.arguments);
    const Element<Int64> line = AnyLines<End>::line(thread, point);
    first = Interleaved<>::pair<RealOf<T>>(memory, line);
    stride = memory.axis_stride[sweep.leg_axis] / 2 * sweep.leg_weight;
    spare = line.spare;
  }
};

template <int Most, class T>
STOCKADE_INLINE void run_stage(const T& thread, const ScriptSweep& sweep, const Point& point,
                               ValueOf<T> (&x)[Most]) {
  using Real = RealOf<T>;
  const ScriptArguments& arguments = thread.arguments;
  const int radix = sweep.radix;
  if (sweep.loads && arguments.script.load.plain) {
    const PlainLeg<Input, T> leg(thread, sweep, point);
    const ValueOf<T>* from = leg.first;
    each_value<Most>(radix, [&](int r, bool used) {
      x[r] = load_if<Origin::memory>(used, from);
      from += leg.stride;
    });
    if (arguments.load.imaginary_scale < 0)
      each_value<Most>(radix, [&](int r, bool /*used*/) { x[r] = conj(x[r]); });
  } else {
    each_value<Most>(radix, [&](int r, bool used) {
      if (used) x[r] = thread.read(point.slot + r * sweep.leg_slots);
    });
  }
  transform(thread, sweep, point, x);
  if (!sweep.stores || !arguments.script.store.plain) {
    return each_value<Most>(radix, [&](int r, bool used) {
      if (used) thread.write(point.slot + r * sweep.leg_slots, x[r]);
    });
  }
  if (arguments.script.twiddle.factors > 0) {
    each_value<Most>(radix, [&](int r, bool used) {
      const int position = point.coordinate[0] + (used ? r * sweep.leg_weight : 0);
      x[r] = x[r] * pass_twiddle(thread, point.coordinate[line_axis], position);
    });
  }
  const PlainLeg<Output, T> leg(thread, sweep, point);
  const auto real_scale = static_cast<Real>(arguments.store.real_scale);
  const auto imaginary_scale = static_cast<Real>(arguments.store.imaginary_scale);
  ValueOf<T>* to = leg.first;
  each_value<Most>(radix, [&](int r, bool used) {
    store_if(used & !leg.spare, to, ValueOf<T>{x[r].re * real_scale, x[r].im * imaginary_scale});
    to += leg.stride;
  });
}

}  // namespace stockade::kernels
