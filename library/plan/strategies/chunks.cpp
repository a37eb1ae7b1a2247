#include <algorithm>

#include "plan/factors.hpp"
#include "plan/strategies/strategies.hpp"

namespace stockade {

std::optional<Node> in_chunks(const Problem& problem, int64_t work_bytes, int64_t budget,
                              const std::function<std::optional<Node>(const Problem&)>& solve) {
  const Axis& sparsest = problem.batch.back();
  const int64_t fitting = budget / ceil_div(work_bytes, sparsest.length);
  const int64_t parts =
      std::max<int64_t>(2, ceil_div(sparsest.length, std::max<int64_t>(1, fitting)));
  const int64_t size = ceil_div(sparsest.length, parts);

  Chunks chunks{sparsest.length / size,
                size * sparsest.in_stride * input_element_bytes(problem),
                size * sparsest.out_stride * output_element_bytes(problem),
                {},
                size * sparsest.filter_stride * complex_bytes(arithmetic(problem))};
  for (const int64_t length : {size, sparsest.length % size}) {
    if (length == 0) continue;
    Problem part = problem;
    part.batch.back().length = length;
    auto body = solve(part);
    if (!body) return std::nullopt;
    chunks.bodies.push_back(std::move(*body));
  }
  return Node{std::move(chunks)};
}

void try_chunks(Contest& contest, int64_t work_bytes) {
  const Problem& problem = contest.problem();
  // A chunk's output might overwrite the input of the next.
  if (problem.batch.empty() || problem.placement == Placement::overlapping) return;
  contest.enter(in_chunks(problem, work_bytes, contest.work_budget(), [&](const Problem& part) {
    return contest.solve(part, 0, contest.split());
  }));
}

void try_cached_chunks(Contest& contest) {
  const Problem& problem = contest.problem();
  const int64_t bytes = data_bytes(problem);
  const int64_t room = contest.limits().second_cache_bytes / 2;
  if (problem.batch.empty() || problem.placement == Placement::overlapping || bytes <= 2 * room)
    return;
  const Axis& sparsest = problem.batch.back();
  if (bytes / sparsest.length > contest.limits().cache_bytes / 4 ||
      sparsest.out_spacing() < problem.axes.back().out_spacing())
    return;
  std::optional<Node> tree = in_chunks(problem, bytes, room, [&](const Problem& part) {
    return contest.solve(part, 0, contest.split());
  });
  if (!tree) return;
  auto& chunks = std::get<Chunks>(tree->value);
  if (std::holds_alternative<Kernel>(chunks.bodies[0].value)) return;
  chunks.side_by_side = true;
  contest.enter(std::move(tree));
}

}  // namespace stockade
