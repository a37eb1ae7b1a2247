#include "plan/planner.hpp"

#include <algorithm>
#include <optional>

#include "common/error.hpp"
#include "plan/contest.hpp"
#include "plan/kernel/access.hpp"
#include "plan/strategies/strategies.hpp"
#include "plan/tile/short_transforms.hpp"

namespace stockade {
namespace {

// Work memory may be the size of the data, and a little more for the odd bins of real transforms.
// Past a gibibyte, working through the batch in chunks costs no time, but overlapping data cannot.
int64_t work_budget(const Problem& problem) {
  constexpr int64_t plenty = int64_t{1} << 30;
  const int64_t data = data_bytes(problem);
  return work_allowance +
         (problem.placement == Placement::overlapping ? data : std::min(data, plenty));
}

// The most that users are told to expect: the data, or two of the tree's padded transforms.
int64_t work_limit(const Problem& problem, Node& tree) {
  int64_t bytes = data_bytes(problem);
  for (const Kernel* kernel : kernels_of(tree)) {
    for (const Pass& pass : kernel->passes) {
      if (pass.convolution() == nullptr) continue;
      bytes = std::max(bytes, 2 * pass.convolution()->padded * complex_bytes(pass.arithmetic));
    }
  }
  return work_allowance + bytes;
}

// Where the cache is too small for a problem's buffers, it can still hold much of what one kernel
// leaves for the next, if their other data streams by.
void favour_intermediates(const Problem& problem, const DeviceLimits& limits, Node& tree) {
  // In sizes of the cache: the range in which that gained on an H100.
  constexpr double least_buffers = 0.95;
  constexpr double most_data = 1.3;
  const std::vector<Kernel*> kernels = kernels_of(tree);
  const auto size = static_cast<double>(limits.cache_bytes);
  const int64_t data = data_bytes(problem);
  const int64_t buffers =
      (problem.placement == Placement::separate ? 2 : 1) * data + work_bytes(tree);
  if (!limits.streams || kernels.size() != 2 ||
      static_cast<double>(buffers) < least_buffers * size ||
      static_cast<double>(data) > most_data * size)
    return;
  for (Kernel* kernel : kernels) kernel->passes.front().load.streams = true;
  kernels.back()->passes.back().store.streams = true;
}

std::vector<Node> ranked(const Problem& problem, const DeviceLimits& limits, Goal goal) {
  validate(problem);
  const Problem normal = normalized(problem);
  goal.is_short = is_short(problem) && !goal.exhaustive;
  std::vector<Node> trees = Contest(normal, limits, work_budget(normal), goal).ranking();
  if (trees.empty()) throw Error(Fault::invalid_problem, "no algorithm fits this device");

  const int64_t least = work_bytes(trees.front());
  if (least > work_limit(normal, trees.front())) {
    std::optional<Node> frugal =
        through_output(Contest(normal, limits, work_allowance + data_bytes(normal), goal));
    if (frugal && work_bytes(*frugal) < least) trees.insert(trees.begin(), std::move(*frugal));
  }
  for (Node& tree : trees) {
    if (!goal.is_short) favour_intermediates(normal, limits, tree);
  }
  return trees;
}

}  // namespace

Node plan_tree(const Problem& problem, const DeviceLimits& limits) {
  return std::move(ranked(problem, limits, {}).front());
}

std::vector<Node> candidate_trees(const Problem& problem, const DeviceLimits& limits) {
  std::vector<Node> trees = ranked(problem, limits, {.exhaustive = true});
  if (is_short(problem)) trees.insert(trees.begin(), plan_tree(problem, limits));
  return trees;
}

std::vector<Node> permitted_trees(const Problem& problem, const DeviceLimits& limits,
                                  std::string_view wanted) {
  std::vector<Node> trees = candidate_trees(problem, limits);
  const int64_t first = work_bytes(trees.front());
  const bool needs_none = bulk_work_bytes(trees.front()) == 0 && !problem.is_real();
  const int64_t most = std::max(first, work_budget(normalized(problem)));
  if (!wanted.empty()) trees = ranked(problem, limits, {true, wanted});
  std::erase_if(trees, [&](const Node& tree) {
    return needs_none ? bulk_work_bytes(tree) > 0 : work_bytes(tree) > most;
  });
  return trees;
}

// Each line of the pass that multiplies takes one row. Where neighbouring threads or lanes have
// neighbouring lines, the natural order is already the one in which they read.
int64_t best_spectrum_rows(const Problem& problem, const DeviceLimits& limits) {
  const std::vector<Axis> axes = normalized(problem).axes;
  if (axes.size() > 1 || problem.convolution.value().in_blocks || limits.is_cpu()) return 1;
  Node tree = plan_tree(problem, limits);
  for (const Kernel* kernel : kernels_of(tree)) {
    for (const Pass& pass : kernel->passes) {
      if (pass.multiplies_by_filter() && pass.cluster() == nullptr && !has_columns(pass))
        return axes[0].length / pass.axes[0].length;
    }
  }
  return 1;
}

}  // namespace stockade
