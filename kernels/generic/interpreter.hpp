// The one step of a generic kernel, which carries out the Script in its arguments.
#pragma once

#include "kernels/generic/ends.hpp"
#include "kernels/generic/tile.hpp"

namespace stockade::kernels {

// The scope of the operations that apply within the tile.
struct InScript : InTile<0> {
  template <class T>
  static STOCKADE_INLINE int length(const T& thread) {
    return thread.arguments.script.length;
  }
};

// The product in the middle of Convolve, as a sink.
struct TimesSpectrum : InShared<Order::reversed> {
  template <class T>
  static STOCKADE_INLINE Element<int> line(const T& thread, const Point& start) {
    const Script& script = thread.arguments.script;
    Element<int> line = Shared::line(thread, start);
    const bool one_row = script.length != script.points;
    if (!one_row) line.origin = static_cast<int>(AnyLines<Output>::line(thread, start).origin);
    return line;
  }

  template <class T>
  static STOCKADE_INLINE ValueOf<T> prepare(const T& thread, const Element<int>& element,
                                            ValueOf<T> value) {
    const Int64 row = Int64{element.origin} * thread.arguments.script.points;
    const int k = element.valid ? element.position() : 0;
    return conj(value * table_entry<T>(thread.arguments.spectrum, row + k));
  }
};

template <class Narrow, bool Callbacks>
struct Interpreter {
  using Natural = InShared<Order::natural>;
  using Result = InShared<Order::of_result>;

  template <class Kernel>
  static STOCKADE_INLINE void run(Cluster<Kernel>& cluster) {
    const Script& script = cluster.arguments().script;
    cluster.each([&](const Thread<Kernel>& thread) { load(thread, script.load); });
    cluster.sync_block();
    before_stages(cluster, script);
    stages(cluster, script);
    after_stages(cluster, script);
    cluster.each([&](const Thread<Kernel>& thread) { store(thread, script.store); });
  }

  template <class T>
  static STOCKADE_INLINE void load(const T& thread, const ScriptEnd& end) {
    const Walk walk(thread, end);
    const auto from = AnyLines<Input>::line(thread, walk.at(0));
    const auto to = Natural::line(thread, walk.at(0));
    with_port<Input>(thread, end, [&](auto port) {
      move<decltype(port)::width, decltype(port), Natural>(thread, walk, from, to, end.positions);
    });
  }

  template <class T>
  static STOCKADE_INLINE void store(const T& thread, const ScriptEnd& end) {
    const Walk walk(thread, end);
    const auto from = Result::line(thread, walk.at(0));
    const auto to = AnyLines<Output>::line(thread, walk.at(0));
    with_port<Output>(thread, end, [&](auto port) {
      move<1, Result, AnyTwiddles<decltype(port)>>(thread, walk, from, to, end.positions);
    });
  }

  template <class End, class T, class Use>
  static STOCKADE_INLINE void with_port(const T& thread, const ScriptEnd& end, Use use) {
    const EndArguments& memory = End::of(thread.arguments);
    end.narrow ? with_operations<End, Narrow, Callbacks>(memory, end, use)
               : with_operations<End, RealOf<T>, Callbacks>(memory, end, use);
  }

  template <class Source, class Sink, class Kernel>
  static STOCKADE_INLINE void in_place(Cluster<Kernel>& cluster, int count) {
    cluster.each([&](const Thread<Kernel>& thread) {
      const Walk walk(thread, thread.arguments.script.store);
      move<4, Source, Sink>(thread, walk, Source::line(thread, walk.at(0)),
                            Sink::line(thread, walk.at(0)), count);
    });
    cluster.sync_block();
  }

  template <class Kernel>
  static STOCKADE_INLINE void before_stages(Cluster<Kernel>& cluster, const Script& script) {
    if (script.real_step == RealStep::pre_process) {
      pair_bins<false>(cluster, script.load);
    } else if (script.real_step == RealStep::unfold) {
      in_place<Hermitian<InScript, true, Natural>, Natural>(cluster, script.length);
    }
    if (script.length != script.points) {
      in_place<Chirped<InScript, Natural>, Natural>(cluster, script.points);
    }
  }

  // Down the digits and, for a convolution, up again. One loop keeps one copy of the butterflies.
  template <class Kernel>
  static STOCKADE_INLINE void stages(Cluster<Kernel>& cluster, const Script& script) {
    const int digits = script.digit_count;
    STOCKADE_KEEP_LOOP
    for (int stage = 0; stage < (script.convolves ? 2 : 1) * digits; ++stage) {
      if (stage == digits) {
        in_place<InShared<Order::reversed>, TimesSpectrum>(cluster, script.points);
      }
      const bool in_time = stage >= digits;
      const ScriptDigit& digit = script.digits[in_time ? 2 * digits - 1 - stage : stage];
      cluster.each([&](const Thread<Kernel>& thread) { transform_digit(thread, digit, in_time); });
      cluster.sync_block();
    }
  }

  template <class Kernel>
  static STOCKADE_INLINE void after_stages(Cluster<Kernel>& cluster, const Script& script) {
    if (script.length != script.points) {
      in_place<Natural, Chirped<InScript, Natural>>(cluster, script.length);
    }
    if (script.real_step == RealStep::post_process) {
      pair_bins<true>(cluster, script.store);
    } else if (script.real_step == RealStep::fold) {
      in_place<Result, Hermitian<InScript, true, Result>>(cluster, script.store.positions);
    }
  }
};

template <class Real, class Narrow, bool Callbacks>
using GenericKernel =
    KernelWith<ScriptArguments, Real, Int64, generic_threads, 1,
               generic_shared_bytes / sizeof(Real) / 2, Interpreter<Narrow, Callbacks>>;

}  // namespace stockade::kernels
