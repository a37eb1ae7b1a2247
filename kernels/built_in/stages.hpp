// The stages of a built-in kernel.
#pragma once

#include "kernels/built_in/moves.hpp"
#include "kernels/methods/stockham.hpp"

namespace stockade::kernels {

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

// What a stage knows of the ends that it reaches itself.
struct StageEnds {
  bool loads;
  bool stores;
  Int64 load_offset;
  Int64 load_origin;
  Corner corner;  // at the store
};

// The code for radices from `Low` to `High`, whose twiddles have one shape. Arithmetic on values
// past the radix is wasted, but does no harm.
template <int Low, int High, class T>
struct AnyStage {
  using Value = ValueOf<T>;
  using Real = RealOf<T>;
  static constexpr Int64 real_bytes = sizeof(Real);

  const T& thread;
  const ScriptSweep& sweep;
  const ScriptArguments& arguments = thread.arguments;

  STOCKADE_INLINE void run(const StageEnds& ends) const {
    STOCKADE_KEEP_LOOP
    for (int i = thread.id; i < sweep.items; i += arguments.script.threads) {
      const ScriptItem item = item_in(arguments.table[sweep.words + i]);
      const Int64 from = ends.loads ? arguments.table[sweep.offsets[0] + i] : 0;
      const Int64 to = ends.stores ? arguments.table[sweep.offsets[1] + i] : 0;
      if (item.line >= ends.corner.lines) continue;
      Value x[High] = {};
      if (ends.loads) {
        load(ends.load_offset + from, x);
      } else {
        along_leg(item.slot, sweep.leg_slots, [&](int r, int slot) {
          if (uses(r)) x[r] = thread.read(slot);
        });
      }
      transform(item, ends.load_origin, x);
      if (ends.stores) {
        store(item, ends.corner.offset + to, x);
      } else {
        along_leg(item.slot, sweep.leg_slots, [&](int r, int slot) {
          if (uses(r)) thread.write(slot, x[r]);
        });
      }
    }
  }

  [[nodiscard]] STOCKADE_INLINE int radix() const { return Low == High ? Low : sweep.radix; }

  [[nodiscard]] STOCKADE_INLINE bool uses(int r) const { return r < Low || r < radix(); }

  // Calls use(r, first + r * step). Worked out ahead of the loop, those multiples would spill.
  template <class Place, class Step, class Use>
  STOCKADE_INLINE void along_leg(Place first, Step step, Use use) const {
    step = fresh(step);
    STOCKADE_UNROLL
    for (int r = 0; r < High; ++r, first += step) use(r, first);
  }

  STOCKADE_INLINE void load(Int64 offset, Value (&x)[High]) const {
    along_leg(arguments.load.data + offset * real_bytes,
              arguments.script.load.leg_stride * real_bytes, [&](int r, const Byte* from) {
                x[r] = load_if<Caching::normal>(uses(r), reinterpret_cast<const Value*>(from));
              });
    if (arguments.load.imaginary_scale > 0) return;
    STOCKADE_UNROLL
    for (int r = 0; r < High; ++r) x[r] = conj(x[r]);
  }

  STOCKADE_INLINE void store(ScriptItem item, Int64 offset, Value (&x)[High]) const {
    if (arguments.script.twiddle.factors > 0) {
      along_leg(item.position, sweep.leg_weight, [&](int r, int position) {
        x[r] = x[r] * pass_twiddle(thread, item.line, uses(r) ? position : 0);
      });
    }
    const Value scale{static_cast<Real>(arguments.store.real_scale),
                      static_cast<Real>(arguments.store.imaginary_scale)};
    along_leg(arguments.store.data + offset * real_bytes,
              arguments.script.store.leg_stride * real_bytes, [&](int r, Byte* to) {
                store_if(uses(r), reinterpret_cast<Value*>(to),
                         Value{x[r].re * scale.re, x[r].im * scale.im});
              });
  }

