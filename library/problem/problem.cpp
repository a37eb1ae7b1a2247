#include "problem/problem.hpp"

#include <algorithm>
#include <string>

#include "common/error.hpp"
#include "kernels/r2r_matrix.hpp"
#include "problem/overlap.hpp"

namespace stockade {
namespace {

void require(bool condition, const char* reason) {
  if (!condition) throw Error(Fault::invalid_problem, reason);
}

int64_t element_bytes(const Storage& storage, bool real) {
  return scalar_bytes(storage.precision) * (real || storage.planar ? 1 : 2);
}

// a * b + c, which must not pass `limit`.
int64_t bounded(int64_t a, int64_t b, int64_t c, int64_t limit, const char* reason) {
  require(b == 0 || a <= (limit - c) / b, reason);
  return a * b + c;
}

// A convolution in blocks has ranges that are longer than its axis.
int64_t longest(const Axis& axis) {
  return std::max({axis.length, axis.input.count, axis.output.count});
}

// Each line of either side must lie clear of all other lines of both.
bool keeps_lines_apart(const Problem& problem) {
  if (problem.from_reals() || problem.to_reals() || problem.measure != Measure::none ||
      (problem.convolution && problem.convolution->in_blocks))
    return false;
  Footprint both(output_element_bytes(problem));
  for (size_t i = 0; i < problem.axes.size(); ++i)
    both.add_axis(std::max(input_length(problem, i), output_length(problem, i)),
                  problem.axes[i].out_stride);
  for (const Axis& axis : problem.batch) both.add_axis(axis.length, axis.out_stride);
  return !overlaps_itself(both);
}

}  // namespace

void validate(const Problem& problem) {
  require(!problem.axes.empty(), "a transform needs at least one axis");
  require(std::ranges::is_sorted(problem.axes, {}, &Axis::is_r2r), "real-to-real axes come last");
  int64_t elements = 1;
  int64_t in_span = 1;
  int64_t out_span = 1;
  const auto add = [&](const Axis& axis, int64_t limit, const char* too_many) {
    require(axis.length >= 1, "every length and the batch count must be at least 1");
    require(std::min(axis.in_stride, axis.out_stride) >= -max_elements, "a stride is under -2^56");
    require(axis.kind != AxisKind::real || &axis == problem.axes.data(),
            "only the first axis can be real");
    require(!axis.is_r2r() || logical_length(axis) > 0, "a DCT-I needs two points");
    elements = bounded(elements, longest(axis), 0, limit, too_many);
    in_span = bounded(axis.in_spacing(), longest(axis) - 1, in_span, max_elements,
                      "the input strides and distance span more than 2^56 elements");
    out_span = bounded(axis.out_spacing(), longest(axis) - 1, out_span, max_elements,
                       "the output strides and distance span more than 2^56 elements");
  };
  for (const Axis& axis : problem.axes) {
    add(axis, max_transform_points, "the lengths multiply to more than 2^40 points");
  }
  for (const Axis& axis : problem.batch) {
    add(axis, max_elements, "the lengths and the batch count multiply to more than 2^56 elements");
  }
}

bool overwrites_row_by_row(const Problem& problem) {
  const int64_t in_bytes = input_element_bytes(problem);
  const int64_t out_bytes = output_element_bytes(problem);
  const bool real = problem.from_reals() || problem.to_reals();
  if (problem.is_fused() && !keeps_lines_apart(problem)) return false;
  if (problem.input.planar != problem.output.planar ||
      problem.input.precision != problem.output.precision)
    return false;

  // A real row and its spectrum differ in shape, so no other row may lie within either.
  int64_t row_bytes = 0;
  if (real) {
    const Axis& row = problem.axes[0];
    if (row.in_stride < 0 || row.out_stride < 0) return false;
    const auto span = [](int64_t length, int64_t stride) { return (length - 1) * stride + 1; };
    row_bytes = std::max(span(input_length(problem, 0), row.in_stride) * in_bytes,
                         span(output_length(problem, 0), row.out_stride) * out_bytes);
  }
  std::vector<Axis> others(problem.axes.begin() + (real ? 1 : 0), problem.axes.end());
  others.insert(others.end(), problem.batch.begin(), problem.batch.end());
  std::erase_if(others, [](const Axis& axis) { return axis.length == 1; });
  std::ranges::sort(others, {}, &Axis::out_spacing);
  for (const Axis& axis : others) {
    const int64_t step = axis.out_spacing() * out_bytes;
    if (axis.in_stride * in_bytes != axis.out_stride * out_bytes) return false;
    if (real && step < row_bytes) return false;
    row_bytes += (axis.length - 1) * step;
  }
  return true;
}

int64_t input_length(const Problem& problem, size_t axis) {
  const int64_t count = problem.axes[axis].input.count;
  return count != 0 ? count : whole_input_length(problem, axis);
}

int64_t output_length(const Problem& problem, size_t axis) {
  const int64_t count = problem.axes[axis].output.count;
  return count != 0 ? count : whole_output_length(problem, axis);
}

int64_t whole_input_length(const Problem& problem, size_t axis) {
  const int64_t length = problem.axes[axis].length;
  return axis == 0 && problem.to_reals() ? length / 2 + 1 : length;
}

int64_t whole_output_length(const Problem& problem, size_t axis) {
  const int64_t length = problem.axes[axis].length;
  return axis == 0 && problem.from_reals() ? length / 2 + 1 : length;
}

int64_t input_element_bytes(const Problem& problem) {
  return element_bytes(problem.input, problem.has_real_input());
}

int64_t output_element_bytes(const Problem& problem) {
  return element_bytes(problem.output, problem.has_real_output());
}

int64_t logical_length(const Axis& axis) {
  const int64_t length = std::min(axis.length, max_elements);
  return axis.is_r2r() ? kernels::logical_length(axis.r2r, length) : length;
}

Precision arithmetic(const Problem& problem) {
  return std::ranges::max(format_of(problem.input.precision).arithmetic,
                          format_of(problem.output.precision).arithmetic, {}, scalar_bytes);
}

int64_t data_bytes(const Problem& problem) {
  const int64_t length = longest(problem.axes[0]);
  const int64_t rows = volume(problem.axes) / problem.axes[0].length * volume(problem.batch);
  return rows * (problem.is_real() ? length / 2 + 1 : length) * scalar_bytes(arithmetic(problem)) *
         (problem.is_r2r() ? 1 : 2);
}

}  // namespace stockade
