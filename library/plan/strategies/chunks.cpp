#include <algorithm>

#include "plan/factors.hpp"
#include "plan/strategies/strategies.hpp"

namespace stockade {

void try_chunks(Contest& contest, int64_t work_bytes) {
  const Problem& problem = contest.problem();
  // A chunk's output might overwrite the input of the next.
  if (problem.batch.empty() || problem.placement == Placement::overlapping) return;
  const Axis& sparsest = problem.batch.back();
  const int64_t fitting = contest.work_budget() / ceil_div(work_bytes, sparsest.length);
  const int64_t parts =
      std::max<int64_t>(2, ceil_div(sparsest.length, std::max<int64_t>(1, fitting)));
  const int64_t size = ceil_div(sparsest.length, parts);

  Chunks chunks{sparsest.length / size,
                size * sparsest.in_stride * input_element_bytes(problem),
                size * sparsest.out_stride * output_element_bytes(problem),
                {}};
  for (const int64_t length : {size, sparsest.length % size}) {
    if (length == 0) continue;
    Problem part = problem;
    part.batch.back().length = length;
    auto body = contest.solve(part, 0, contest.split());
    if (!body) return;
    chunks.bodies.push_back(std::move(*body));
  }
  contest.enter(Node{std::move(chunks)});
}

}  // namespace stockade
