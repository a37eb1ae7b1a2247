#include "execute/trees.hpp"

#include <utility>

#include "common/shared_values.hpp"
#include "plan/planner.hpp"

namespace stockade {

std::shared_ptr<const Node> tree_for(const Problem& problem, const DeviceLimits& limits) {
  using Key = std::pair<Problem, DeviceLimits>;
  static auto& trees = *new SharedValues<Key, Node>(retained_problems);
  return trees.get({problem, limits},
                   [&] { return std::make_shared<const Node>(plan_tree(problem, limits)); });
}

}  // namespace stockade
