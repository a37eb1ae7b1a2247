// The algorithms and radices with which a block can compute one line of a pass.
#pragma once

#include <cstdint>
#include <vector>

#include "plan/device_limits.hpp"
#include "plan/pass.hpp"
#include "plan/tile/design.hpp"

namespace stockade {

// Whether the block loads and stores its tile itself, or may exchange it with others.
enum class Scope { block, cluster };

// Their lines and staging are still to be chosen.
std::vector<Tile> tiles_for(const Pass& pass, Scope scope, const DeviceLimits& limits);

// The largest prime that a butterfly in registers serves.
int largest_prime_radix(Precision arithmetic, const DeviceLimits& limits);

// The most values that a block's shared memory holds.
int64_t block_capacity(Precision arithmetic, const DeviceLimits& limits);

}  // namespace stockade
