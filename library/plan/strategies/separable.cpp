// A transform of several axes is one of some axes, batched over the others, then the reverse.
// The halved axis of a real transform goes first on the way forward and last on the way back.
#include <algorithm>
#include <cmath>

#include "kernels/arguments.hpp"
#include "plan/strategies/intermediate.hpp"
#include "plan/strategies/strategies.hpp"

namespace stockade {
namespace {

struct Halves {
  Problem first;
  Problem second;
};

// Keeps axes [begin, end) and puts the others at the front of the batch.
void keep_axes(Problem& problem, size_t begin, size_t end) {
  const int64_t complex_length = std::min(input_length(problem, 0), output_length(problem, 0));
  std::vector<Axis> kept;
  std::vector<Axis> batched;
  for (size_t i = 0; i < problem.axes.size(); ++i) {
    (i >= begin && i < end ? kept : batched).push_back(problem.axes[i]);
  }
  if (begin > 0) {
    batched[0].length = complex_length;
    problem.transform =
        is_inverse(problem.transform) ? Transform::complex_inverse : Transform::complex_forward;
  }
  problem.axes = kept;
  problem.batch.insert(problem.batch.begin(), batched.begin(), batched.end());
}

// The first `cut` axes are one half. The halves meet in memory with these strides.
Halves halves(const Problem& problem, size_t cut, const std::vector<int64_t>& strides,
              Storage storage) {
  Halves result{problem, problem};
  auto& [first, second] = result;
  first.output = second.input = storage;
  set_strides(first, &Axis::out_stride, strides);
  set_strides(second, &Axis::in_stride, strides);
  const bool backwards = problem.transform == Transform::real_inverse;
  keep_axes(backwards ? second : first, 0, cut);
  keep_axes(backwards ? first : second, cut, problem.axes.size());

  // An intermediate is no larger than the result, and no larger than the input times the points
  // summed. The weaker bound keeps half precision in range, with a factor 2 for the modulus.
  first.scale = 1;
  if (storage.precision == Precision::f16) {
    const double safe =
        std::max(std::abs(problem.scale), 1 / static_cast<double>(volume(first.axes)));
    first.scale = std::ldexp(0.5, std::ilogb(safe));
    second.scale /= first.scale;
  }
  return result;
}

std::vector<Extent> complex_extents(const Problem& problem) {
  return problem.transform == Transform::real_inverse ? input_extents(problem)
                                                      : output_extents(problem);
}

std::optional<Node> in_cluster(const Contest& contest, size_t cut) {
  const Problem& problem = contest.problem();
  std::vector<Extent> extents = complex_extents(problem);
  for (size_t i = 0; i < extents.size(); ++i) extents[i].stride = static_cast<int64_t>(i);
  const auto [first, second] =
      halves(problem, cut, pack(extents).strides, Storage{arithmetic(problem)});
  if (first.axes.size() >= kernels::max_tile_rank || second.axes.size() > 1) return std::nullopt;
  std::vector<Pass> passes{whole_pass(first), whole_pass(second)};
  for (Pass& pass : passes) pass.cluster_lines = volume(pass.batch) / volume(problem.batch);
  return contest.kernel(passes);
}

std::optional<Node> in_sequence(const Contest& contest, size_t cut) {
  const Problem& problem = contest.problem();
  const std::vector<Extent> extents = complex_extents(problem);
  const bool backwards = problem.transform == Transform::real_inverse;
  // The complex side holds the intermediate if it may be written. An input may only in place.
  const bool borrows =
      !problem.output.callback &&
      (backwards ? problem.placement == Placement::in_place && !problem.input.callback
                 : problem.placement != Placement::overlapping);

  Sequence sequence{"axis by axis", 0, {}};
  Role role = backwards ? Role::input : Role::output;
  Storage storage = backwards ? problem.input : problem.output;
  Packing packing = pack(extents);
  if (borrows) {
    std::ranges::transform(extents, packing.strides.begin(), &Extent::stride);
  } else {
    role = Role::temporary;
    storage = {arithmetic(problem)};
    sequence.temporary_bytes = packing.bytes(complex_bytes(storage.precision));
  }
  auto [first, second] = halves(problem, cut, packing.strides, storage);
  first.placement = borrows ? problem.placement : Placement::separate;
  second.placement = borrows ? Placement::in_place : Placement::separate;

  auto first_tree = contest.solve(first, sequence.temporary_bytes);
  if (!first_tree) return std::nullopt;
  auto second_tree = contest.solve(second, sequence.temporary_bytes, Split::forbidden);
  if (!second_tree) return std::nullopt;
  sequence.stages.push_back({Role::input, role, std::move(*first_tree)});
  sequence.stages.push_back({role, Role::output, std::move(*second_tree)});
  return Node{std::move(sequence)};
}

}  // namespace

void try_separable(Contest& contest) {
  const Problem& problem = contest.problem();
  const int64_t values = volume(complex_extents(problem)) / volume(problem.batch);
  for (size_t cut = 1; cut < problem.axes.size(); ++cut) {
    if (suits_cluster(contest, values)) contest.enter(in_cluster(contest, cut));
  }
  for (size_t cut = 1; cut < problem.axes.size() && contest.split() == Split::allowed; ++cut) {
    if (contest.could_win(2)) contest.enter(in_sequence(contest, cut));
  }
}

}  // namespace stockade
