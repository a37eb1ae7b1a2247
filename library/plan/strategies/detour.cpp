#include "plan/strategies/intermediate.hpp"
#include "plan/strategies/strategies.hpp"

namespace stockade {
namespace {

// A transform of length 1 for every element of the input.
Pass copy_pass(const Problem& problem, const Problem& from_copy) {
  Pass pass;
  pass.arithmetic = arithmetic(problem);
  pass.axes = {{1, {1, 0}, {1, 0}}};
  pass.load.storage = problem.input;
  pass.store.storage = from_copy.input;
  pass.load.real = pass.store.real = problem.transform == Transform::real_forward;
  const std::vector<Extent> from = input_extents(problem);
  const std::vector<Extent> to = input_extents(from_copy);
  for (size_t i = 0; i < from.size(); ++i) {
    pass.batch.push_back({from[i].length, {from[i].stride, 0}, {to[i].stride, 0}});
  }
  return pass;
}

}  // namespace

void try_detour(Contest& contest) {
  const Problem& problem = contest.problem();
  if (problem.placement != Placement::overlapping) return;
  const Packing packing = pack(input_extents(problem));
  Problem from_copy = problem;
  from_copy.placement = Placement::separate;
  from_copy.input = {problem.input.precision};
  set_strides(from_copy, &Axis::in_stride, packing.strides);

  Sequence sequence{"detour", packing.bytes(input_element_bytes(from_copy)), {}};
  auto copy = contest.kernel({copy_pass(problem, from_copy)});
  auto transform = contest.solve(from_copy, sequence.temporary_bytes);
  if (!copy || !transform) return;
  sequence.stages.push_back({Role::input, Role::temporary, std::move(*copy)});
  sequence.stages.push_back({Role::temporary, Role::output, std::move(*transform)});
  contest.enter(Node{std::move(sequence)});
}

}  // namespace stockade
