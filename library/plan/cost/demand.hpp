// What one block asks of each unit, in cycles, and how long it would take alone.
#pragma once

#include "plan/cost/workload.hpp"

namespace stockade {

struct Demand {
  double issue = 0;       // of instructions
  double wavefronts = 0;  // of shared memory and the first-level cache
  double queueing = 0;    // of its loads, for room in that cache
  double last_cache = 0;
  double alone = 0;        // from its start to its end, with no other block to hide its waits
  double spare_bytes = 0;  // what its design adds to the price of its traffic in memory
};

// `missed`: the share of its data that the last-level cache does not hold.
Demand demand_of(const Workload& workload, const Design& design, double missed,
                 const DeviceLimits& limits);

// No design asks less.
Demand least_demand(const Workload& workload, const DeviceLimits& limits);

}  // namespace stockade
