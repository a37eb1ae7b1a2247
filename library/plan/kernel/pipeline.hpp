// The bookkeeping of a kernel whose passes follow each other through the cache; see
// kernels/pipeline.hpp.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "plan/device_limits.hpp"
#include "plan/node.hpp"

namespace stockade {

// In bytes, of the places in a ring.
inline constexpr int64_t ring_alignment = 256;

// Each pass of a pipeline as a kernel of its own; any other kernel whole.
std::vector<Kernel> parts_of(const Kernel& kernel);

// The size of one chunk between two passes.
int64_t relayed_bytes(const Pass& first);

// Work memory holds the counters and then the ring, if there is one.
int64_t counter_bytes(std::span<const Pass> passes);
int64_t ring_bytes(const Kernel& kernel);

// How many blocks, or clusters of them, the kernel has.
int64_t launch_size(const Kernel& kernel);

// Sets the lag and the ring for a device that works on `in_flight` chunks at once.
void set_pace(std::span<const Pass> passes, double in_flight, Design& design);

}  // namespace stockade
