// Sources and sinks share one interface, so that operations can wrap any of them:
//   line(thread, point)              the element at an item's point, which finds its line
//   element(thread, line, point)     another element of that line
//   load(thread, element)
//   repeatable                       whether loading an element once more does no harm
//   is_shared                        whether it is the block's own shared memory
//   calls_back                       whether a callback makes its accesses
//   prepare(thread, element, value)  the arithmetic of a store
//   store(thread, element, value)    the access itself; an item prepares all its values first,
//                                    so that no read of a table has to wait for a store
#pragma once

#include "kernels/digits.hpp"

namespace stockade::kernels {

template <class Index>
struct Element {
  // Their sum is a slot of shared memory, or counts scalars of global memory. An item's elements
  // share the base, and their offsets are mostly constants that instructions can hold.
  Index base;
  Index offset;
  Index index;   // its place in the whole transform of which the kernel is one pass
  Index origin;  // `index` at the start of its line
  Point point;
  bool valid;  // false: loads as zero and is not stored
  bool spare;  // its line lies past the end of the batch and repeats the last one
  int start = point.coordinate[0];  // the position of its item's first element

  [[nodiscard]] STOCKADE_INLINE int position() const { return point.coordinate[0]; }

  // The distance from `start` is known at compile time. Where D divides it, the elements of an item
  // share one division.
  template <int D>
  [[nodiscard]] STOCKADE_INLINE int position_over() const {
    return divided<D>(start + (position() - start) % D) + (position() - start) / D;
  }

  template <int D>
  [[nodiscard]] STOCKADE_INLINE int position_modulo() const {
    return modulo<D>(start + (position() - start) % D);
  }
};

// How lines are shared out: `Total` to a cluster and `Lines` to each of its blocks, until none is
// left. A cluster that takes a `Group` of neighbouring transforms interleaves their lines.
// The last `Overlap` columns of a cluster are also the first of the next. Unless `Twins` is 0,
// that many lines in a row are numbered as twins.hpp says.
template <int Lines, int Total, int Group, int Overlap, int Twins>
struct LineShares {
  static constexpr int twins = Twins;
  static constexpr int lines = Lines;
  static constexpr int total = Total;
  static constexpr int group = Group;
  static constexpr int overlap = Overlap;
  static constexpr int columns = Group > 1 ? Group : Total;
  static constexpr int advance = Total / columns * (columns - Overlap);

  static STOCKADE_INLINE int of_block(int block) {
    const int left = Total - block * Lines;
    return left > Lines ? Lines : left > 0 ? left : 0;
  }

  template <class T>
  static STOCKADE_INLINE int in_cluster(const T& thread, const Point& point) {
    return thread.block * Lines + point.coordinate[line_axis];
  }

  template <class T>
  static STOCKADE_INLINE bool is_spare(const T& /*thread*/, int line) {
    return T::Kernel::blocks * Lines > Total && line >= Total;
  }

  // Whether the last cluster can reach past the end of the batch.
  template <class T>
  static STOCKADE_INLINE bool may_overrun(const T& /*thread*/) {
    return (T::Kernel::blocks > 1 ? Group : Lines) > 1;
  }

  // The number of a line when each transform's lines are counted in a row.
  static STOCKADE_INLINE int in_order(int line) {
    return modulo<Group>(line) * (Total / Group) + divided<Group>(line);
  }

  static STOCKADE_INLINE int column(const Point& point) {
    return Group > 1 ? modulo<Group>(point.coordinate[line_axis]) : point.coordinate[line_axis];
  }
};

// No callback is called for a spare line. One branch skips its whole item, since the calls would
// wait for each other behind a branch each.
template <class End, class Index>
STOCKADE_INLINE bool skips(const Element<Index>& line) {
  return End::calls_back && line.spare;
}

// A load in two parts, so that nothing waits for a value before the last read is on its way. Only
// plain global memory leaves anything to decode.
template <class Source>
struct Loader {
  template <class Value>
  using Fetched = Value;

  template <class T, class Index>
  static STOCKADE_INLINE auto fetch(const T& thread, const Element<Index>& element) {
    return Source::load(thread, element);
  }

  template <class T, class Value>
  static STOCKADE_INLINE Value decode(const T& /*thread*/, Value value) {
    return value;
  }
};

// A sink with no arithmetic of its own.
struct PlainSink {
  static constexpr bool is_shared = false;
  static constexpr bool calls_back = false;

  template <class T, class Index, class Value>
  static STOCKADE_INLINE Value prepare(const T& /*thread*/, const Element<Index>& /*element*/,
                                       Value value) {
    return value;
  }
};

}  // namespace stockade::kernels
