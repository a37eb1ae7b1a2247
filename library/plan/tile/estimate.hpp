// Prices a kernel. Memory, arithmetic, shared memory and latency each bound its time from below.
#pragma once

#include <cstdint>
#include <vector>

#include "plan/device_limits.hpp"
#include "plan/tile/design.hpp"
#include "plan/tile/workload.hpp"

namespace stockade {

// The ways to run a workload that fit the device, with their cycles but not their tiles.
std::vector<Design> launch_options(const Workload& workload, const DeviceLimits& limits);

double estimate_cycles(const Workload& workload, const Design& design, const DeviceLimits& limits);

// The least that moving `bytes` in and out again can take, launch included.
double copy_cycles(int64_t bytes, const DeviceLimits& limits);

}  // namespace stockade
