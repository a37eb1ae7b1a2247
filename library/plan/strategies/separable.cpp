// Several axes as two halves, which meet in a cluster, in the user's buffer or in work memory.
#include "kernels/arguments.hpp"
#include "plan/strategies/halves.hpp"
#include "plan/strategies/intermediate.hpp"
#include "plan/strategies/strategies.hpp"

namespace stockade {
namespace {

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
    packing.strides = strides_of(extents);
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
