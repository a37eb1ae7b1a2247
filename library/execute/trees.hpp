// The planner, with a memory.
#pragma once

#include <cstddef>
#include <memory>
#include <string>

#include "plan/device_limits.hpp"
#include "plan/node.hpp"
#include "problem/problem.hpp"
#include "tuning/tuning.hpp"

namespace stockade {

// What was worked out for this many problems is kept, at a few kilobytes each.
inline constexpr size_t retained_problems = 512;

// Throws an Error that names the file.
Tuning read_tuning(const std::string& path);

// The tree that a plan for `problem` runs: that of STOCKADE_TUNING_FILE, or else the planner's.
// Throws what validate() and read_tuning() throw.
std::shared_ptr<const Node> tree_for(const Problem& problem, const DeviceLimits& limits);

}  // namespace stockade
