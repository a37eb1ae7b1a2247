// Planning that times its candidates on the device, for those who ask for it.
#pragma once

#include <optional>

#include "execute/candidates.hpp"

namespace stockade {

inline constexpr double most_measuring_seconds = 3600;

// The caller's limit, or else that of STOCKADE_MEASURE_SECONDS, or else 0. Throws for a bad value.
double measuring_seconds(std::optional<double> wanted);

// The fastest tree found in about that time, or in an earlier run. It needs no more work memory
// than the default. Null if the device has no room to measure.
Candidate measured_tree_for(const Problem& problem, const DeviceLimits& limits, double seconds);

}  // namespace stockade
