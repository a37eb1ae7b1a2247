// How a pass divides between the moves of an image and the tile; see kernels/lanes/arguments.hpp.
#pragma once

#include "plan/kernel/design.hpp"

namespace stockade {

// Whether the end's operations serve a longer transform, or cut or measure, so that they are done
// outside the tile.
bool serves_whole(const PassEnd& end);

// The twiddles between passes, or null.
const Twiddle* twiddle_of(const Pass& pass);

// Whether the values of an end cannot simply be copied.
bool moves_by_value(const Pass& pass, End end);

// What one line has in the image at an end. The axes have the strides of memory, in scalars, and
// those that continue each other there are one.
struct LineImage {
  std::vector<PassAxis> axes;
  int parts;  // reals in an element

  [[nodiscard]] int64_t reals() const { return parts * volume(axes); }
};

LineImage line_image(const Pass& pass, const Tile& tile, End end);

// The vectors that one group has in the image.
int64_t image_pitch(const Pass& pass, const Tile& tile);

// That one group has in the image of a convolution's spectra; 0 if all lines share one.
int64_t spectrum_values(const Pass& pass, const Tile& tile);

// The pass as its tile sees it, with a line for each group.
Pass in_image(const Pass& pass, const Tile& tile);

}  // namespace stockade
