// Strategies compete for a problem. Each enters the trees it can make, or none, and may hold
// contests of its own for the smaller problems that it reduces this one to.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "plan/device_limits.hpp"
#include "plan/node.hpp"
#include "problem/problem.hpp"

namespace stockade {

// What a contest is for. By default it skips strategies that cannot beat the best so far.
struct Goal {
  bool exhaustive = false;     // for a tuner, which does not trust the estimates
  std::string_view outline{};  // of a tree that must be among the entries, if it can be made
  // The first arithmetic that is entered wins, and only its schedules compete. See short_design().
  bool is_short = false;
};

// Whether a transform of several axes may run as two, which the second half of one may not.
enum class Split { allowed, forbidden };

// The most factors into which a long axis is split.
inline constexpr int most_digits = 5;

class Contest {
 public:
  // `problem` is normalized. Trees that need more than `work_budget` bytes come last.
  Contest(Problem problem, const DeviceLimits& limits, int64_t work_budget, Goal goal,
          Split split = Split::allowed);

  // The entries, best first.
  std::vector<Node> ranking() &&;

  [[nodiscard]] const Problem& problem() const { return problem_; }
  [[nodiscard]] const DeviceLimits& limits() const { return limits_; }
  [[nodiscard]] int64_t work_budget() const { return work_budget_; }
  [[nodiscard]] Split split() const { return split_; }

  [[nodiscard]] bool is_short() const { return goal_.is_short; }
  [[nodiscard]] bool has_its_arithmetic() const { return goal_.is_short && !entries_.empty(); }

  // Whether a tree that takes as long as this many copies of the data could still win.
  [[nodiscard]] bool could_win(double copies) const;

  // The runs of numbers in the wanted outline whose product is from `least` to `most`.
  [[nodiscard]] std::vector<std::vector<int64_t>> wanted_splits(int64_t least, int64_t most) const;

  void enter(std::optional<Node> tree);

  // The best kernel for one pass, or for several in a cluster.
  [[nodiscard]] std::optional<Node> kernel(std::vector<Pass> passes) const;

  // The winner for a part of the problem, when `reserved` bytes of the budget are taken.
  [[nodiscard]] std::optional<Node> solve(const Problem& part, int64_t reserved,
                                          Split split = Split::allowed) const;

 private:
  void run_strategies();

  Problem problem_;
  const DeviceLimits& limits_;
  int64_t work_budget_;
  Goal goal_;
  Split split_;
  std::vector<Node> entries_;
  bool one_kernel_ = false;  // only a tree of one kernel may win
};

// Whether the batch of a normalized problem is denser in the output than its first axis.
bool has_columns_in_output(const Problem& problem);

// The same problem without axes of length 1, the others from the densest output to the sparsest.
Problem normalized(Problem problem);

}  // namespace stockade
