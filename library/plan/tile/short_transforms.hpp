// A short transform gives the same bits at any batch count, and all counts share three kernels. So
// its designs are chosen for counts that stand for many, rather than for its own.
#pragma once

#include <optional>
#include <vector>

#include "plan/kernel/design.hpp"

namespace stockade {

inline bool is_short(const Problem& problem) {
  return volume(problem.axes) <= 4096 && !problem.convolution;
}

// The arithmetic is what suits a large batch of rows. The schedule is for one line, for a batch
// that leaves the device part empty, or for a large one.
std::optional<Design> short_design(std::vector<Pass> passes, const DeviceLimits& limits);

}  // namespace stockade
