// A cyclic convolution of a block gives the results whose inputs all lie within it, so blocks
// overlap by the filter's reach. Those at the ends of the signal are cut, and take a kernel each.
#include <algorithm>

#include "plan/strategies/strategies.hpp"

namespace stockade {

void try_overlap_save(Contest& contest) {
  const Problem& problem = contest.problem();
  if (problem.placement != Placement::separate) return try_detour(contest);
  const Axis& axis = problem.axes[0];
  const Convolution reach = problem.convolution.value();
  // Blocks start a multiple of 16 into the input, which keeps their loads aligned.
  const int64_t behind =
      reach.behind + ((axis.output.first - reach.behind - axis.input.first) & 15);
  const int64_t step = (axis.length - behind - reach.ahead) / 16 * 16;
  const int64_t input_end = axis.input.first + axis.input.count;

  Sequence sequence{"overlap-save " + std::to_string(axis.length), 0, {}};
  for (int64_t done = 0; done < axis.output.count;) {
    const int64_t start = axis.output.first + done - behind;  // of the block
    const int64_t first = std::max(start, axis.input.first);
    const int64_t loaded = std::min(start + axis.length, input_end) - first;
    const int64_t stored = std::min(step, axis.output.count - done);
    const int64_t blocks = loaded < axis.length
                               ? 1
                               : std::min((input_end - start - axis.length) / step + 1,
                                          (axis.output.count - done) / stored);

    Problem part = problem;
    part.convolution = Convolution{};
    part.axes[0].input = loaded < axis.length ? Range{first - start, loaded} : Range{};
    part.axes[0].output = {behind, stored};
    part.batch.push_back({blocks, step * axis.in_stride, step * axis.out_stride});
    std::optional<Node> tree = contest.solve(part, 0);
    if (!tree) return;
    sequence.children.push_back(
        {Role::input,
         Role::output,
         std::move(*tree),
         {(first - axis.input.first) * axis.in_stride * input_element_bytes(problem)},
         {done * axis.out_stride * output_element_bytes(problem)}});
    done += blocks * stored;
  }
  contest.enter(Node{std::move(sequence)});
}

}  // namespace stockade
