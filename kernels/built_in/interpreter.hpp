// The one step of a built-in kernel, which carries out the Script in its arguments.
#pragma once

#include "kernels/built_in/stages.hpp"

namespace stockade::kernels {

// These three are what a thread does in one sweep. Lambdas of their size would not be inlined, and
// would then read the script as they do memory. Each choice in them is code to compile, so only the
// usual ones take several values at a time.
template <bool Callbacks>
struct LoadSweep {
  template <class T>
  STOCKADE_INLINE void operator()(const T& thread) const {
    using Real = RealOf<T>;
    const Script& script = thread.arguments.script;
    const ScriptElements<Input, T> elements{thread, script.sweeps[0]};
    using Whole = ScriptGlobal<Input, Real, Interleaved<>>;
    if (!Callbacks && script.twins != 0 && holds_whole_values(script.load)) {
      if (elements.sweep.action == Action::pre_process)
        return pre_process_values<2, AnyTwins<Input, Whole>>(elements);
      return load_values<4, AnyTwins<Input, Whole>>(elements);
    }
    if (is_unusual(script.load) || script.twins != 0)
      return run<1, AnyTwins<Input, AnyMemory<Input, Callbacks>>>(elements);
    if (Callbacks || script.load.access != AccessKind::interleaved)
      return run<4, AnyAccess<Input, Real, Callbacks>>(elements);
    run<4, Whole>(elements);
  }

  template <int Width, class Memory, class T>
  static STOCKADE_INLINE void run(const ScriptElements<Input, T>& elements) {
    constexpr int width = Callbacks ? 1 : Width;
    if (elements.sweep.action == Action::pre_process)
      return pre_process_values<(width + 1) / 2, Memory>(elements);
    with_operations<Input, Memory>(
        elements.end, [&](auto source) { load_values<width, decltype(source)>(elements); });
  }
};

template <bool Callbacks>
struct StoreSweep {
  template <class T>
  STOCKADE_INLINE void operator()(const T& thread) const {
    using Real = RealOf<T>;
    const Script& script = thread.arguments.script;
    const ScriptElements<Output, T> elements{thread, script.sweeps[script.last_sweep]};
    using Whole = ScriptGlobal<Output, Real, Interleaved<>>;
    if (!Callbacks && script.twins != 0 && holds_whole_values(script.store)) {
      if (elements.sweep.action == Action::post_process)
        return post_process_values<2, AnyTwins<Output, Whole>>(elements);
      return store_values<2, AnyTwins<Output, Whole>>(elements);
    }
    if (is_unusual(script.store) || script.twins != 0)
      return run<1, AnyTwins<Output, AnyMemory<Output, Callbacks>>>(elements);
    if (Callbacks || script.store.access != AccessKind::interleaved)
      return run < Callbacks ? 1 : 2, AnyAccess < Output, Real, Callbacks >> (elements);
    run<2, Whole>(elements);
  }

  template <int Width, class Memory, class T>
  static STOCKADE_INLINE void run(const ScriptElements<Output, T>& elements) {
    if (elements.sweep.action == Action::post_process)
      return post_process_values<Width, AnyTwiddled<Memory>>(elements);
    with_operations<Output, AnyTwiddled<Memory>>(
        elements.end, [&](auto sink) { store_values<Width, decltype(sink)>(elements); });
  }
};

template <int Most, int RadicesTogether>
struct InnerSweep {
  int number;

  template <class T>
  STOCKADE_INLINE void operator()(const T& thread) const {
    const Script& script = thread.arguments.script;
    const ScriptSweep& sweep = script.sweeps[number];
    if (sweep.action == Action::direct) return direct_stage(thread, sweep);
    if (sweep.action == Action::real_product) return multiply_pairs(thread, sweep);
    if (sweep.action < Action::butterfly) return change_values(thread, sweep);
    StageEnds ends{script.load.by_stage && number == 1,
                   script.store.by_stage && number + 1 == script.last_sweep,
                   0,
                   0,
                   {0, 0, script.lines}};
    if (ends.loads || sweep.action == Action::convolve) {
      ends.corner = corner_of<Input>(thread);
      ends.load_offset = ends.corner.offset;
      ends.load_origin = ends.corner.origin;
    }
    if (ends.stores) ends.corner = corner_of<Output>(thread);
    run_stage<2, Most, RadicesTogether>(thread, sweep, ends);
  }
};

template <int Most, bool Callbacks>
struct Interpreter {
  static constexpr int radices_together = Callbacks || Most > 36 ? 16 : Most > 16 ? 2 : 1;

  template <class Kernel>
  static STOCKADE_INLINE void run(Cluster<Kernel>& cluster) {
    const Script& script = cluster.arguments().script;
    if (script.twiddle.factors > 0)
      cluster.each([](const Thread<Kernel>& thread) { make_factors(thread); });
    if (!script.load.by_stage) cluster.each(LoadSweep<Callbacks>{});
    const bool needs_factors_at_once = script.twiddle.factors > 0 && script.last_sweep == 2;
    if (!script.load.by_stage || needs_factors_at_once) cluster.sync_block();
    STOCKADE_KEEP_LOOP
    for (int i = 1; i < script.last_sweep; ++i) {
      cluster.each(InnerSweep<Most, radices_together>{i});
      if (script.store.by_stage && i + 1 == script.last_sweep) return;
      cluster.sync_block();
    }
    cluster.each(StoreSweep<Callbacks>{});
  }
};

// A tile that fits a block only in registers is `InMemory`: each block of the launch keeps it in
// global memory in place of shared.
template <class Real, int Most, int Threads, bool Callbacks, bool InMemory = false>
struct BuiltIn
    : KernelWith<ScriptArguments, Real, Int64, Threads, 1, 0, Interpreter<Most, Callbacks>> {
  static constexpr bool tile_in_memory = InMemory;

  static STOCKADE_INLINE int threads_in(const ScriptArguments& arguments) {
    return arguments.script.threads;
  }
  static STOCKADE_INLINE int slots_in(const ScriptArguments& arguments) {
    return arguments.script.slots;
  }
};

}  // namespace stockade::kernels
