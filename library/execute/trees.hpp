// The planner, with a memory.
#pragma once

#include <cstddef>
#include <memory>

#include "plan/device_limits.hpp"
#include "plan/node.hpp"
#include "plan/problem.hpp"

namespace stockade {

// What was worked out for this many problems is kept, at a few kilobytes each.
inline constexpr size_t retained_problems = 512;

// The tree that a plan for `problem` runs. Throws what validate() throws.
std::shared_ptr<const Node> tree_for(const Problem& problem, const DeviceLimits& limits);

}  // namespace stockade
