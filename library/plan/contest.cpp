#include "plan/contest.hpp"

#include <algorithm>
#include <charconv>
#include <tuple>

#include "plan/cost/estimate.hpp"
#include "plan/factors.hpp"
#include "plan/kernel/r2r.hpp"
#include "plan/kernel/table_order.hpp"
#include "plan/strategies/strategies.hpp"
#include "plan/tile/search.hpp"
#include "plan/tile/short_transforms.hpp"

namespace stockade {

Contest::Contest(Problem problem, const DeviceLimits& limits, int64_t work_budget, Goal goal,
                 Split split)
    : problem_(std::move(problem)),
      limits_(limits),
      work_budget_(work_budget),
      goal_(goal),
      split_(split) {}

void Contest::run_strategies() {
  if (problem_.convolution) return try_convolution(*this);
  if (problem_.is_fused() && (problem_.axes.size() > 1 || problem_.has_r2r()))
    return try_axis_by_axis(*this);
  if (needs_copies(problem_)) return try_copies(*this);
  if (problem_.has_r2r() && !problem_.is_r2r()) return try_mixed(*this);
  try_transpose(*this);
  if (is_short()) try_long_columns(*this);
  if (!has_its_arithmetic()) try_one_kernel(*this);
  if (is_short()) try_detour(*this);
  // Smooth rows that fit a block stay in one kernel, however slow a GPU's arithmetic is.
  one_kernel_ = !limits_.is_cpu() && !entries_.empty() && problem_.axes.size() == 1 &&
                !has_columns_in_output(problem_) &&
                largest_prime_factor(logical_length(problem_.axes[0])) <= 13;
  for (const auto strategy :
       {try_real_plane, try_separable, try_cooley_tukey, try_bluestein, try_detour}) {
    if (!has_its_arithmetic()) strategy(*this);
  }
}

std::vector<Node> Contest::ranking() && {
  run_strategies();
  if (!entries_.empty()) {
    // Chunks of the batch bring any tree within the budget, at almost no cost.
    const auto fastest = std::ranges::min_element(entries_, {}, estimated_cycles);
    const bool has_passes = !std::holds_alternative<Kernel>(fastest->value);
    if (work_bytes(*fastest) > work_budget_) try_chunks(*this, work_bytes(*fastest));
    if (limits_.is_cpu() && has_passes) try_cached_chunks(*this);
  }
  // A complex transform that can do without work memory for its data does.
  std::ranges::stable_sort(entries_, {}, [&](const Node& tree) {
    const int64_t work = work_bytes(tree);
    return std::tuple(std::max(work, work_budget_),
                      bulk_work_bytes(tree) > 0 && !problem_.is_real() && !problem_.is_fused(),
                      one_kernel_ && (work > 0 || !std::holds_alternative<Kernel>(tree.value)),
                      estimated_cycles(tree));
  });
  return std::move(entries_);
}

bool Contest::could_win(double copies) const {
  const double least = copies * copy_cycles(data_bytes(problem_), limits_);
  // The estimates of a short transform are for another batch than its own.
  return goal_.exhaustive || goal_.is_short ||
         std::ranges::none_of(entries_,
                              [&](const Node& tree) { return estimated_cycles(tree) < least; });
}

std::vector<std::vector<int64_t>> Contest::wanted_splits(int64_t least, int64_t most) const {
  std::vector<int64_t> numbers;
  for (const char* at = goal_.outline.begin(); at < goal_.outline.end(); ++at) {
    int64_t number = 0;
    at = std::from_chars(at, goal_.outline.end(), number).ptr;
    if (number > 1) numbers.push_back(number);
  }
  std::vector<std::vector<int64_t>> splits;
  for (auto first = numbers.begin(); first != numbers.end(); ++first) {
    int64_t length = *first;
    for (auto last = first + 1; last != numbers.end() && length <= most / *last; ++last) {
      if ((length *= *last) >= least && last - first < most_digits)
        splits.emplace_back(first, last + 1);
    }
  }
  return splits;
}

void Contest::enter(std::optional<Node> tree) {
  if (tree) entries_.push_back(std::move(*tree));
}

std::optional<Node> Contest::kernel(std::vector<Pass> passes) const {
  if (passes.size() == 1) tidy_batch(passes[0]);
  if (is_short()) {
    std::optional<Design> design = short_design(passes, limits_);
    if (!design) return std::nullopt;
    return Node{Kernel{std::move(passes), std::move(*design)}};
  }
  if (passes.size() == 1 && !limits_.is_cpu()) reuse_table(passes[0], limits_);
  std::vector<Design> designs = find_designs(passes, limits_, 1);
  if (designs.empty()) return std::nullopt;
  return Node{Kernel{std::move(passes), std::move(designs[0])}};
}

std::optional<Node> Contest::solve(const Problem& part, int64_t reserved, Split split) const {
  // Once the budget is spent, chunks of a single line would save little and cost many launches.
  const int64_t budget = reserved > work_budget_ ? work_allowance : work_budget_ - reserved;
  const Goal goal{!goal_.outline.empty(), goal_.outline, goal_.is_short};
  std::vector<Node> trees = Contest(normalized(part), limits_, budget, goal, split).ranking();
  if (trees.empty()) return std::nullopt;
  const auto wanted = std::ranges::find_if(trees, [&](const Node& tree) {
    return goal.exhaustive && goal.outline.find('(' + outline(tree) + ')') != std::string::npos;
  });
  return std::move(wanted != trees.end() ? *wanted : trees.front());
}

bool has_columns_in_output(const Problem& problem) {
  return !problem.batch.empty() && problem.batch[0].out_spacing() < problem.axes[0].out_spacing();
}

Problem normalized(Problem problem) {
  if (problem.placement == Placement::in_place && !overwrites_row_by_row(problem)) {
    problem.placement = Placement::overlapping;
  }
  const auto trivial = [](const Axis& axis) { return axis.length == 1 && !axis.is_cut(); };
  std::vector<Axis>& axes = problem.axes;
  const int fixed = problem.is_real() ? 1 : 0;  // the halved axis stays first
  const bool r2r = problem.is_r2r();
  for (const Axis& axis : axes) {
    if (axis.is_r2r() && trivial(axis))
      problem.scale *= r2r_matrix(axis.r2r, 1, problem.orthogonal)[0];
  }
  axes.erase(std::remove_if(axes.begin() + fixed, axes.end(), trivial), axes.end());
  std::ranges::stable_sort(axes.begin() + fixed, axes.end(), {}, [](const Axis& axis) {
    return std::pair(axis.is_r2r(), axis.out_spacing());
  });
  // An axis of one point copies, and says whether the elements are complex.
  if (r2r && axes.empty()) axes.push_back({1, 1, 1, AxisKind::r2r, R2r::dht});
  if (!r2r && (axes.empty() || axes[0].is_r2r())) axes.insert(axes.begin(), {1, 1, 1});

  std::erase_if(problem.batch, trivial);
  std::ranges::stable_sort(problem.batch, {}, &Axis::out_spacing);
  return problem;
}

}  // namespace stockade
