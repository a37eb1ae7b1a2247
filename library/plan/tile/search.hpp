// Finds the designs for a kernel. Radices, lines and threads all come from the sizes at hand.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "plan/device_limits.hpp"
#include "plan/pass.hpp"
#include "plan/tile/design.hpp"

namespace stockade {

// The `count` cheapest designs, cheapest first; none if the work does not fit. One pass runs in
// independent blocks, several in a cluster or a pipeline.
std::vector<Design> find_designs(std::span<const Pass> passes, const DeviceLimits& limits,
                                 size_t count);

// The largest prime that a butterfly in registers serves.
int largest_prime_radix(Precision arithmetic, const DeviceLimits& limits);

// The most values that a block's shared memory holds.
int64_t block_capacity(Precision arithmetic, const DeviceLimits& limits);

}  // namespace stockade
