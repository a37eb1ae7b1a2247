// The tables of Rader's algorithm; see kernels/rader.hpp.
#pragma once

#include <cstdint>
#include <vector>

#include "execute/tables.hpp"
#include "plan/device_limits.hpp"

namespace stockade {

Table permutation_table(const std::vector<uint16_t>& slots, TableStream& stream);

// The spectrum that a cycle with axes of these lengths is multiplied by.
Table cycle_spectrum(const std::vector<int>& lengths, Precision precision,
                     const DeviceLimits& limits, TableStream& stream);

}  // namespace stockade
