// Shared memory as a source and sink.
#pragma once

#include "kernels/element.hpp"
#include "kernels/kernel.hpp"
#include "kernels/twins.hpp"

namespace stockade::kernels {

// The slot that the point names.
struct Shared : PlainSink {
  static constexpr bool is_shared = true;
  static constexpr bool repeatable = false;  // its item's thread may be overwriting it

  template <class T>
  static STOCKADE_INLINE Element<int> line(const T& /*thread*/, const Point& point) {
    return {0, 0, 0, 0, point, true, false};
  }

  template <class T>
  static STOCKADE_INLINE Element<int> element(const T& /*thread*/, Element<int> line,
                                              const Point& point) {
    line.offset = point.slot;
    line.point = point;
    return line;
  }

  template <class T>
  static STOCKADE_INLINE ValueOf<T> load(const T& thread, const Element<int>& element) {
    return element.valid ? thread.read(element.base + element.offset) : ValueOf<T>{};
  }

  template <class T>
  static STOCKADE_INLINE void store(const T& thread, const Element<int>& element,
                                    ValueOf<T> value) {
    if (element.valid) thread.write(element.base + element.offset, value);
  }
};

// Shared memory in which higher bits of a slot, moved down by each of `Shifts`, flip the bits that
// choose among `Banks`. That spreads accesses as padding does, and takes no room. `ByDigit`: the
// elements of an item differ in one digit, whose bits no other digit shares.
template <int Banks, bool ByDigit, int... Shifts>
struct Swizzled : Shared {
  template <class T>
  static STOCKADE_INLINE Element<int> line(const T& thread, const Point& point) {
    Element<int> line = Shared::line(thread, point);
    line.origin = ByDigit ? point.slot : 0;
    return line;
  }

  template <class T>
  static STOCKADE_INLINE ValueOf<T> load(const T& thread, const Element<int>& element) {
    return Shared::load(thread, placed(element));
  }

  template <class T>
  static STOCKADE_INLINE void store(const T& thread, const Element<int>& element,
                                    ValueOf<T> value) {
    Shared::store(thread, placed(element), value);
  }

 private:
  static STOCKADE_INLINE int swizzled(int slot) {
    return slot ^ ((0 ^ ... ^ (slot >> Shifts)) & (Banks - 1));
  }

  // The swizzle is linear in the bits, so that of the distance within the item is a constant.
  static STOCKADE_INLINE Element<int> placed(Element<int> element) {
    const int moved = swizzled(element.offset - element.origin);
    element.base = swizzled(element.origin) ^ (moved & (Banks - 1));
    element.offset = moved & -Banks;
    return element;
  }
};

// For a digit of which the tile keeps only the values in the first `Slots` slots.
template <int Slots>
struct Pruned : Shared {
  template <class T>
  static STOCKADE_INLINE Element<int> element(const T& thread, Element<int> line,
                                              const Point& point) {
    line.valid = point.slot - line.point.slot < Slots;
    return Shared::element(thread, line, point);
  }
};

// Rows as they come from the other blocks of a cluster: `Pitch` slots apart, each in order. The
// padding of a tile would cut the sectors in which values travel, and halve their speed.
template <int Pitch>
struct Arrived : Shared {
  template <class T>
  static STOCKADE_INLINE Element<int> element(const T& thread, Element<int> line, Point point) {
    point.slot = point.coordinate[0] + point.coordinate[line_axis] * Pitch;
    return Shared::element(thread, line, point);
  }
};

using InOrder = Digits<Digit<unbounded, 1, 0, 1>>;

// The transposition between two passes of a cluster kernel. Line l of this pass becomes position
// l of the next, whose slot `Slots` gives; position (p0, p1) becomes line p0 + p1 * Pitch, and
// lines are `LineStride` slots apart. Slot `Counter` counts the values that have arrived.
template <class These, class Next, class Slots, int Pitch, int LineStride, int Counter>
struct Scatter : PlainSink {
  static constexpr int counter = Counter;

  static STOCKADE_INLINE int values_sent_to(int block) {
    return These::total / These::group * Next::of_block(block);
  }

  template <class T>
  static STOCKADE_INLINE Element<int> line(const T& thread, const Point& point) {
    const int line = These::in_cluster(thread, point);
    const bool spare = These::is_spare(thread, line);
    const int position = spare ? 0 : row_of_line(divided<These::group>(line), These::twins);
    return {Slots::slot({0, {position}}), 0, 0, position, point, true, spare};
  }

  template <class T>
  static STOCKADE_INLINE Element<int> element(const T& /*thread*/, Element<int> line,
                                              const Point& point) {
    line.point = point;
    return line;
  }

  template <class T>
  static STOCKADE_INLINE void store(const T& thread, const Element<int>& element,
                                    ValueOf<T> value) {
    const int(&at)[line_axis + 1] = element.point.coordinate;
    const int member = modulo<These::group>(at[line_axis]);
    const int line = line_of_row(at[0] + at[1] * Pitch, Next::twins) * These::group + member;
    const int block = divided<Next::lines>(line);
    const int slot = element.base + (line - block * Next::lines) * LineStride;
    if (element.valid && !element.spare) thread.send(block, slot, Counter, value);
  }
};

}  // namespace stockade::kernels
