// Finds the designs for a kernel. Radices, lines and threads all come from the sizes at hand.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "plan/kernel/design.hpp"

namespace stockade {

// The `count` cheapest designs, cheapest first; none if the work does not fit. One pass runs in
// independent blocks, several in a cluster or a pipeline. If `arithmetic` has a tile for each
// pass, the designs keep their methods and radices.
std::vector<Design> find_designs(std::span<const Pass> passes, const DeviceLimits& limits,
                                 size_t count, std::span<const Tile> arithmetic = {});

// Whether the tile can have staged ends, which move single values to or from whole butterflies.
bool may_stage(const Pass& pass, const Tile& tile);

}  // namespace stockade
