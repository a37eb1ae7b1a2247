// Prices a kernel. Memory, arithmetic, shared memory and latency each bound its time from below.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "plan/device_limits.hpp"
#include "plan/node.hpp"
#include "plan/tile/workload.hpp"

namespace stockade {

// Those worth trying, ascending.
std::vector<int> thread_counts(const Workload& workload, const DeviceLimits& limits);

// The ways to run a kernel with this many threads that fit the device, with their cycles but not
// their tiles. A pipeline has a workload for each pass, and any other kernel just one.
std::vector<Design> launch_options(std::span<const Pass> passes,
                                   std::span<const Workload> workloads, int threads,
                                   const DeviceLimits& limits);

double estimate_cycles(const Kernel& kernel, const DeviceLimits& limits);

// The least that moving `bytes` in and out again can take, launch included.
double copy_cycles(int64_t bytes, const DeviceLimits& limits);

}  // namespace stockade
