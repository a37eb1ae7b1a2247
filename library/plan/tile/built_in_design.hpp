// The lines and threads with which a built-in kernel runs one pass.
#pragma once

#include "kernels/built_in/script.hpp"
#include "plan/kernel/steps.hpp"

namespace stockade {

// It keeps the tile's arithmetic and staging.
Design built_in_design(const Pass& pass, Tile tile, const DeviceLimits& limits);

// The smallest built-in kernel that has the butterflies of these sweeps. Callbacks need
// the registers of the largest.
kernels::BuiltInSize built_in_size(const Pass& pass, const Tile& tile, const DeviceLimits& limits);

// See kernels::BuiltIn. Such a tile has no padding.
bool keeps_tile_in_memory(const Pass& pass, const Tile& tile, const DeviceLimits& limits);

// Whether the sweep at this end is a stage that needs no other to move its values.
bool reaches_memory(const Pass& pass, const Tile& tile, End end, const Sweep& sweep);

}  // namespace stockade
