// The same plan for the built-in kernels: its arithmetic, and so its bits, on a schedule of theirs.
#pragma once

#include "kernels/built_in/script.hpp"
#include "plan/kernel/steps.hpp"
#include "plan/node.hpp"

namespace stockade {

// Each pass becomes a kernel of its own. Those of a pipeline meet where they did. Those of a
// cluster meet in spare memory, of which they take about the work allowance.
Node built_in_tree(Node tree, const DeviceLimits& limits);

// The smallest built-in kernel that has the butterflies of these sweeps. Callbacks need
// the registers of the largest.
kernels::BuiltInSize built_in_size(const std::vector<Sweep>& sweeps, const Pass& pass);

}  // namespace stockade
