// What one block asks of each unit, in cycles, and how long it would take alone.
#pragma once

#include "plan/device_limits.hpp"
#include "plan/tile/design.hpp"
#include "plan/tile/workload.hpp"

namespace stockade {

struct Demand {
  double issue = 0;
  double wavefronts = 0;  // of shared memory and the first-level cache
  double queueing = 0;    // for lines of that cache
  double last_cache = 0;
  double alone = 0;
  double spare_bytes = 0;  // what its design adds to the price of its traffic in memory
};

// `cached`: the data fits the last-level cache.
Demand demand_of(const Workload& workload, const Design& design, bool cached,
                 const DeviceLimits& limits);

}  // namespace stockade
