// The table of Rader's algorithm; see kernels/methods/rader.hpp.
#pragma once

#include <cstdint>
#include <vector>

#include "execute/tables.hpp"
#include "plan/device_limits.hpp"

namespace stockade {

// The spectrum that a cycle with axes of these lengths is multiplied by.
Table cycle_spectrum(const std::vector<int>& lengths, Precision precision,
                     const DeviceLimits& limits, TableStream& stream);

}  // namespace stockade
