// A tile takes a strip of the input's densest axis as its own, and its lines along the output's.
#include <algorithm>

#include "plan/strategies/strategies.hpp"

namespace stockade {

void try_transpose(Contest& contest) {
  constexpr int64_t widest_strip = 32;
  const Problem& problem = contest.problem();
  if (volume(problem.axes) > 1 || problem.is_real() || problem.is_fused() ||
      problem.batch.size() < 2)
    return;
  const auto dense = std::ranges::min_element(problem.batch, {}, &Axis::in_spacing);
  if (dense == problem.batch.begin() || problem.placement != Placement::separate) return;

  Sequence sequence{"strip by strip", 0, {}};
  for (int64_t done = 0; done < dense->length;) {
    const int64_t width = std::min(widest_strip, dense->length - done);
    Pass pass = whole_pass(problem);
    PassAxis& strips = pass.batch[dense - problem.batch.begin()];
    pass.axes = {{width, strips.in, strips.out}};
    pass.middle = Transpose{};
    const int64_t count = (dense->length - done) / width;
    strips = {count, {width * dense->in_stride}, {width * dense->out_stride}};
    std::optional<Node> kernel = contest.kernel({pass});
    if (!kernel) return;
    sequence.children.push_back({Role::input,
                                 Role::output,
                                 std::move(*kernel),
                                 {done * dense->in_stride * pass.load.element_bytes()},
                                 {done * dense->out_stride * pass.store.element_bytes()}});
    done += count * width;
  }
  contest.enter(sequence.children.size() == 1 ? std::move(sequence.children[0].node)
                                              : Node{std::move(sequence)});
}

}  // namespace stockade
