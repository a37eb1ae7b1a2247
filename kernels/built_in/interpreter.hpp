// The one step of a built-in kernel, which carries out the Script in its arguments.
#pragma once

#include "kernels/built_in/stages.hpp"
#include "kernels/operations/real_pairs.hpp"
#include "kernels/shared_memory.hpp"

namespace stockade::kernels {

// The part of a slot that Rader's permutation gives, if the weight has a reciprocal; see Permuted.
template <class T>
STOCKADE_INLINE int permuted_slot(const T& thread, Divisor prime_weight, int position) {
  if (prime_weight.reciprocal == 0) return 0;
  const Script& script = thread.arguments.script;
  const int units = quotient(position, prime_weight);
  return read_slot(thread.arguments.permutation + units -
                   quotient(units, script.by_prime) * script.prime);
}

template <class T>
STOCKADE_INLINE Point point_of(const T& thread, const ScriptSweep& sweep, int item) {
  const Script& script = thread.arguments.script;
  int slot = 0;
  unsigned low = 0;
  unsigned high = 0;
  STOCKADE_KEEP_LOOP
  for (int i = sweep.first_digit; i < sweep.first_digit + sweep.digit_count; ++i) {
    const ScriptDigit& digit = script.digits[i];
    const int units = quotient(item, digit.weight);
    slot += units * digit.slot;
    low += units * digit.low;
    high += units * digit.high;
  }
  Point point{slot,
              {static_cast<int>(low & 0xffff), static_cast<int>(low >> 16),
               static_cast<int>(high & 0xffff), static_cast<int>(high >> 16)}};
  point.slot += permuted_slot(thread, sweep.prime_weight, point.coordinate[0]);
  return point;
}

// The tile of a pre- or post-process, whose items are single pairs of bins.
struct AnyTile {
  template <class T>
  static STOCKADE_INLINE int length(const T& thread, int axis) {
    return thread.arguments.script.mirror.lengths[axis];
  }

  template <class T>
  static STOCKADE_INLINE int offset(const T& thread) {
    return thread.arguments.script.mirror.twiddles;
  }

  template <class T>
  static STOCKADE_INLINE int slot(const T& thread, const Point& point) {
    const Script& script = thread.arguments.script;
    const int(&at)[line_axis + 1] = point.coordinate;
    int slot = 0;
    STOCKADE_KEEP_LOOP
    for (int i = 0; i < script.mirror.digit_count; ++i) {
      const ScriptDigit& digit = script.digits[script.mirror.first_digit + i];
      const int units = quotient(digit.low == 0   ? at[0]
                                 : digit.low == 1 ? at[1]
                                                  : at[2],
                                 digit.weight);
      slot += units * digit.slot;
    }
    return slot;
  }
};

struct MirrorSlots : Shared {
  template <class T>
  static STOCKADE_INLINE Element<int> line(const T& thread, const Point& point) {
    Element<int> line = Shared::line(thread, point);
    line.base = permuted_slot(thread, thread.arguments.script.mirror.prime_weight, line.position());
    return line;
  }
};

// A chirp on values in shared memory.
struct TileChirp : InTile<0> {
  template <class T>
  static STOCKADE_INLINE int length(const T& thread) {
    return thread.arguments.script.mirror.lengths[0];
  }
};

struct Zeros : Shared {
  template <class T>
  static STOCKADE_INLINE ValueOf<T> load(const T& /*thread*/, const Element<int>& /*element*/) {
    return {};
  }
};

template <class Narrow, int Most, bool Callbacks>
struct Interpreter {
  template <class Kernel>
  static STOCKADE_INLINE void run(Cluster<Kernel>& cluster) {
    const Script& script = cluster.arguments().script;
    if (script.twiddle.factors > 0) {
      cluster.each([](const Thread<Kernel>& thread) { make_factors(thread); });
      cluster.sync_block();
    }
    bool first = true;
    STOCKADE_KEEP_LOOP
    for (int i = 0; i < script.sweep_count; ++i) {
      const ScriptSweep& sweep = script.sweeps[i];
      const bool is_stage = sweep.action >= Action::butterfly;
      if (!is_stage && ((sweep.loads && script.load.plain) || (sweep.stores && script.store.plain)))
        continue;
      if (!first) cluster.sync_block();
      first = false;
      cluster.each([&](const Thread<Kernel>& thread) {
        is_stage ? run_stages(thread, sweep) : run_moves(thread, sweep);
      });
    }
  }

 private:
  using Bins = MirrorIn<AnyTile, Digit<1, 0, 0, 1>>;

  template <class Source, class Sink>
  using Move = Stage<Digit<1, 0, 0, 1>, Source, Butterfly, Sink>;

