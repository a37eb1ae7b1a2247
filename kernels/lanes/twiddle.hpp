// The twiddles between two passes, on an image; see Twiddled.
#pragma once

#include "kernels/lanes/lines.hpp"
#include "kernels/lanes/shuffles.hpp"

namespace stockade::kernels {

// `low` has room for the factors w^(b c).
template <class Vector>
STOCKADE_SECTION void twiddle_image(const LaneArguments& arguments, const BlockLines& lines,
                                    Image<Vector> image, Complex<Vector>* low) {
  constexpr int lanes = lanes_of<Vector>;
  const RootTable roots = arguments.roots;
  using Entry = Complex<NumberOf<Vector>>;
  const auto* entries = reinterpret_cast<const Entry*>(roots.entries);
  const Int64 first_high = Int64{1} << roots.bits;
  const int split = arguments.script.twiddle.split;
  const int positions = arguments.stored.extents[0];
  for (int group = 0; group * lanes < lines.count; ++group) {
    // gather() puts these back in the order of the lanes.
    Int64 origins[lanes];
    for (int lane = 0; lane < lanes; ++lane) {
      const int read = Unzip<lanes, 16 / sizeof(NumberOf<Vector>), 0>::source(lane) / 2;
      origins[read] = lines.origins[group * lanes + lane];
    }
    const auto power = [&](int k) {
      const Entry* lows[lanes];
      const Entry* highs[lanes];
      STOCKADE_UNROLL
      for (int i = 0; i < lanes; ++i) {
        lows[i] = entries + (origins[i] * k & (first_high - 1));
        highs[i] = entries + first_high + (origins[i] * k >> roots.bits);
      }
      return gather<Vector>(lows) * gather<Vector>(highs);
    };
    auto* const x = reinterpret_cast<Complex<Vector>*>(image.of_group(group));
    for (int b = 1; b < split; ++b) x[b] = x[b] * (low[b] = power(b));
    for (int first = split; first < positions; first += split) {
      const Complex<Vector> high = power(first);
      const int count = split < positions - first ? split : positions - first;
      x[first] = x[first] * high;
      for (int b = 1; b < count; ++b) x[first + b] = x[first + b] * (low[b] * high);
    }
  }
}

}  // namespace stockade::kernels
