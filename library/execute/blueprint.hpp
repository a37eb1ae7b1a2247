// All that can be worked out about a plan with no device and no compiler. The newest results are
// remembered, so that planning a problem again costs only a look-up.
#pragma once

#include <memory>
#include <vector>

#include "compile/modules.hpp"
#include "plan/device_limits.hpp"
#include "plan/node.hpp"
#include "plan/problem.hpp"
#include "plan/tile/recipe.hpp"

namespace stockade {

struct Blueprint {
  Blueprint(Node planned, const DeviceLimits& device);
  Blueprint(const Blueprint&) = delete;
  Blueprint& operator=(const Blueprint&) = delete;

  Node tree;
  DeviceLimits limits;
  std::vector<Kernel*> kernels;        // the leaves of the tree
  std::vector<Recipe> recipes;         // one for each
  std::vector<ModuleRequest> modules;  // one for each, then those that make their tables
};

std::shared_ptr<const Blueprint> blueprint_for(const Problem& problem, const DeviceLimits& limits);

ModuleRequest module_request(const Kernel& kernel, const Recipe& recipe);

}  // namespace stockade
