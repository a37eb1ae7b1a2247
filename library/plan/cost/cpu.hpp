// Prices a kernel on one core of a CPU.
#pragma once

#include "plan/kernel/design.hpp"

namespace stockade {

double cpu_cycles(const Pass& pass, const Tile& tile, const DeviceLimits& limits);

}  // namespace stockade
