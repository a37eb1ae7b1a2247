#include <algorithm>

#include "plan/kernel/r2r.hpp"
#include "plan/strategies/strategies.hpp"

namespace stockade {

void try_one_kernel(Contest& contest) {
  const Problem& problem = contest.problem();
  if (problem.placement == Placement::overlapping) return;
  if (problem.axes.size() > kernels::max_tile_rank) return;
  if (problem.is_r2r() && problem.axes.size() > 1 && !takes_matrices(problem)) return;
  // A real transform of even length takes half as many values.
  if (volume(problem.axes) > 2 * block_capacity(arithmetic(problem), contest.limits())) return;
  if (contest.is_short() && !problem.batch.empty()) {
    // Rows go in chunks that 32 bits can index, so that no count needs a kernel for wider indices.
    constexpr int64_t most_elements = 1 << 28;
    const Axis& rows = problem.batch.back();
    const int64_t spacing = std::max({rows.in_spacing(), rows.out_spacing(), volume(problem.axes)});
    if (!has_columns_in_output(problem) && spacing < most_elements >> 8 &&
        rows.length > most_elements / spacing) {
      const auto solve = [&](const Problem& part) { return contest.kernel({whole_pass(part)}); };
      return contest.enter(in_chunks(problem, rows.length * spacing, most_elements, solve));
    }
  }
  contest.enter(contest.kernel({whole_pass(problem)}));
}

}  // namespace stockade
