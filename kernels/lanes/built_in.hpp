// The built-in kernel of a CPU, which follows the script of a tile in lanes. Only its butterflies
// are unrolled, which keeps it quick to compile.
#pragma once

#include "kernels/built_in/stages.hpp"
#include "kernels/lanes/lookahead.hpp"
#include "kernels/lanes/streamed.hpp"

namespace stockade::kernels {

template <class Value>
struct LegAt {
  Value* first;
  Int64 step;

  Value& operator[](int r) const { return first[r * step]; }
};

template <int N, class Vector>
STOCKADE_SECTION void butterfly_between(LegAt<Complex<Vector>> from, LegAt<Complex<Vector>> to) {
  streamed_butterfly<N, Vector>([&](int r) { return copy_of(from[r]); },
                                [&](int r, Complex<Vector> x) { assign(to[r], x); });
}

template <class Vector, int N = largest_cpu_prime>
auto butterfly_of(int radix) {
  if constexpr (N == 2) {
    return &butterfly_between<N, Vector>;
  } else if constexpr (is_cpu_radix(N)) {
    return radix == N ? &butterfly_between<N, Vector> : butterfly_of<Vector, N - 1>(radix);
  } else {
    return butterfly_of<Vector, N - 1>(radix);
  }
}

template <class T>
struct LaneInterpreter {
  using Vector = RealOf<T>;
  using Value = ValueOf<T>;

  const T& thread;
  const ScriptArguments& arguments = thread.arguments;
  const Script& script = arguments.script;

  [[gnu::noinline]] void run() const {
    if (!script.load.by_stage) move(ScriptElements<Input, T>{thread, script.sweeps[0]});
    for (int i = 1; i < script.last_sweep; ++i) {
      const ScriptSweep& sweep = script.sweeps[i];
      if (sweep.action == Action::direct) {
        direct_stage(thread, sweep);
      } else if (sweep.action == Action::real_product) {
        multiply_pairs(thread, sweep);
      } else if (sweep.action < Action::butterfly) {
        change_values(thread, sweep);
      } else {
        stage(sweep, script.load.by_stage && i == 1,
              script.store.by_stage && i + 1 == script.last_sweep);
      }
    }
    if (!script.store.by_stage)
      move(ScriptElements<Output, T>{thread, script.sweeps[script.last_sweep]});
  }

 private:
  template <class End>
  void move(const ScriptElements<End, T>& elements) const {
    using Plain = AnyAccess<End, Vector, false>;
    using Reals = ScriptGlobal<End, Vector, RealPart<>>;
    const auto through = [&](auto memory) {
      using Memory = decltype(memory);
      if (elements.sweep.action == Action::pre_process ||
          elements.sweep.action == Action::post_process)
        return move_pairs<Memory>(elements);
      with_operations<End, Memory>(elements.end,
                                   [&](auto wrapped) { move_values<decltype(wrapped)>(elements); });
    };
    elements.end.picks ? through(Rotated<AnyR2r<End>, Picked<AnyR2r<End>, Reals>>{})
                       : through(Plain{});
  }

  template <class Memory, class End>
  static STOCKADE_SECTION void move_pairs(const ScriptElements<End, T>& elements) {
    if constexpr (__is_same(End, Input)) {
      pre_process_values<1, Memory>(elements);
    } else {
      post_process_values<1, Memory>(elements);
    }
  }

  template <class Memory, class End>
  static STOCKADE_SECTION void move_values(const ScriptElements<End, T>& elements) {
    if constexpr (__is_same(End, Input)) {
      load_values<1, Memory>(elements);
    } else {
      store_values<1, Memory>(elements);
    }
  }

  template <class End>
  [[nodiscard]] LegAt<Value> leg_in_image(Int64 offset) const {
    const EndArguments& memory = End::of(arguments);
    auto* const reals =
        reinterpret_cast<Vector*>(memory.data) + thread.cluster * memory.batch[0].stride;
    return {reinterpret_cast<Value*>(reals + offset), end_in(script, End{}).leg_stride / 2};
  }

  STOCKADE_SECTION void stage(const ScriptSweep sweep, bool loads, bool stores) const {
    const auto transform = butterfly_of<Vector>(sweep.radix);
    for (int i = 0; i < sweep.items; ++i) {
      Lookahead::before(thread.slots).advance(sweep.radix);
      const ScriptItem item = item_in(arguments.table[sweep.words + i]);
      const LegAt<Value> slots{thread.slots + item.slot, sweep.leg_slots};
      const LegAt<Value> from =
          loads ? leg_in_image<Input>(arguments.table[sweep.offsets[0] + i]) : slots;
      const LegAt<Value> to =
          stores ? leg_in_image<Output>(arguments.table[sweep.offsets[1] + i]) : slots;
      if (sweep.action == Action::dit) twiddle(sweep, item, from);
      transform(from, sweep.action < Action::convolve ? to : slots);
      if (sweep.action == Action::dif) twiddle(sweep, item, to);
      if (sweep.action < Action::convolve) continue;
      times_spectrum(sweep, item, slots);
      transform(slots, to);
    }
  }

  void twiddle(const ScriptSweep& sweep, ScriptItem item, LegAt<Value> x) const {
    for (int r = 1; r < sweep.radix; ++r)
      assign(x[r], copy_of(x[r]) * table_entry<T>(arguments.twiddles, sweep.twiddles + item.entry +
                                                                          (r - 1) * sweep.span));
  }

  // What comes between the two butterflies of Convolve and of Correlate.
  void times_spectrum(const ScriptSweep& sweep, ScriptItem item, LegAt<Value> x) const {
    const bool convolves = sweep.action == Action::convolve;
    Value zero{};
    if (!convolves && item.entry == 0) {
      zero = thread.read(item.slot + script.zero_slot);
      thread.write(item.slot + script.zero_slot, zero + x[0]);
    }
    for (int r = 0; r < sweep.radix; ++r) {
      const Int64 bin = thread.cluster * arguments.load.batch[0].weight * script.spectrum_pitch +
                        item.entry + r * sweep.leg_weight;
      const Value product =
          copy_of(x[r]) * (script.spectrum_pitch != 0 ? line_entry<T>(arguments.spectrum, bin)
                                                      : table_entry<T>(arguments.spectrum, bin));
      assign(x[r], convolves ? conj(product) : product);
    }
    if (!convolves) x[0] = x[0] + zero;
  }
};

struct InterpretLanes {
  template <class Kernel>
  static void run(Cluster<Kernel>& cluster) {
    cluster.each(
        [](const Thread<Kernel>& thread) { LaneInterpreter<Thread<Kernel>>{thread}.run(); });
  }
};

template <class Vector>
using BuiltInLanes = KernelWith<ScriptArguments, Vector, Int64, 1, 1, 0, InterpretLanes>;

}  // namespace stockade::kernels
