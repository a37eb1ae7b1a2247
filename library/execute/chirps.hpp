// The tables of Bluestein's algorithm. They are as long as the transform, so the device makes them.
#pragma once

#include <cstdint>

#include "execute/tables.hpp"
#include "plan/device_limits.hpp"

namespace stockade {

// exp(-pi i j^2 / length) for j < length.
Table chirp_table(int64_t length, Precision precision, TableStream& stream);

// The transform of the conjugate chirp over the padded length, divided by that length.
Table spectrum_table(const ChirpSpectrum& spectrum, Precision precision, const DeviceLimits& limits,
                     TableStream& stream);

}  // namespace stockade
