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

// What stays in the last-level cache from one pass to the next, while their other data goes by.
int64_t relay_room(const DeviceLimits& limits);

// Work memory holds the counters and then the ring, if there is one.
int64_t counter_bytes(std::span<const Pass> passes);
int64_t ring_bytes(const Kernel& kernel);

// How many blocks, or clusters of them, the kernel has.
int64_t launch_size(const Kernel& kernel);

// How a design takes its chunks through a device.
struct Flow {
  int64_t tiles;     // of one chunk, in all passes
  double in_flight;  // the chunks that go by while a block runs for which others wait
};

// Sets the portions, the lag and the ring.
void set_pace(std::span<const Pass> passes, const Flow& flow, const DeviceLimits& limits,
              Design& design);

}  // namespace stockade
