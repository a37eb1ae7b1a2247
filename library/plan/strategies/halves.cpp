#include "plan/strategies/halves.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "plan/strategies/intermediate.hpp"

namespace stockade {
namespace {

// Keeps axes [begin, end) and puts the others at the front of the batch.
void keep_axes(Problem& problem, size_t begin, size_t end) {
  const int64_t complex_length = std::min(input_length(problem, 0), output_length(problem, 0));
  std::vector<Axis> kept;
  std::vector<Axis> batched;
  for (size_t i = 0; i < problem.axes.size(); ++i) {
    (i >= begin && i < end ? kept : batched).push_back(problem.axes[i]);
  }
  if (begin > 0) batched[0].length = complex_length;
  for (Axis& axis : batched) axis = {axis.length, axis.in_stride, axis.out_stride};
  problem.axes = kept;
  problem.batch.insert(problem.batch.begin(), batched.begin(), batched.end());
}

}  // namespace

Halves halves(const Problem& problem, size_t cut, const std::vector<int64_t>& strides,
              Storage storage) {
  Halves result{problem, problem};
  auto& [first, second] = result;
  first.output = second.input = storage;
  set_strides(first, &Axis::out_stride, strides);
  set_strides(second, &Axis::in_stride, strides);
  const bool backwards = problem.to_reals();
  keep_axes(backwards ? second : first, 0, cut);
  keep_axes(backwards ? first : second, cut, problem.axes.size());
  share_scale(problem.scale, result);
  return result;
}

// An intermediate is no larger than the result, and no larger than the input times the points
// summed. The weaker bound keeps it in range, with a factor 2 for the modulus.
void share_scale(double scale, Halves& halves) {
  auto& [first, second] = halves;
  first.scale = second.axes.empty() ? scale : 1;
  if (format_of(first.output.precision).narrow_range && !first.axes.empty() &&
      !second.axes.empty()) {
    double points = 1;
    for (const Axis& axis : first.axes) points *= static_cast<double>(logical_length(axis));
    first.scale = std::ldexp(0.5, std::ilogb(std::max(std::abs(scale), 1 / points)));
  }
  second.scale = second.axes.empty() ? 1 : scale / first.scale;
}

}  // namespace stockade
