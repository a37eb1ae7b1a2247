// On a CPU each lane of a vector has a line of its own. A block copies its lines into an *image*,
// which has a vector wherever one line has a real. To the tile, that is global memory with one
// packed line for each *group* of lanes. Whatever differs between lanes happens outside the tile.
#pragma once

#include "kernels/built_in/script.hpp"

namespace stockade::kernels {

constexpr int max_image_lines = 256;

// What one line has in the image at one end: `extents` elements of `parts` reals each, packed.
// Their strides in memory are in the EndArguments.
struct ImageShape {
  int extents[max_tile_rank];
  int parts;
  bool planar;
  int line_bytes;  // not 0: lines lie one after another in memory, this far apart
  bool by_value;   // each element takes the accesses and operations of the ScriptEnd
};

// The base describes memory. Of its script only the ends, `lines`, `batch_rank`, `twiddle` and
// `spectrum_pitch` count.
struct LaneArguments : ScriptArguments {
  ImageShape loaded;
  ImageShape stored;
  int image_pitch;    // vectors from one group to the next
  int staged_values;  // that the stages of one group take; 0 for no Lookahead
  ScriptArguments tile;
};

}  // namespace stockade::kernels
