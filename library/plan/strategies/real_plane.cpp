// A real plane as a complex one of half the width, each value a pair of reals. Its columns are next
// to the reals, and its rows take the pre- or post-process, two twins together. So no pass has the
// odd number of columns of a half spectrum, and only rows meet that spectrum's odd stride.
#include <algorithm>

#include "plan/factors.hpp"
#include "plan/strategies/digit_passes.hpp"
#include "plan/strategies/intermediate.hpp"
#include "plan/strategies/strategies.hpp"

namespace stockade {
namespace {

constexpr int64_t most_rows = 1 << 20;

int64_t real_stride(const Problem& problem, const Axis& axis) {
  return problem.to_reals() ? axis.out_stride : axis.in_stride;
}

bool is_plane_of_pairs(const Problem& problem) {
  if (!problem.is_real() || problem.axes.size() != 2) return false;
  const Axis& along = problem.axes[0];
  const Axis& across = problem.axes[1];
  const auto follows = [&](const Axis& inner, const Axis& outer) {
    return inner.in_spacing() < outer.in_spacing() && inner.out_spacing() < outer.out_spacing() &&
           real_stride(problem, outer) % 2 == 0;
  };
  return along.length % 2 == 0 && real_stride(problem, along) == 1 && across.length % 2 == 0 &&
         across.length <= most_rows && follows(along, across) &&
         std::ranges::all_of(problem.batch,
                             [&](const Axis& axis) { return follows(across, axis); });
}

// The real output of an inverse has just the room for what lies between its passes.
bool output_holds_pairs(const Problem& problem) {
  return problem.to_reals() && problem.placement == Placement::separate &&
         !problem.output.callback && problem.output.precision == arithmetic(problem);
}

// The whole plane, with the reals counted in pairs.
Pass in_pairs(const Problem& problem) {
  Pass plane = whole_pass(problem);
  PassEnd& reals = problem.to_reals() ? plane.store : plane.load;
  reals.real = false;
  reals.pairs = true;
  const auto side = problem.to_reals() ? &PassAxis::out : &PassAxis::in;
  (plane.axes[1].*side).stride /= 2;
  for (PassAxis& axis : plane.batch) (axis.*side).stride /= 2;
  return plane;
}

// `strides` are those of the pairs between the passes: along a row, across, and then the batch.
std::vector<Pass> passes_of(const Problem& problem, const std::vector<int64_t>& strides) {
  Pass first = in_pairs(problem);
  Pass second = first;
  first.store = second.load = {{arithmetic(problem)}};
  first.scale = 1;
  for (size_t i = 0; i < strides.size(); ++i) {
    (i < 2 ? first.axes[i] : first.batch[i - 2]).out.stride = strides[i];
    (i < 2 ? second.axes[i] : second.batch[i - 2]).in.stride = strides[i];
  }
  const auto move_to_lines = [](Pass& pass, ptrdiff_t axis) -> PassAxis& {
    pass.batch.insert(pass.batch.begin(), pass.axes[axis]);
    pass.axes.erase(pass.axes.begin() + axis);
    return pass.batch[0];
  };
  Pass& columns = problem.to_reals() ? second : first;
  move_to_lines(columns, 0).length /= 2;
  columns.middle = Dft{};
  Pass& rows = problem.to_reals() ? first : second;
  PassAxis& twins = move_to_lines(rows, 1);
  twins.in.weight = twins.out.weight = 1;
  std::get<Dft>(rows.middle).twins = static_cast<int>(twins.length);
  return {first, second};
}

// Where the pairs lie between the passes, with rows padded to a multiple of `row_multiple` values.
Between place_of_pairs(const Problem& problem, bool in_output, int64_t row_multiple = 1) {
  std::vector<Extent> extents = output_extents(problem);
  if (in_output) {
    for (size_t i = 1; i < extents.size(); ++i) extents[i].stride /= 2;
    return {Role::output, problem.output, strides_of(extents), 0};
  }
  extents[0].length = round_up(problem.axes[0].length / 2, row_multiple);
  const Packing packing = pack(extents);
  const Precision precision = arithmetic(problem);
  return {Role::temporary, {precision}, packing.strides, packing.bytes(complex_bytes(precision))};
}

// In a sequence the columns may take any tree, which knows nothing of reals. Work memory is
// worth its price only if it fits the cache beside the input and the output.
std::optional<Node> one_after_the_other(const Contest& contest) {
  const Problem& problem = contest.problem();
  const bool backwards = problem.to_reals();
  const Between between = place_of_pairs(problem, output_holds_pairs(problem));
  if (5 * between.bytes > contest.limits().cache_bytes || problem.has_callback())
    return std::nullopt;
  const std::vector<Pass> passes = passes_of(problem, between.strides);
  auto rows = contest.kernel({passes[backwards ? 0 : 1]});
  if (!rows) return std::nullopt;
  const Placement placement =
      between.role == Role::output ? Placement::in_place : Placement::separate;
  auto columns = contest.solve(problem_of(passes[backwards ? 1 : 0], placement), between.bytes);
  if (!columns) return std::nullopt;
  return sequence_of_two("axis by axis", between.role, between.bytes,
                         std::move(backwards ? *rows : *columns),
                         std::move(backwards ? *columns : *rows));
}

}  // namespace

void try_real_plane(Contest& contest) {
  const Problem& problem = contest.problem();
  if (contest.is_short() || contest.limits().is_cpu() || !is_plane_of_pairs(problem)) return;
  if (suits_cluster(contest, volume(problem.axes) / 2)) {
    std::vector<Pass> passes = passes_of(problem, place_of_pairs(problem, false).strides);
    join_in_cluster(passes, volume(problem.batch), 1);
    contest.enter(contest.kernel(passes));
  }
  const int64_t cache_line =
      contest.limits().cache_units.line_bytes / complex_bytes(arithmetic(problem));
  try_pipeline(contest, [&](const Problem& chunk) {
    const Between between = place_of_pairs(chunk, output_holds_pairs(chunk), cache_line);
    return Chain{passes_of(chunk, between.strides), between.role, between.bytes};
  });
  if (contest.split() == Split::allowed && contest.could_win(2))
    contest.enter(one_after_the_other(contest));
}

}  // namespace stockade
