#include "plan/strategies/intermediate.hpp"
#include "plan/strategies/strategies.hpp"

namespace stockade {

void try_detour(Contest& contest) {
  const Problem& problem = contest.problem();
  if (problem.placement != Placement::overlapping) return;
  const Packing packing = pack(input_extents(problem));
  Problem from_copy = problem;
  from_copy.placement = Placement::separate;
  from_copy.input = {problem.input.precision};
  set_strides(from_copy, &Axis::in_stride, packing.strides);

  Sequence sequence{"detour", packing.bytes(input_element_bytes(from_copy)), {}};
  auto copy =
      copy_kernel(contest, input_extents(problem), input_array(problem), input_array(from_copy));
  auto transform = contest.solve(from_copy, sequence.temporary_bytes);
  if (!copy || !transform) return;
  sequence.children.push_back({Role::input, Role::temporary, std::move(*copy)});
  sequence.children.push_back({Role::temporary, Role::output, std::move(*transform)});
  contest.enter(Node{std::move(sequence)});
}

}  // namespace stockade
