// Where the lines of a block lie at one end.
#pragma once

#include "kernels/lanes/arguments.hpp"

namespace stockade::kernels {

// A CPU does not foresee long strides, so the moves of columns ask for memory this far ahead.
constexpr int rows_ahead = 8;

// Lanes past the last line repeat it.
struct BlockLines {
  int count;
  Int64 offsets[max_image_lines];  // in scalars
  Int64 origins[max_image_lines];  // see Element

  // Lines are numbered through all batch axes, as in Strided.
  void find(const EndArguments& memory, int batch_rank, Int64 first, int lines, int lanes) {
    const BatchAxis inner = batch_rank > 0 ? memory.batch[0] : BatchAxis{1, 0, 0};
    for (count = 0; count < lines;) {
      Int64 rest = (first + count) / inner.length;
      const Int64 start = first + count - rest * inner.length;
      Int64 offset = start * inner.stride;
      Int64 origin = start * inner.weight;
      for (int axis = 1; rest != 0; ++axis) {
        const BatchAxis& batch =
            axis < near_batch_rank ? memory.batch[axis] : memory.far_batch[axis - near_batch_rank];
        offset += rest % batch.length * batch.stride;
        origin += rest % batch.length * batch.weight;
        rest /= batch.length;
      }
      const Int64 left = inner.length - start;
      const int end = left < lines - count ? count + static_cast<int>(left) : lines;
      for (int line = count; line < end; ++line, offset += inner.stride, origin += inner.weight) {
        offsets[line] = offset;
        origins[line] = origin;
      }
      count = end;
    }
    for (int lane = count; lane % lanes != 0; ++lane) {
      offsets[lane] = offsets[count - 1];
      origins[lane] = origins[count - 1];
    }
  }
};

// The vectors of all groups.
template <class Vector>
struct Image {
  Vector* vectors;
  int pitch;

  [[nodiscard]] Vector* of_group(int group) const { return vectors + Int64{group} * pitch; }
};

}  // namespace stockade::kernels
