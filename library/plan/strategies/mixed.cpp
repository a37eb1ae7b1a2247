// A real-to-real transform treats the two parts of complex values alike, so it commutes with the
// transforms along other axes. It can always come last, on the output as an array of reals.
#include <algorithm>

#include "plan/strategies/halves.hpp"
#include "plan/strategies/intermediate.hpp"
#include "plan/strategies/strategies.hpp"

namespace stockade {
namespace {

Problem fourier_part(Problem problem) {
  for (; problem.has_r2r(); problem.axes.pop_back()) {
    const Axis& axis = problem.axes.back();
    problem.batch.push_back({axis.length, axis.in_stride, axis.out_stride});
  }
  return problem;
}

// Of one plane, if the output is planar.
Problem r2r_part(const Problem& problem) {
  const bool interleaved = !problem.to_reals() && !problem.output.planar;
  Problem part = problem;
  part.axes = part.batch = {};
  part.input = part.output = {problem.output.precision};
  part.placement = Placement::in_place;
  const std::vector<Extent> extents = output_extents(problem);
  for (size_t i = 0; i < extents.size(); ++i) {
    const int64_t stride = extents[i].stride * (interleaved ? 2 : 1);
    if (i < problem.axes.size() && problem.axes[i].is_r2r()) {
      part.axes.push_back({extents[i].length, stride, stride, AxisKind::r2r, problem.axes[i].r2r});
    } else {
      part.batch.push_back({extents[i].length, stride, stride});
    }
  }
  if (interleaved) part.batch.push_back({2, 1, 1});
  return part;
}

}  // namespace

void try_mixed(Contest& contest) {
  const Problem& problem = contest.problem();
  Halves both{fourier_part(problem), r2r_part(problem)};
  share_scale(problem.scale, both);
  auto fourier = contest.solve(both.first, 0);
  auto r2r = contest.solve(both.second, 0);
  if (!fourier || !r2r) return;
  Sequence sequence{"axis by axis", 0, {}};
  sequence.children.push_back({Role::input, Role::output, std::move(*fourier)});
  sequence.children.push_back({Role::output, Role::output, *r2r});
  if (problem.output.planar) {
    const BufferPart plane{.imaginary = true};
    sequence.children.push_back({Role::output, Role::output, *r2r, plane, plane});
  }
  contest.enter(Node{std::move(sequence)});
}

}  // namespace stockade
