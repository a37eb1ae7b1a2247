// The same plan for the built-in kernels: its arithmetic, and so its bits, on a schedule of theirs.
#pragma once

#include "plan/node.hpp"

namespace stockade {

// Smaller chunks would lose more time between their launches.
inline constexpr int64_t spare_allowance = 32 << 20;

// Each pass becomes a kernel of its own. Those of a pipeline meet where they did. Those of a
// cluster meet in spare memory, of which they take about that allowance. So does a tile that
// only registers could hold.
Node built_in_tree(Node tree, const DeviceLimits& limits);

}  // namespace stockade
