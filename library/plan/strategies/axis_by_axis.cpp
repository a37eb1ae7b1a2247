// An axis that is still to be transformed keeps the length of its input, so no line is all zeros.
#include <algorithm>

#include "plan/strategies/intermediate.hpp"
#include "plan/strategies/strategies.hpp"

namespace stockade {
namespace {

void enter_two(Contest& contest, int64_t bytes, std::optional<Node> first,
               std::optional<Node> second) {
  if (!first || !second) return;
  contest.enter(sequence_of_two("axis by axis", Role::temporary, bytes, std::move(*first),
                                std::move(*second)));
}

// A real axis comes first on the way forward, and last on the way back.
void peel_axis(Contest& contest) {
  const Problem& problem = contest.problem();
  const size_t taken = problem.to_reals() ? problem.axes.size() - 1 : 0;
  std::vector<Extent> extents = input_extents(problem);
  extents[taken].length = output_length(problem, taken);
  const Packing packing = pack(extents);

  Problem first = problem;
  Problem second = problem;
  set_strides(first, &Axis::out_stride, packing.strides);
  set_strides(second, &Axis::in_stride, packing.strides);
  first.output = second.input = {arithmetic(problem)};
  first.placement = second.placement = Placement::separate;
  first.scale = 1;
  first.measure = Measure::none;
  for (size_t i = problem.axes.size(); i-- > 0;)
    move_to_batch(i == taken ? second : first, i, extents[i].length);
  const int64_t bytes = packing.bytes(complex_bytes(arithmetic(problem)));
  enter_two(contest, bytes, contest.solve(first, bytes), contest.solve(second, bytes));
}

// The ends of a real-to-real transform have operations of their own, so a copy takes the Cut of one
// axis at one end, or else the measure.
void peel_end(Contest& contest) {
  const Problem& problem = contest.problem();
  const auto pads = [](const Axis& axis) { return axis.input.count != 0; };
  const bool loads = std::ranges::any_of(problem.axes, pads);
  const auto found = loads ? std::ranges::find_if(problem.axes, pads)
                           : std::ranges::find_if(problem.axes, &Axis::is_cut);
  const size_t index = found != problem.axes.end() ? found - problem.axes.begin() : 0;
  const Axis& axis = problem.axes[index];

  Problem rest = problem;
  rest.placement = Placement::separate;
  (loads ? rest.axes[index].input : rest.axes[index].output) = {};
  (loads ? rest.input : rest.output) = Storage{arithmetic(problem)};
  if (loads) rest.axes[index].window = -1;
  if (!loads) rest.measure = Measure::none;
  const std::vector<Extent> extents = loads ? input_extents(rest) : output_extents(rest);
  const Packing packing = pack(extents);
  set_strides(rest, loads ? &Axis::in_stride : &Axis::out_stride, packing.strides);

  Pass copy = loads ? copy_pass(contest, extents, input_array(problem), input_array(rest))
                    : copy_pass(contest, extents, output_array(rest), output_array(problem));
  PassEnd& outer = loads ? copy.load : copy.store;
  if (problem.measure != rest.measure) {
    outer.real = false;
    outer.operations.emplace_back(Measured{{}, problem.measure});
  }
  if (axis.is_cut()) {
    Pitch& pitch = loads ? copy.batch[index].in : copy.batch[index].out;
    pitch.weight = 1;
    const Cut cut{{},
                  loads ? axis.input : axis.output,
                  extents[index].length,
                  pitch.stride * outer.scalars_per_element(),
                  0,
                  loads && axis.window >= 0 ? Factors::window : Factors::none,
                  axis.window,
                  true};
    outer.operations.insert(outer.operations.begin(), cut);
  }
  const int64_t bytes =
      packing.bytes(loads ? input_element_bytes(rest) : output_element_bytes(rest));
  if (loads) return enter_two(contest, bytes, contest.kernel({copy}), contest.solve(rest, bytes));
  enter_two(contest, bytes, contest.solve(rest, bytes), contest.kernel({copy}));
}

}  // namespace

void try_axis_by_axis(Contest& contest) {
  contest.problem().has_r2r() ? peel_end(contest) : peel_axis(contest);
}

}  // namespace stockade
