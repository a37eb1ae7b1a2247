// Shared memory as a source and sink.
#pragma once

#include "kernels/element.hpp"
#include "kernels/kernel.hpp"

namespace stockade::kernels {

// The slot that the point names.
struct Shared {
  template <class T>
  static STOCKADE_INLINE Element<int> line(const T& /*thread*/, const Point& point) {
    return {0, 0, 0, 0, point.coordinate[line_axis], true, false};
  }

  template <class T>
  static STOCKADE_INLINE Element<int> element(const T& /*thread*/, Element<int> line,
                                              const Point& point) {
    line.offset = point.slot;
    line.position = point.coordinate[0];
    return line;
  }

  template <class T>
  static STOCKADE_INLINE ValueOf<T> load(const T& thread, const Element<int>& element) {
    return element.valid ? thread.read(element.offset) : ValueOf<T>{};
  }

  template <class T>
  static STOCKADE_INLINE void store(const T& thread, const Element<int>& element,
                                    ValueOf<T> value) {
    if (element.valid) thread.write(element.offset, value);
  }
};

// For sweeps that count positions, not digits: the point names only its line's slot, and
// `Slots` adds those of its coordinates.
template <class Slots>
struct SharedAt : Shared {
  template <class T>
  static STOCKADE_INLINE Element<int> element(const T& thread, const Element<int>& line,
                                              Point point) {
    point.slot += Slots::slot(point);
    return Shared::element(thread, line, point);
  }
};

// The transposition between the two passes of a cluster kernel. Line l of the first pass becomes
// position l of the second, whose slot `Slots` gives; position (p0, p1) becomes line
// p0 + p1 * Pitch, and each block takes `NextLines` of those, `LineStride` slots apart.
template <int Lines, int ClusterLines, class Slots, int Pitch, int NextLines, int LineStride>
struct Scatter {
  template <class T>
  static STOCKADE_INLINE Element<int> line(const T& thread, const Point& point) {
    const int line = point.coordinate[line_axis];
    const int index = thread.block * Lines + line;
    const bool spare = ClusterLines % Lines != 0 && index >= ClusterLines;
    return {Slots::slot({0, {index}}), 0, spare ? 0 : index, 0, line, true, spare};
  }

  template <class T>
  static STOCKADE_INLINE Element<int> element(const T& /*thread*/, Element<int> line,
                                              const Point& point) {
    line.position = point.coordinate[0];
    line.index = point.coordinate[0] + point.coordinate[1] * Pitch;
    return line;
  }

  template <class T>
  static STOCKADE_INLINE void store(const T& thread, const Element<int>& element,
                                    ValueOf<T> value) {
    const auto block = static_cast<int>(static_cast<unsigned>(element.index) / NextLines);
    const int slot = element.offset + (element.index - block * NextLines) * LineStride;
    if (element.valid && !element.spare) thread.write_to(block, slot, value);
  }
};

}  // namespace stockade::kernels
