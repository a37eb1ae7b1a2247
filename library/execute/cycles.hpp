// The tables of Rader's algorithm; see kernels/rader.hpp.
#pragma once

#include <cstdint>
#include <vector>

#include "compile/modules.hpp"
#include "execute/tables.hpp"
#include "plan/device_limits.hpp"

namespace stockade {

Table permutation_table(const std::vector<uint16_t>& slots, TableStream& stream);

// The spectrum that a cycle with axes of these lengths is multiplied by.
Table cycle_spectrum(const std::vector<int>& lengths, Precision precision,
                     const DeviceLimits& limits, TableStream& stream);

// Adds the kernels that make it.
void add_cycle_modules(const std::vector<int>& lengths, Precision precision,
                       const DeviceLimits& limits, std::vector<ModuleRequest>& modules);

}  // namespace stockade
