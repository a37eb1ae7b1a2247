// Planning is pure: it neither compiles, allocates on a device, nor calls HIP.
#pragma once

#include <string_view>
#include <vector>

#include "plan/device_limits.hpp"
#include "plan/node.hpp"
#include "problem/problem.hpp"

namespace stockade {

// The cheapest tree of kernels for `problem`. Throws what validate() throws.
Node plan_tree(const Problem& problem, const DeviceLimits& limits);

// The trees that plan_tree() chooses from, its choice first.
std::vector<Node> candidate_trees(const Problem& problem, const DeviceLimits& limits);

// The candidates that keep the limits on work memory as well as the first does. The tree whose
// outline is `wanted` is among them if it can be made, even if the planner would not think of it.
std::vector<Node> permitted_trees(const Problem& problem, const DeviceLimits& limits,
                                  std::string_view wanted = {});

// Into how many rows a convolution's spectrum is best cut; see Convolution::spectrum_rows.
int64_t best_spectrum_rows(const Problem& problem, const DeviceLimits& limits);

}  // namespace stockade
