// Designs for a CPU. One thread runs a block, with a line in each lane of its vectors. A pass with
// too few lines for that takes them one by one, with the same arithmetic.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "plan/kernel/design.hpp"

namespace stockade {

// As find_designs().
std::vector<Design> cpu_designs(const Pass& pass, const DeviceLimits& limits, size_t count,
                                std::span<const Tile> arithmetic);

// With the tile's arithmetic and lines, if they can run.
std::optional<Design> cpu_design(const Pass& pass, const Tile& tile, const DeviceLimits& limits);

// The built-in kernels always have lanes.
Design built_in_cpu_design(const Pass& pass, Tile tile, const DeviceLimits& limits);

}  // namespace stockade
