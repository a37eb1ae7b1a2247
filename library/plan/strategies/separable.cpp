// Several axes as two halves, which meet in a cluster, in the user's buffer or in work memory.
#include "plan/kernel/r2r.hpp"
#include "plan/strategies/halves.hpp"
#include "plan/strategies/intermediate.hpp"
#include "plan/strategies/pipeline.hpp"
#include "plan/strategies/strategies.hpp"
#include "plan/tile/short_transforms.hpp"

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
  join_in_cluster(passes, volume(problem.batch), 1);
  return contest.kernel(passes);
}

// The complex side holds the intermediate if it may be written. An input may only in place.
bool borrows(const Problem& problem) {
  if (problem.output.callback || !holds_intermediates(problem)) return false;
  // The count can decide the placement, which must not decide whether a short transform is rounded.
  if (problem.to_reals() && is_short(problem) && problem.input.precision != arithmetic(problem))
    return false;
  return problem.to_reals() ? problem.placement == Placement::in_place && !problem.input.callback
                            : problem.placement != Placement::overlapping;
}

struct Meeting {
  Halves halves;
  Role role;
  int64_t temporary_bytes;
};

// Rows in work memory are padded to a multiple of `row_multiple` values.
Meeting meeting(const Problem& problem, size_t cut, int64_t row_multiple = 1) {
  std::vector<Extent> extents = complex_extents(problem);
  if (borrows(problem)) {
    const bool backwards = problem.to_reals();
    Halves both =
        halves(problem, cut, strides_of(extents), backwards ? problem.input : problem.output);
    both.second.placement = Placement::in_place;
    return {both, backwards ? Role::input : Role::output, 0};
  }
  extents[0].length = round_up(extents[0].length, row_multiple);
  const Packing packing = pack(extents);
  Halves both = halves(problem, cut, packing.strides, {arithmetic(problem)});
  both.first.placement = both.second.placement = Placement::separate;
  return {both, Role::temporary, packing.bytes(output_element_bytes(both.first))};
}

Chain in_pipeline(const Problem& chunk, size_t cut, const DeviceLimits& limits) {
  // Rows are padded so that the tiles of a plane's columns lie on whole cache lines.
  const int64_t cache_line = limits.cache_units.line_bytes / complex_bytes(arithmetic(chunk));
  const auto [both, role, bytes] = meeting(chunk, cut, chunk.axes.size() == 2 ? cache_line : 1);
  return {{whole_pass(both.first), whole_pass(both.second)}, role, bytes};
}

// Both halves must be passes, and a ring holds only complex values.
bool halves_are_passes(const Problem& problem, size_t cut) {
  if (!problem.is_r2r()) return true;
  const auto is_pass = [](const Problem& half) {
    return half.axes.size() == 1 || takes_matrices(half);
  };
  const Halves both = meeting(problem, cut).halves;
  return borrows(problem) && is_pass(both.first) && is_pass(both.second);
}

// Trying every way to group many axes would take too long. The last group gets the axes that a
// block can take with lines to spare.
size_t cut_of_many(const std::vector<Axis>& axes) {
  size_t cut = axes.size() - 1;
  while (axes.size() - cut < kernels::max_tile_rank &&
         volume(std::span(axes).subspan(cut - 1)) <= 512)
    --cut;
  return cut;
}

std::optional<Node> in_sequence(const Contest& contest, size_t cut,
                                Split split = Split::forbidden) {
  const auto [both, role, bytes] = meeting(contest.problem(), cut);
  auto first = contest.solve(both.first, bytes);
  if (!first) return std::nullopt;
  auto second = contest.solve(both.second, bytes, split);
  if (!second) return std::nullopt;
  return sequence_of_two("axis by axis", role, bytes, std::move(*first), std::move(*second));
}

}  // namespace

void try_separable(Contest& contest) {
  const Problem& problem = contest.problem();
  if (problem.axes.size() > kernels::max_tile_rank + 1) {
    return contest.enter(in_sequence(contest, cut_of_many(problem.axes), Split::allowed));
  }
  if (contest.is_short()) {
    if (problem.axes.size() > 1) contest.enter(in_sequence(contest, problem.axes.size() - 1));
    return;
  }
  const int64_t values = volume(complex_extents(problem)) / volume(problem.batch);
  for (size_t cut = 1; cut < problem.axes.size(); ++cut) {
    if (!problem.is_r2r() && suits_cluster(contest, values))
      contest.enter(in_cluster(contest, cut));
    if (halves_are_passes(problem, cut))
      try_pipeline(contest,
                   [&](const Problem& chunk) { return in_pipeline(chunk, cut, contest.limits()); });
  }
  for (size_t cut = 1; cut < problem.axes.size() && contest.split() == Split::allowed; ++cut) {
    if (contest.could_win(2)) contest.enter(in_sequence(contest, cut));
  }
}

}  // namespace stockade
