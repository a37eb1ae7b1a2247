// The same plan for the built-in kernels: its arithmetic, and so its bits, on a schedule of theirs.
#pragma once

#include "plan/node.hpp"

namespace stockade {

// Each pass becomes a kernel of its own. Those of a pipeline meet where they did. Those of a
// cluster meet in spare memory, of which they take about 32 MiB.
Node built_in_tree(Node tree, const DeviceLimits& limits);

}  // namespace stockade
