// The sweeps of a built-in kernel that take single values, or single pairs of bins.
#pragma once

#include "kernels/built_in/ends.hpp"
#include "kernels/methods/convolve.hpp"
#include "kernels/shared_memory.hpp"

namespace stockade::kernels {

// One value of a sweep.
struct Located {
  int item;
  unsigned along;  // its leg
  int slot;
  int line;
  int position;
  int entry;
  bool valid;
};

// The reads of `Width` values are in flight together. `read` returns what `write` takes.
template <int Width, class T, class Read, class Write>
STOCKADE_INLINE void each_value(const T& thread, const ScriptSweep& sweep, int lines, Read read,
                                Write write) {
  const int threads = thread.arguments.script.threads;
  STOCKADE_KEEP_LOOP
  for (int first = sweep.first_value + thread.id; first < sweep.end_value;
       first += Width * threads) {
    Located at[Width];
    decltype(read(at[0])) values[Width] = {};
    STOCKADE_UNROLL
    for (int i = 0; i < Width; ++i) {
      const bool exists = i == 0 || first + i * threads < sweep.end_value;
      const int number = exists ? first + i * threads : first;
      const int along = quotient(number, sweep.by_items);
      const int index = number - along * sweep.items;
      const ScriptItem item = item_in(thread.arguments.table[sweep.words + index]);
      at[i] = {index,
               static_cast<unsigned>(along),
               item.slot + along * sweep.leg_slots,
               item.line,
               item.position + along * sweep.leg_weight,
               item.entry,
               exists && item.line < lines};
    }
    STOCKADE_UNROLL
    for (int i = 0; i < Width; ++i) values[i] = read(at[i]);
    STOCKADE_UNROLL
    for (int i = 0; i < Width; ++i) write(at[i], values[i]);
  }
}

// The values of a sweep as elements of one end.
template <class End, class T>
struct ScriptElements {
  const T& thread;
  const ScriptSweep& sweep;
  Corner corner = corner_of<End>(thread);
  const ScriptEnd& end = end_in(thread.arguments.script, End{});
  int residue = end.fold.whole ? origin_residue() : 0;

  [[nodiscard]] STOCKADE_INLINE int origin_residue() const {
    Unsigned64 origin = corner.origin;
    return static_cast<int>(take_remainder(origin, end.fold_factor));
  }

  // `side` chooses the offsets. The second bin of a pair runs backwards.
  [[nodiscard]] STOCKADE_INLINE Element<Int64> of(const Located& at, int side,
                                                  bool backwards = false) const {
    const Int64 offset = thread.arguments.table[sweep.offsets[side] + at.item];
    const Int64 origin = origin_of<End>(thread, corner, at.line);
    const int position =
        backwards ? thread.arguments.script.half_length - at.position : at.position;
    return {corner.offset,
            offset + at.along * (backwards ? -end.leg_stride : end.leg_stride),
            origin + static_cast<unsigned>(position) * End::of(thread.arguments).axis_weight,
            origin,
            {0, {position, residue + at.entry, backwards ? 1 : 0, at.line}},
            at.valid,
            false};
  }
};

template <int Width, class Source, class T>
STOCKADE_INLINE void load_values(const ScriptElements<Input, T>& elements) {
  const T& thread = elements.thread;
  each_value<Width>(
      thread, elements.sweep, elements.corner.lines,
      [&](const Located& at) { return Source::load(thread, elements.of(at, 0)); },
      [&](const Located& at, ValueOf<T> value) {
        if (at.valid) thread.write(at.slot, value);
      });
}

template <int Width, class Sink, class T>
STOCKADE_INLINE void store_values(const ScriptElements<Output, T>& elements) {
  const T& thread = elements.thread;
  struct Prepared {
    Element<Int64> element;
    ValueOf<T> value;
  };
  each_value<Width>(
      thread, elements.sweep, elements.corner.lines,
      [&](const Located& at) {
        const Element<Int64> element = elements.of(at, 1);
        return Prepared{element, Sink::prepare(thread, element, thread.read(at.slot))};
      },
      [&](const Located& /*at*/, const Prepared& prepared) {
        Sink::store(thread, prepared.element, prepared.value);
      });
}

// A chirp on values in shared memory.
struct TileChirp : InTile<0> {
  template <class T>
  static STOCKADE_INLINE int length(const T& thread) {
    return thread.arguments.script.half_length;
  }
};

template <class T>
STOCKADE_INLINE void change_values(const T& thread, const ScriptSweep& sweep) {
  using Tile = Chirped<TileChirp, Shared>;
  const auto element = [](const Located& at) {
    return Element<int>{0, at.slot, 0, 0, {at.slot, {at.position}}, at.valid, false};
  };
  const auto each = [&](auto read) {
    each_value<2>(
        thread, sweep, thread.arguments.script.lines, read,
        [&](const Located& at, ValueOf<T> value) { Shared::store(thread, element(at), value); });
  };
  if (sweep.action == Action::clear)
    return each([](const Located& /*at*/) { return ValueOf<T>{}; });
  if (sweep.action == Action::chirp)
    return each([&](const Located& at) { return Tile::load(thread, element(at)); });
  each([&](const Located& at) {
    return Tile::prepare(thread, element(at), Shared::load(thread, element(at)));
  });
}

// As RealProduct.
template <class T>
STOCKADE_INLINE void multiply_pairs(const T& thread, const ScriptSweep& sweep) {
  const ScriptArguments& arguments = thread.arguments;
  const Script& script = arguments.script;
  const Corner corner = corner_of<Input>(thread);
  const auto multiply = [&](const Located& at, int second) {
    const int k = at.position;
    const int m = script.half_length;
    const Int64 row = arguments.table[sweep.offsets[0] + at.item];
    const Int64 negated = arguments.table[sweep.offsets[1] + at.item];
    const bool shared = k == 0 || 2 * k == m;
    if (!at.valid || 2 * k > m || (shared && negated < row)) return;
    const Int64 first = origin_of<Input>(thread, corner, at.line) * script.spectrum_pitch;
    const auto factor = [&](Int64 bin) {
      return script.spectrum_pitch != 0 ? line_entry<T>(arguments.spectrum, first + bin)
                                        : table_entry<T>(arguments.spectrum, bin);
    };
    ValueOf<T> low = factor(row + k);
    ValueOf<T> high = factor(negated + m - k);
    if (k == 0) {
      low = hermitian_part(low, factor(negated));
      high = hermitian_part(high, factor(row + m));
      second -= script.period_slots;
    }
    ValueOf<T> a = thread.read(at.slot);
    ValueOf<T> b = thread.read(second);
    multiply_pair(table_entry<T>(arguments.twiddles, sweep.twiddles + k), k == 0, low, high, a, b);
    thread.write(at.slot, a);
    if (second != at.slot) thread.write(second, b);
  };
  each_value<1>(
      thread, sweep, corner.lines,
      [&](const Located& at) { return at.entry - static_cast<int>(at.along) * sweep.leg_slots; },
      multiply);
}

// Bins k and M - k, with w^k; see RealPreProcess and RealPostProcess.
template <class End, class T>
struct BinPair {
  Element<Int64> first;
  Element<Int64> second;
  int second_slot;
  bool in_middle;
  ValueOf<T> w;
  ValueOf<T> a;
  ValueOf<T> b;

