#include "plan/strategies/strategies.hpp"

namespace stockade {

void try_one_kernel(Contest& contest) {
  const Problem& problem = contest.problem();
  if (problem.placement == Placement::overlapping) return;
  if (problem.axes.size() > kernels::max_tile_rank) return;
  // A real transform of even length takes half as many values.
  if (volume(problem.axes) > 2 * block_capacity(arithmetic(problem), contest.limits())) return;
  contest.enter(contest.kernel({whole_pass(problem)}));
}

}  // namespace stockade
