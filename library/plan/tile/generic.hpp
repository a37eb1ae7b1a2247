// Planning for the generic kernels. The usual strategies do it, under limits that leave them only
// the passes that those kernels can run: one axis each, and no clusters.
#pragma once

#include <cstdint>
#include <vector>

#include "plan/kernel/design.hpp"

namespace stockade {

DeviceLimits for_generic_kernels(DeviceLimits limits);

// One, or none if the pass has several axes or does not fit a block.
std::vector<Design> generic_designs(const Pass& pass, const DeviceLimits& limits);

// The shared memory of a block. Code is loaded once for each such size, so there are only two.
int64_t generic_block_bytes(const Pass& pass, const Tile& tile, const DeviceLimits& limits);

}  // namespace stockade