  static STOCKADE_INLINE BinPair of(const ScriptElements<End, T>& elements, Located at) {
    const ScriptArguments& arguments = elements.thread.arguments;
    const int past_middle = 2 * at.position - arguments.script.half_length;
    at.valid = at.valid & (past_middle <= 0);
    const Element<Int64> first = elements.of(at, 0);
    const int to_twin =
        arguments.script.twins != 0 ? distance_to_twin(static_cast<int>(first.origin)) : 0;
    return {first,
            elements.of(at, 1, true),
            at.entry - static_cast<int>(at.along) * elements.sweep.leg_slots +
                to_twin * arguments.script.line_slots,
            past_middle == 0,
            in_all_lanes<RealOf<T>>(load_if<Caching::normal>(
                at.valid, reinterpret_cast<const EntryOf<T>*>(arguments.twiddles) +
                              (elements.sweep.twiddles + at.position))),
            ValueOf<T>{},
            ValueOf<T>{}};
  }
};

template <int Width, class Source, class T>
STOCKADE_INLINE void pre_process_values(const ScriptElements<Input, T>& elements) {
  const T& thread = elements.thread;
  const Script& script = thread.arguments.script;
  const auto read = [&](const Located& at) {
    auto pair = BinPair<Input, T>::of(elements, at);
    pair.second.valid = pair.second.valid & !(script.one_axis & pair.in_middle);
    pair.a = Source::load(thread, pair.first);
    pair.b = Source::load(thread, pair.second);
    return pair;
  };
  const auto write = [&](const Located& at, BinPair<Input, T> pair) {
    if (!pair.first.valid) return;
    if (script.one_axis & pair.in_middle) pair.b = pair.a;
    if (at.position == 0 && script.one_axis) {
      pair.a.im = pair.b.im = RealOf<T>{};
    } else if (at.position == 0) {
      const Int64 row = script.half_length * thread.arguments.load.axis_stride[0];
      pair.first.base += row;
      pair.second.base -= row;
      pair.a = hermitian_part(pair.a, Source::load(thread, pair.second));
      pair.b = hermitian_part(pair.b, Source::load(thread, pair.first));
    }
    pre_process_pair(pair.w, pair.a, pair.b);
    thread.write(at.slot, pair.a);
    if (!pair.in_middle && at.position != 0) thread.write(pair.second_slot, pair.b);
  };
  each_value<Width>(thread, elements.sweep, elements.corner.lines, read, write);
}

template <int Width, class Sink, class T>
STOCKADE_INLINE void post_process_values(const ScriptElements<Output, T>& elements) {
  const T& thread = elements.thread;
  const auto write = [&](const Located& at, BinPair<Output, T> pair) {
    if (!pair.first.valid) return;
    pair.a = thread.read(at.slot);
    pair.b = thread.read(pair.second_slot -
                         (at.position == 0 ? thread.arguments.script.period_slots : 0));
    post_process_pair(pair.w, at.position == 0, pair.a, pair.b);
    pair.second.valid = !pair.in_middle;
    Sink::store(thread, pair.first, Sink::prepare(thread, pair.first, pair.a));
    Sink::store(thread, pair.second, Sink::prepare(thread, pair.second, pair.b));
  };
  each_value<Width>(
      thread, elements.sweep, elements.corner.lines,
      [&](const Located& at) { return BinPair<Output, T>::of(elements, at); }, write);
}

}  // namespace stockade::kernels
