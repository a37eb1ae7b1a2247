#include "distribute/plan/array.hpp"

#include <utility>

namespace stockade::distribute {
namespace {

Problem problem_along(AxisSet axes, const Array& from, const Array& to, Placement placement) {
  Problem problem;
  for (size_t axis = 0; axis < field_rank; ++axis) {
    // The real side of a halved axis is the longer.
    const int64_t length = (axes[axis] && from.element.real ? from : to).box.extent(axis);
    (axes[axis] ? problem.axes : problem.batch)
        .push_back(length == 1 ? Axis{1, 1, 1}
                               : Axis{length, from.strides[axis], to.strides[axis]});
  }
  problem.input = from.element.storage;
  problem.output = to.element.storage;
  problem.placement = placement;
  return problem;
}

// The strides of the same rows, counted in other elements.
Index restrided(Index strides, const ElementType& from, const ElementType& to) {
  for (size_t axis = 1; axis < field_rank; ++axis) {
    strides[axis] = strides[axis] * from.bytes() / to.bytes();
  }
  return strides;
}

}  // namespace

int64_t Array::span() const {
  int64_t elements = 1;
  for (size_t axis = 0; axis < field_rank; ++axis) {
    elements += (box.extent(axis) - 1) * strides[axis];
  }
  return elements * element.bytes();
}

size_t Array::slowest_axis() const {
  return std::ranges::max(all_axes, {},
                          [&](size_t axis) { return box.extent(axis) > 1 ? strides[axis] : 0; });
}

Array Array::part(const Box& inner) const {
  return {inner, strides, element, origin + offset_of(inner.lower, box, strides) * element.bytes()};
}

Array Array::real_parts() const {
  Array reals = *this;
  reals.element.real = true;
  for (int64_t& stride : reals.strides) stride *= 2;
  return reals;
}

bool Array::is_packed(const ElementType& form) const {
  const Index packed = packed_strides(box);
  for (size_t axis = 0; axis < field_rank; ++axis) {
    if (box.extent(axis) > 1 && strides[axis] != packed[axis]) return false;
  }
  return element == form;
}

bool Array::is_dense() const {
  std::vector<std::pair<int64_t, int64_t>> strides_and_extents;
  for (size_t axis = 0; axis < field_rank; ++axis) {
    if (box.extent(axis) > 1) strides_and_extents.emplace_back(strides[axis], box.extent(axis));
  }
  std::ranges::sort(strides_and_extents);
  int64_t filled = 1;
  for (const auto& [stride, extent] : strides_and_extents) {
    if (stride != filled) return false;
    filled *= extent;
  }
  return true;
}

Array packed_array(const Box& box, const ElementType& element, const Address& origin) {
  return {box, packed_strides(box), element, origin};
}

Array in_place_array(const Box& input, const ElementType& element, const Box& output,
                     const ElementType& output_element) {
  if (!element.real || output_element.real) return packed_array(input, element, {});
  return overwritten(packed_array(output, output_element, {}), input, element);
}

Array overwritten(const Array& input, const Box& output, const ElementType& output_element) {
  return {output, restrided(input.strides, input.element, output_element), output_element,
          input.origin};
}

bool overlap(const Array& a, const Array& b) {
  return a.origin.region == b.origin.region && a.origin.offset < b.origin.offset + b.span() &&
         b.origin.offset < a.origin.offset + a.span();
}

Array brick_array(const Brick& brick, Area area, const ElementType& element) {
  return {brick.box,
          brick.strides,
          element,
          {{brick.site.device, area, brick.buffer}, brick.offset * element.bytes()}};
}

// A transform of length 1 is a copy. For reals it is the real inverse, which reads only real
// parts: the source poses as the first plane of planar data.
Problem copy_problem(const Array& from, const Array& to, Placement placement) {
  Problem problem = problem_along({}, from, to, placement);
  problem.axes = {{1, 1, 1}};
  if (from.element.real) {
    set_transform(problem, Transform::real_inverse);
    problem.input.planar = true;
  }
  return problem;
}

Problem phase_problem(const Phase& phase, const Array& from, const Array& to, Placement placement) {
  if (phase.axes.none()) return copy_problem(from, to, placement);
  Problem problem = problem_along(phase.axes, from, to, placement);
  set_transform(problem, phase.transform);
  problem.scale = phase.scale;
  return problem;
}

}  // namespace stockade::distribute