  template <class T>
  static STOCKADE_INLINE void make_factors(const T& thread) {
    const Script& script = thread.arguments.script;
    const ScriptTwiddle& twiddle = script.twiddle;
    STOCKADE_KEEP_LOOP
    for (int item = thread.id; item < twiddle.factors * script.lines; item += script.threads) {
      const int line = quotient(item, twiddle.factors);
      const int number = item - line * twiddle.factors;
      const int k = number < twiddle.split ? number : (number - twiddle.split) * twiddle.split;
      const Int64 origin = AnyLines<Output>::line(thread, {0, {0, 0, 0, line}}).origin;
      thread.write(twiddle.first_slot + line * twiddle.pitch + number,
                   root_power<T>(thread.arguments.roots, origin * k));
    }
  }

  template <class T>
  static STOCKADE_INLINE void run_stages(const T& thread, const ScriptSweep& sweep) {
    ValueOf<T> x[Most] = {};
    STOCKADE_KEEP_LOOP
    for (int item = thread.id; item < sweep.end_item; item += thread.arguments.script.threads) {
      run_stage(thread, sweep, point_of(thread, sweep, item), x);
    }
  }

  // Like Sweep: the reads of `Width` items are in flight together, and spare threads repeat one.
  template <int Width, class Body, class T>
  static STOCKADE_INLINE void run_items(const T& thread, const ScriptSweep& sweep) {
    const int threads = thread.arguments.script.threads;
    STOCKADE_KEEP_LOOP
    for (int first = sweep.first_item + thread.id; first < sweep.end_item;
         first += Width * threads) {
      Point points[Width];
      typename Body::template Item<ValueOf<T>> items[Width];
      STOCKADE_UNROLL
      for (int i = 0; i < Width; ++i) {
        points[i] = point_of(thread, sweep,
                             first + i * threads < sweep.end_item ? first + i * threads : first);
      }
      STOCKADE_UNROLL
      for (int i = 0; i < Width; ++i) Body::read(thread, points[i], items[i]);
      STOCKADE_UNROLL
      for (int i = 0; i < Width; ++i) {
        if (first + i * threads >= sweep.end_item) break;
        Body::change(thread, points[i], items[i]);
        Body::write(thread, points[i], items[i]);
      }
    }
  }

  template <int Width, class Source, class T>
  static STOCKADE_INLINE void run_loads(const T& thread, const ScriptSweep& sweep) {
    if (sweep.action == Action::load) return run_items<Width, Move<Source, Shared>>(thread, sweep);
    run_items<(Width + 1) / 2, RealPreProcess<Bins, Source, MirrorSlots>>(thread, sweep);
  }

  template <class Sink, class T>
  static STOCKADE_INLINE void run_stores(const T& thread, const ScriptSweep& sweep) {
    if (sweep.action == Action::store) return run_items<1, Move<Shared, Sink>>(thread, sweep);
    run_items<1, RealPostProcess<Bins, MirrorSlots, Sink>>(thread, sweep);
  }

  // Each choice is code to compile, so only the usual ones are wide. A callback is never repeated.
  template <class T>
  static STOCKADE_INLINE void run_moves(const T& thread, const ScriptSweep& sweep) {
    using Real = RealOf<T>;
    const Script& script = thread.arguments.script;
    if (sweep.action == Action::load || sweep.action == Action::pre_process) {
      if (script.load.plain) return run_loads<4, PlainEnd<Input, Real>>(thread, sweep);
      if (script.load.scalar_bytes < sizeof(Real))
        return run_loads<1, AnyEnd<Input, Narrow, Callbacks>>(thread, sweep);
      run_loads<Callbacks ? 1 : 2, AnyEnd<Input, Real, Callbacks>>(thread, sweep);
    } else if (sweep.action == Action::store || sweep.action == Action::post_process) {
      if (script.store.plain) return run_stores<PlainEnd<Output, Real>>(thread, sweep);
      if (script.store.scalar_bytes < sizeof(Real))
        return run_stores<AnyEnd<Output, Narrow, Callbacks>>(thread, sweep);
      run_stores<AnyEnd<Output, Real, Callbacks>>(thread, sweep);
    } else if (sweep.action == Action::chirp) {
      run_items<1, Move<Chirped<TileChirp, Shared>, Shared>>(thread, sweep);
    } else if (sweep.action == Action::unchirp) {
      run_items<1, Move<Shared, Chirped<TileChirp, Shared>>>(thread, sweep);
    } else {
      run_items<1, Move<Zeros, Shared>>(thread, sweep);
    }
  }
};

// `Narrow` is the stored type that has half the bits of `Real`.
template <class Real, class Narrow, int Most, int Threads, bool Callbacks>
struct BuiltIn : KernelWith<ScriptArguments, Real, Int64, Threads, 1, 0,
                            Interpreter<Narrow, Most, Callbacks>> {
  static STOCKADE_INLINE int threads_in(const ScriptArguments& arguments) {
    return arguments.script.threads;
  }
  static STOCKADE_INLINE int slots_in(const ScriptArguments& arguments) {
    return arguments.script.slots;
  }
};

}  // namespace stockade::kernels
