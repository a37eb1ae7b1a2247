// A real plane as a complex one of half the width, each value a pair of reals. Its columns are next
// to the reals, and its rows take the pre- or post-process, two twins together. So no pass has the
// odd number of columns of a half spectrum, and only rows meet that spectrum's odd stride.
#include <algorithm>

#include "plan/factors.hpp"
#include "plan/strategies/intermediate.hpp"
#include "plan/strategies/pipeline.hpp"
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

std::vector<int64_t> pair_strides_of_output(const Problem& problem) {
  std::vector<int64_t> strides = strides_of(output_extents(problem));
  for (size_t i = 1; i < strides.size(); ++i) strides[i] /= 2;
  return strides;
}

// The rows have already conjugated the bins, which turns this forward transform around.
Problem columns_in_output(const Problem& problem) {
  Problem columns = problem;
  for (const auto side : {&Axis::in_stride, &Axis::out_stride})
    set_strides(columns, side, pair_strides_of_output(problem));
  move_to_batch(columns, 0, problem.axes[0].length / 2);
  columns.direction = Direction::forward;
  columns.input = columns.output;
  columns.placement = Placement::in_place;
  return columns;
}

Chain chain_in_output(const Problem& problem) {
  return {passes_of(problem, pair_strides_of_output(problem)), Role::output, 0};
}

// Rows are padded to a multiple of `row_multiple` values.
Chain packed_chain(const Problem& problem, int64_t row_multiple) {
  std::vector<Extent> extents = output_extents(problem);
  extents[0].length = round_up(problem.axes[0].length / 2, row_multiple);
  const Packing packing = pack(extents);
  return {passes_of(problem, packing.strides), Role::temporary,
          packing.bytes(complex_bytes(arithmetic(problem)))};
}

std::optional<Node> rows_then_columns(const Contest& contest) {
  const Problem& problem = contest.problem();
  auto rows = contest.kernel({chain_in_output(problem).passes[0]});
  if (!rows) return std::nullopt;
  auto columns = contest.solve(columns_in_output(problem), 0);
  if (!columns) return std::nullopt;
  Sequence sequence{"axis by axis", 0, {}};
  sequence.children.push_back({Role::input, Role::output, std::move(*rows)});
  sequence.children.push_back({Role::output, Role::output, std::move(*columns)});
  return Node{std::move(sequence)};
}

}  // namespace

void try_real_plane(Contest& contest) {
  const Problem& problem = contest.problem();
  if (contest.is_short() || contest.limits().is_cpu() || !is_plane_of_pairs(problem)) return;
  if (suits_cluster(contest, volume(problem.axes) / 2)) {
    std::vector<Pass> passes = packed_chain(problem, 1).passes;
    join_in_cluster(passes, volume(problem.batch), 1);
    contest.enter(contest.kernel(passes));
  }
  const int64_t cache_line =
      contest.limits().cache_units.line_bytes / complex_bytes(arithmetic(problem));
  try_pipeline(contest, [&](const Problem& chunk) {
    return output_holds_pairs(chunk) ? chain_in_output(chunk) : packed_chain(chunk, cache_line);
  });
  if (output_holds_pairs(problem) && contest.split() == Split::allowed && contest.could_win(2))
    contest.enter(rows_then_columns(contest));
}

}  // namespace stockade
