// Prices a kernel. Memory, arithmetic, shared memory and latency each bound its time from below.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "plan/cost/workload.hpp"
#include "plan/node.hpp"

namespace stockade {

// One for each pass of a pipeline, and just one for any other kernel.
std::vector<Workload> workloads_of(std::span<const Pass> passes, std::span<const Tile> tiles,
                                   int blocks, const DeviceLimits& limits);

// The most threads that a block may have, and the numbers worth trying, ascending.
int most_threads(const Workload& workload, const DeviceLimits& limits);
std::vector<int> thread_counts(const Workload& workload, const DeviceLimits& limits);

// The ways to run a kernel with this many threads that fit the device, with their cycles but not
// their tiles. The first has `wanted_resident` blocks or, if that is 0, as many as suit it.
std::vector<Design> launch_options(std::span<const Pass> passes,
                                   std::span<const Workload> workloads, int threads,
                                   const DeviceLimits& limits, int wanted_resident = 0);

double estimate_cycles(const Kernel& kernel, const DeviceLimits& limits);

// The least that moving `bytes` in and out again can take, launch included.
double copy_cycles(int64_t bytes, const DeviceLimits& limits);

// No number of threads makes it faster.
double least_cycles(const Workload& workload, const DeviceLimits& limits);

}  // namespace stockade