  // The loop lets all kinds of stage share one copy of the butterflies.
  STOCKADE_INLINE void transform(ScriptItem item, Int64 origin, Value (&x)[High]) const {
    STOCKADE_KEEP_LOOP
    for (bool multiplies = sweep.action == Action::dit;; multiplies = true) {
      if (multiplies && sweep.action >= Action::convolve) {
        times_spectrum(item, origin, x);
      } else if (multiplies) {
        const Value* rows =
            reinterpret_cast<const Value*>(arguments.twiddles) + (sweep.twiddles + item.entry);
        const int span = fresh(sweep.span);
        const auto entry = [&](int row) {
          return read_constant<TableRead::first>(rows + row * span);
        };
        Twiddles<0, 0, twiddle_split(High)>::multiply(x, entry, radix());
        if (sweep.action == Action::dif) return;
      }
      any_butterfly<Low, High>(x, radix());
      if (multiplies || sweep.action == Action::butterfly) return;
    }
  }

  // What comes between the two butterflies of Convolve and of Correlate.
  STOCKADE_INLINE void times_spectrum(ScriptItem item, Int64 origin, Value (&x)[High]) const {
    const Script& script = arguments.script;
    const bool convolves = sweep.action == Action::convolve;
    const Value* spectrum =
        reinterpret_cast<const Value*>(arguments.spectrum) + item.entry * script.spectrum_stride +
        origin_of<Input>(thread, {0, origin, 0}, fresh(item.line)) * script.spectrum_pitch;
    Value zero{};
    if (!convolves && item.entry == 0) {
      zero = thread.read(item.slot + script.zero_slot);
      thread.write(item.slot + script.zero_slot, zero + x[0]);
    }
    const Real sign = convolves ? -1 : 1;
    along_leg(spectrum, sweep.leg_weight * script.spectrum_stride, [&](int r, const Value* bin) {
      x[r] = x[r] * read_constant<TableRead::first>(uses(r) ? bin : spectrum);
      x[r].im *= sign;
    });
    if (!convolves) x[0] = x[0] + zero;
  }
};

// As Direct. It needs no registers for the leg, since results wait in the imaginary parts.
template <class T>
STOCKADE_INLINE void direct_stage(const T& thread, const ScriptSweep& sweep) {
  using Real = RealOf<T>;
  const ScriptArguments& arguments = thread.arguments;
  const int n = sweep.radix;
  STOCKADE_KEEP_LOOP
  for (int i = thread.id; i < sweep.items; i += arguments.script.threads) {
    const int first = item_in(arguments.table[sweep.words + i]).slot;
    const auto* entry = reinterpret_cast<const NumberOf<Real>*>(arguments.table + sweep.twiddles);
    STOCKADE_KEEP_LOOP
    for (int k = 0; k < n; ++k) {
      Real sum = thread.read_real(2 * first) * *entry++;
      for (int j = 1; j < n; ++j)
        sum = multiply_add(thread.read_real(2 * (first + j * sweep.leg_slots)), *entry++, sum);
      thread.write_real(2 * (first + k * sweep.leg_slots) + 1, sum);
    }
    STOCKADE_KEEP_LOOP
    for (int slot = first; slot < first + n * sweep.leg_slots; slot += sweep.leg_slots)
      thread.write_real(2 * slot, thread.read_real(2 * slot + 1));
  }
}

// Where to cut a range of radices, or 0 if one AnyStage serves it: between two shapes of twiddles,
// or else in the middle.
STOCKADE_INLINE constexpr int cut_of_radices(int low, int high, int most_together) {
  const int middle = (low + high) / 2;
  if (low == high) return 0;
  for (int away = 0; middle - away >= low || middle + away < high; ++away) {
    for (int cut = middle - away; cut <= middle + away; cut += away > 0 ? 2 * away : 1) {
      if (cut >= low && cut < high && twiddle_split(cut) != twiddle_split(cut + 1)) return cut;
    }
  }
  return high - low < most_together ? 0 : middle;
}

// Code of its own makes a radix faster, and the kernel longer to compile.
template <int Low, int High, int Together, class T>
STOCKADE_INLINE void run_stage(const T& thread, const ScriptSweep& sweep, const StageEnds& ends) {
  constexpr int cut = cut_of_radices(Low, High, Together);
  if constexpr (cut == 0) {
    AnyStage<Low, High, T>{thread, sweep}.run(ends);
  } else if (sweep.radix <= cut) {
    run_stage<Low, cut, Together>(thread, sweep, ends);
  } else {
    run_stage<cut + 1, High, Together>(thread, sweep, ends);
  }
}

}  // namespace stockade::kernels
