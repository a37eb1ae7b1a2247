// What the registers of a multiprocessor allow.
#pragma once

#include <cstdint>

#include "plan/cost/workload.hpp"

namespace stockade {

// How many blocks the registers of a multiprocessor hold.
int64_t blocks_by_registers(const Workload& workload, int threads, const DeviceLimits& limits);

// How many registers each thread may use, if the resident blocks are to fit.
int registers_allowed(const Design& design, const DeviceLimits& limits);

}  // namespace stockade
