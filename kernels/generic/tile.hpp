// The tile of a generic kernel in shared memory. Element `position * lines + line` has one slot
// from its load to its store, and every step works in place.
#pragma once

#include "kernels/generic/script.hpp"
#include "kernels/methods/stockham.hpp"
#include "kernels/operations/real_pairs.hpp"
#include "kernels/shared_memory.hpp"

namespace stockade::kernels {

STOCKADE_INLINE int quotient(int x, const Divisor& divisor) {
  const unsigned long long twice = 2U * x;
  return static_cast<int>(twice * divisor.reciprocal >> 32);
}

// Folding the higher bits into those of the bank spreads any power-of-two stride over all banks.
template <class T>
STOCKADE_INLINE int slot_of(int element) {
  constexpr int bank_bits = sizeof(ValueOf<T>) == 8 ? 4 : 3;
  int higher = 0;
  STOCKADE_UNROLL
  for (int shift = bank_bits; shift < 11; shift += bank_bits) higher ^= element >> shift;
  return element ^ (higher & ((1 << bank_bits) - 1));
}

// Where the stages leave bin k. The extra bin of a real transform stays past the others.
STOCKADE_INLINE int digits_reversed(const Script& script, int k) {
  int position = 0;
  STOCKADE_UNROLL
  for (const ScriptDigit& digit : script.digits)
    position += quotient(k, digit.weight) * digit.carry;
  return k == script.points ? k : position;
}

enum class Order {
  natural,
  reversed,
  of_result,  // reversed, unless a convolution has undone that
};

// The tile as a source and sink.
template <Order Positions>
struct InShared : Shared {
  template <class T>
  static STOCKADE_INLINE Element<int> element(const T& thread, const Element<int>& line,
                                              Point point) {
    const Script& script = thread.arguments.script;
    const bool reversed =
        Positions == Order::reversed || (Positions == Order::of_result && !script.convolves);
    const int position =
        reversed ? digits_reversed(script, point.coordinate[0]) : point.coordinate[0];
    point.slot = slot_of<T>(position << script.line_bits | point.coordinate[line_axis]);
    return Shared::element(thread, line, point);
  }
};

// Each thread keeps to one line, and takes every `step`th position from `first` on.
struct Walk {
  int line;
  int first;
  int step;

  template <class T>
  STOCKADE_INLINE Walk(const T& thread, const ScriptEnd& end) {
    constexpr int thread_bits = 8;
    static_assert(generic_threads == 1 << thread_bits);
    const int bits = thread.arguments.script.line_bits;
    step = generic_threads >> bits;
    line = end.lines_first ? thread.id & ((1 << bits) - 1) : thread.id >> (thread_bits - bits);
    first = end.lines_first ? thread.id >> bits : thread.id & (step - 1);
  }

  [[nodiscard]] STOCKADE_INLINE Point at(int position) const { return {0, {position, 0, 0, line}}; }
};

// Moves this thread's share of the first `count` positions of its line, `Width` at a time.
template <int Width, class Source, class Sink, class T, class From, class To>
STOCKADE_INLINE void move(const T& thread, const Walk& walk, const From& from, const To& to,
                          int count) {
  STOCKADE_KEEP_LOOP
  for (int first = walk.first; first < count; first += Width * walk.step) {
    ValueOf<T> x[Width];
    STOCKADE_UNROLL
    for (int i = 0; i < Width; ++i) {
      auto element = Source::element(thread, from, walk.at(first + i * walk.step));
      element.valid = element.position() < count;
      x[i] = Source::load(thread, element);
    }
    STOCKADE_UNROLL
    for (int i = 0; i < Width; ++i) {
      auto element = Sink::element(thread, to, walk.at(first + i * walk.step));
      element.valid = element.position() < count;
      Sink::store(thread, element, Sink::prepare(thread, element, x[i]));
    }
  }
}

// RealPostProcess or RealPreProcess, in place. The middle bin is simply written twice.
template <bool Post, class Kernel>
STOCKADE_INLINE void pair_bins(Cluster<Kernel>& cluster, const ScriptEnd& end) {
  using Tile = InShared<Post ? Order::of_result : Order::natural>;
  using Bins = Mirror<0, 1, 1, Digit<1, 0, 0, 1>, Digits<>, 0>;
  cluster.each([&](const Thread<Kernel>& thread) {
    const Walk walk(thread, end);
    const int half_length = thread.arguments.script.length;
    const auto line = Tile::line(thread, walk.at(0));
    STOCKADE_KEEP_LOOP
    for (int k = walk.first; 2 * k <= half_length; k += walk.step) {
      const auto low = Tile::element(thread, line, walk.at(k));
      const auto high = Tile::element(thread, line, walk.at(half_length - k));
      auto a = Tile::load(thread, low);
      auto b = Post && k == 0 ? a : Tile::load(thread, high);
      if (!Post && k == 0) a.im = b.im = 0;
      Bins::combine(thread, walk.at(k), 0, a, b);
      Tile::store(thread, low, Post ? a - b : a + b);
      Tile::store(thread, high, conj(Post ? a + b : a - b));
    }
  });
  cluster.sync_block();
}

// One stage, in frequency or in time, as Dif and Dit. `Radix` counts down to that of the digit.
template <int Radix = largest_generic_radix, class T>
STOCKADE_INLINE void transform_digit(const T& thread, const ScriptDigit& digit, bool in_time) {
  if constexpr (Radix > 2) {
    if (digit.radix < Radix) return transform_digit<Radix - 1>(thread, digit, in_time);
  }
  using Table = Twiddles<0, 0, (Radix < generic_twiddle_split ? Radix : generic_twiddle_split)>;
  const Script& script = thread.arguments.script;
  const int span = digit.span.value;
  const int leg = span << script.line_bits;
  STOCKADE_KEEP_LOOP
  for (int item = thread.id; item < digit.items; item += generic_threads) {
    const int group = quotient(item >> script.line_bits, digit.span);
    const int j = digit.twiddles + (item >> script.line_bits) - group * span;
    const int first = item + group * (Radix - 1) * leg;
    ValueOf<T> x[Radix];
    STOCKADE_UNROLL
    for (int r = 0; r < Radix; ++r) x[r] = thread.read(slot_of<T>(first + r * leg));
    if (span > 1 && in_time) Table::apply(j, x, thread, span);
    butterfly(x);
    if (span > 1 && !in_time) Table::apply(j, x, thread, span);
    STOCKADE_UNROLL
    for (int r = 0; r < Radix; ++r) thread.write(slot_of<T>(first + r * leg), x[r]);
  }
}

}  // namespace stockade::kernels
