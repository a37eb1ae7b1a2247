// A side that the transform cannot use where it is goes through a packed copy in work memory.
#include "plan/strategies/intermediate.hpp"
#include "plan/strategies/strategies.hpp"

namespace stockade {
namespace {

void copy_input(Contest& contest) {
  const Problem& problem = contest.problem();
  const Packing packing = pack(input_extents(problem));
  Problem from_copy = problem;
  from_copy.placement = Placement::separate;
  from_copy.input = {problem.input.precision};
  set_strides(from_copy, &Axis::in_stride, packing.strides);

  const int64_t bytes = packing.bytes(input_element_bytes(from_copy));
  auto copy =
      copy_kernel(contest, input_extents(problem), input_array(problem), input_array(from_copy));
  auto transform = contest.solve(from_copy, bytes);
  if (!copy || !transform) return;
  contest.enter(
      sequence_of_two("detour", Role::temporary, bytes, std::move(*copy), std::move(*transform)));
}

void copy_output(Contest& contest) {
  const Problem& problem = contest.problem();
  const Packing packing = pack(output_extents(problem));
  Problem to_copy = problem;
  to_copy.placement = Placement::separate;
  to_copy.output = {arithmetic(problem)};
  set_strides(to_copy, &Axis::out_stride, packing.strides);

  const int64_t bytes = packing.bytes(output_element_bytes(to_copy));
  auto transform = contest.solve(to_copy, bytes);
  auto copy =
      copy_kernel(contest, output_extents(problem), output_array(to_copy), output_array(problem));
  if (!copy || !transform) return;
  contest.enter(
      sequence_of_two("detour", Role::temporary, bytes, std::move(*transform), std::move(*copy)));
}

}  // namespace

void try_detour(Contest& contest) {
  if (contest.problem().placement == Placement::overlapping) copy_input(contest);
}

bool needs_copies(const Problem& problem) {
  return problem.has_r2r() && (volume(problem.axes) > 1 || problem.axes.size() > 1) &&
         (problem.has_callback() || (!problem.is_r2r() && !holds_intermediates(problem)));
}

void try_copies(Contest& contest) {
  contest.problem().input.callback ? copy_input(contest) : copy_output(contest);
}

}  // namespace stockade
