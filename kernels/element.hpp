// Sources and sinks share one interface, so that policies can wrap any of them:
//   line(thread, point)           what all elements of the point's line have in common
//   element(thread, line, point)  one element of that line
//   load(thread, element), store(thread, element, value)
#pragma once

namespace stockade::kernels {

template <class Index>
struct Element {
  Index offset;  // scalars into global memory, or a slot of shared memory
  Index index;   // its place in the whole transform of which the kernel is one pass
  Index origin;  // `index` at the start of its line
  int position;  // along the first axis of the tile
  int line;      // within the tile
  bool valid;    // false: loads as zero and is not stored
  bool spare;    // its line lies past the end of the batch and repeats the last one
};

}  // namespace stockade::kernels
