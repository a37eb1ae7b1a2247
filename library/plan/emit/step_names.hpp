// Names the steps of one pass as types of kernels/.
#pragma once

#include <string>
#include <vector>

#include "plan/kernel/shared_layout.hpp"

namespace stockade {

// A pass with its place in shared memory.
struct PlacedPass {
  const Pass& pass;
  const Tile& tile;
  LoweredPass lowered;
  SharedLayout layout{};
  int first_slot = 0;    // of its operations
  std::string source{};  // of its first sweep, like the sink of its last, without the operations
  std::string sink{};
};

// Adds the twiddles that the steps look up to `tables`.
std::vector<std::string> step_names(const PlacedPass& placed, const Design& design,
                                    const DeviceLimits& limits, Tables& tables);

std::string shares_name(const Pass& pass, const Tile& tile);

// The kernels::Digits that give the slot of a position, which may be one past the last.
std::string slots_name(const PlacedPass& placed, DigitOrder order);

}  // namespace stockade
