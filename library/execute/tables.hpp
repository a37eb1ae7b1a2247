// The constant tables of kernels, on the current device. Plans share them.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "execute/device_memory.hpp"
#include "execute/roots.hpp"
#include "plan/device_limits.hpp"
#include "plan/problem.hpp"
#include "plan/tile/recipe.hpp"

namespace stockade {

using Table = std::shared_ptr<const DeviceMemory>;

Table powers_table(const std::vector<Powers>& rows, Precision precision);

// See kernels::Arguments::roots.
Table roots_table(int64_t order, Precision precision);

// exp(-pi i j^2 / length) for j < length.
Table chirp_table(int64_t length, Precision precision);

// The transform of the conjugate chirp over the padded length, divided by that length.
Table spectrum_table(const Convolution& convolution, Precision precision,
                     const DeviceLimits& limits);

// Rounds value(0 .. count - 1) into device memory, a piece at a time.
void upload(std::byte* table, int64_t count, Precision precision,
            const std::function<Exact(int64_t)>& value);

}  // namespace stockade
