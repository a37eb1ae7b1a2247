#include "plan/strategies/intermediate.hpp"

#include <algorithm>
#include <numeric>

#include "plan/factors.hpp"

namespace stockade {
namespace {

std::vector<Extent> extents(const Problem& problem, int64_t Axis::*side,
                            int64_t (*length)(const Problem&, size_t)) {
  std::vector<Extent> result;
  result.reserve(problem.axes.size() + problem.batch.size());
  for (size_t i = 0; i < problem.axes.size(); ++i)
    result.push_back({length(problem, i), problem.axes[i].*side});
  for (const Axis& axis : problem.batch) result.push_back({axis.length, axis.*side});
  return result;
}

}  // namespace

int64_t Packing::bytes(int64_t element_bytes) const {
  return round_up(elements * element_bytes, 16);
}

Packing pack(const std::vector<Extent>& extents) {
  std::vector<size_t> order(extents.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](size_t i) { return std::abs(extents[i].stride); });
  Packing packing{std::vector<int64_t>(extents.size())};
  for (const size_t i : order) {
    packing.strides[i] = packing.elements;
    packing.elements *= extents[i].length;
  }
  return packing;
}

std::vector<Extent> input_extents(const Problem& problem) {
  return extents(problem, &Axis::in_stride, input_length);
}

std::vector<Extent> output_extents(const Problem& problem) {
  return extents(problem, &Axis::out_stride, output_length);
}

std::vector<Extent> complex_extents(const Problem& problem) {
  return problem.to_reals() ? input_extents(problem) : output_extents(problem);
}

std::vector<int64_t> strides_of(const std::vector<Extent>& extents) {
  std::vector<int64_t> strides(extents.size());
  std::ranges::transform(extents, strides.begin(), &Extent::stride);
  return strides;
}

void set_strides(Problem& problem, int64_t Axis::*side, const std::vector<int64_t>& strides) {
  auto stride = strides.begin();
  for (Axis& axis : problem.axes) axis.*side = *stride++;
  for (Axis& axis : problem.batch) axis.*side = *stride++;
}

void move_to_batch(Problem& problem, size_t axis, int64_t length) {
  const auto moved = problem.axes.begin() + static_cast<ptrdiff_t>(axis);
  problem.batch.insert(problem.batch.begin(), {.length = length,
                                               .in_stride = moved->in_stride,
                                               .out_stride = moved->out_stride,
                                               .filter_stride = moved->filter_stride});
  problem.axes.erase(moved);
}

Problem problem_of(const Pass& pass, Placement placement) {
  const auto axes_of = [](const std::vector<PassAxis>& axes) {
    std::vector<Axis> plain;
    plain.reserve(axes.size());
    for (const PassAxis& axis : axes)
      plain.push_back({axis.length, axis.in.stride, axis.out.stride});
    return plain;
  };
  return {Direction::forward, axes_of(pass.axes), axes_of(pass.batch), pass.load.storage,
          pass.store.storage, placement,          pass.scale};
}

Node sequence_of_two(std::string algorithm, Role between, int64_t temporary_bytes, Node first,
                     Node second) {
  Sequence sequence{std::move(algorithm), temporary_bytes, {}};
  sequence.children.push_back({Role::input, between, std::move(first)});
  sequence.children.push_back({between, Role::output, std::move(second)});
  return Node{std::move(sequence)};
}

ArrayLayout input_array(const Problem& problem) {
  return {problem.input, strides_of(input_extents(problem)), problem.has_real_input()};
}

ArrayLayout output_array(const Problem& problem) {
  return {problem.output, strides_of(output_extents(problem)), problem.has_real_output()};
}

// A copy is a transform of length 1 for every element.
Pass copy_pass(const Contest& contest, const std::vector<Extent>& extents, const ArrayLayout& from,
               const ArrayLayout& to) {
  Pass pass;
  pass.arithmetic = arithmetic(contest.problem());
  pass.axes = {{1, {1, 0}, {1, 0}}};
  pass.load.storage = from.storage;
  pass.load.real = from.real;
  pass.store.storage = to.storage;
  pass.store.real = to.real;
  for (size_t i = 0; i < extents.size(); ++i) {
    pass.batch.push_back({extents[i].length, {from.strides[i], 0}, {to.strides[i], 0}});
  }
  return pass;
}

std::optional<Node> copy_kernel(const Contest& contest, const std::vector<Extent>& extents,
                                const ArrayLayout& from, const ArrayLayout& to) {
  return contest.kernel({copy_pass(contest, extents, from, to)});
}

bool holds_intermediates(const Problem& problem) {
  const Precision output = problem.output.precision;
  return output == problem.input.precision || output == arithmetic(problem);
}

bool suits_cluster(const Contest& contest, int64_t values) {
  const Problem& problem = contest.problem();
  const int blocks = contest.limits().blocks_per_cluster;
  const int64_t capacity = block_capacity(arithmetic(problem), contest.limits());
  // An exchange needs the registers that a callback by pointer has to be left.
  return blocks > 1 && !problem.has_pointer_callback() && !problem.filter_varies() &&
         problem.placement != Placement::overlapping &&
         (values > capacity / 8 || contest.is_short()) && values <= blocks * capacity &&
         contest.could_win(1.15);
}

}  // namespace stockade
