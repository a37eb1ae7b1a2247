#include "rocfft/axes.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "common/error.hpp"
#include "interface/call.hpp"
#include "plan/factors.hpp"
#include "problem/overlap.hpp"

namespace stockade::api {
namespace {

constexpr rocfft_status invalid_value = rocfft_status_invalid_arg_value;

struct KindRow {
  const char* name;
  AxisKind kind = AxisKind::r2r;
  R2r r2r{};
};

// In the order of stockade_axis_kind.
constexpr std::array kind_rows{
    KindRow{"batch", AxisKind::complex},       KindRow{"complex", AxisKind::complex},
    KindRow{"real", AxisKind::real},           KindRow{.name = "dct1", .r2r = R2r::dct1},
    KindRow{.name = "dct2", .r2r = R2r::dct2}, KindRow{.name = "dct3", .r2r = R2r::dct3},
    KindRow{.name = "dct4", .r2r = R2r::dct4}, KindRow{.name = "dst1", .r2r = R2r::dst1},
    KindRow{.name = "dst2", .r2r = R2r::dst2}, KindRow{.name = "dst3", .r2r = R2r::dst3},
    KindRow{.name = "dst4", .r2r = R2r::dst4}, KindRow{.name = "hartley", .r2r = R2r::dht},
    KindRow{.name = "r2hc", .r2r = R2r::r2hc}, KindRow{.name = "hc2r", .r2r = R2r::hc2r}};

Range to_range(const std::optional<std::array<size_t, 2>>& stated, size_t length,
               const std::string& side) {
  if (!stated) return {};
  const auto [first, count] = *stated;
  require(first < length && count <= length - first, invalid_value,
          "its " + side + " range passes its end");
  return count < length ? Range{static_cast<int64_t>(first), static_cast<int64_t>(count)} : Range{};
}

void set_ends(const AxisEnds& ends, int64_t first_weight, Direction direction, Axis& axis) {
  const auto length = [&](Direction halved) {
    return axis.kind == AxisKind::real && direction == halved ? axis.length / 2 + 1 : axis.length;
  };
  axis.input = to_range(ends.input, length(Direction::inverse), "input");
  axis.output = to_range(ends.output, length(Direction::forward), "output");
  if (ends.window.empty()) return;
  if (axis.input.count == 0) axis.input.count = length(Direction::inverse);
  require(std::ssize(ends.window) == axis.input.count, invalid_value,
          "its window does not have one weight for each input");
  axis.window = first_weight;
}

void add_axis(const stockade_axis& stated, const AxisEnds* ends, int64_t first_weight,
              Problem& problem) {
  constexpr rocfft_status invalid = rocfft_status_invalid_dimensions;
  require(is_up_to(stated.kind, stockade_axis_hc2r), invalid_value,
          "its kind is not a stockade_axis_kind");
  require(stated.length > 0, invalid, "its length is 0");
  require(stated.kind != stockade_axis_dct1 || stated.length > 1, invalid,
          "a DCT-I needs a length of at least 2");
  Axis axis{static_cast<int64_t>(std::min<size_t>(stated.length, INT64_MAX)), stated.in_stride,
            stated.out_stride};
  set_kind(stated.kind, axis);
  if (axis.length == 1) axis.in_stride = axis.out_stride = 1;  // which are never applied
  require(ends == nullptr || stated.kind != stockade_axis_batch, invalid_value,
          "a batch axis takes no range or window");
  if (ends != nullptr) set_ends(*ends, first_weight, problem.direction, axis);
  if (stated.kind == stockade_axis_batch) return problem.batch.push_back(axis);
  insert_axis(axis, problem);
}

// Without a transform, an axis of one real makes the problem a copy.
Problem with_axes(Problem problem, std::span<const stockade_axis> axes,
                  const Description& description) {
  int64_t weights = 0;
  for (size_t i = 0; i < axes.size(); ++i) {
    const auto found = description.ends.find(i);
    const AxisEnds* ends = found != description.ends.end() ? &found->second : nullptr;
    add_axis(axes[i], ends, weights, problem);
    if (ends != nullptr) weights += std::ssize(ends->window);
  }
  if (problem.axes.empty()) problem.axes = {{1, 1, 1, AxisKind::r2r, R2r::dht}};
  validate(problem);
  require(!overlaps_itself(output_footprint(problem)), rocfft_status_invalid_strides,
          "its output stride puts two elements in one place");
  return problem;
}

// The axis at fault is the first with which the problem stops being valid.
Problem with_checked_axes(const Problem& problem, std::span<const stockade_axis> axes,
                          const Description& description) try {
  return with_axes(problem, axes, description);
} catch (const std::runtime_error&) {
  for (size_t i = 0; i < axes.size(); ++i) {
    const std::string name = "axis " + std::to_string(i) + ": ";
    try {
      with_axes(problem, axes.first(i + 1), description);
    } catch (const Refusal<rocfft_status>& refusal) {
      throw Refusal(refusal.status(), name + refusal.what());
    } catch (const Error& error) {
      throw Error(error.fault(), name + error.what());
    }
  }
  throw;
}

void require_fitting(const DataLayout& layout, bool real, const std::string& side) {
  require(layout.strides.empty() && layout.distance == 0, rocfft_status_invalid_strides,
          "description has strides or a distance, which only the axes may give");
  require(
      layout.type == rocfft_array_type_unset || (is_up_to(layout.type, rocfft_array_type_unset) &&
                                                 (layout.type == rocfft_array_type_real) == real),
      rocfft_status_invalid_array_type, side + "_type does not suit the kinds of the axes");
  require(std::ranges::max(layout.offsets) <= max_elements, rocfft_status_invalid_offset,
          side + "_offsets holds a value past the limit");
}

}  // namespace

Precision to_precision(const stockade_format& format, const std::string& name) {
  constexpr std::array precisions{Precision::f32, Precision::f64, Precision::f16, Precision::bf16};
  require(is_up_to(format, stockade_format_bfloat16), invalid_value,
          name + " is not a stockade_format");
  return precisions[format];
}

void set_kind(stockade_axis_kind kind, Axis& axis) {
  axis.kind = kind_rows[kind].kind;
  axis.r2r = kind_rows[kind].r2r;
}

void insert_axis(const Axis& axis, Problem& problem) {
  require(axis.kind != AxisKind::real || !problem.is_real(), rocfft_status_invalid_dimensions,
          "an earlier axis is real too");
  const auto order = [](const Axis& of) {
    return of.is_r2r() ? 2 : of.kind == AxisKind::real ? 0 : 1;
  };
  problem.axes.insert(std::ranges::upper_bound(problem.axes, order(axis), {}, order), axis);
}

Problem with_sides(const stockade_problem& stated, const Description& description) {
  require(is_up_to(stated.placement, rocfft_placement_notinplace), invalid_value,
          "placement is not a rocfft_result_placement");
  require(is_up_to(stated.direction, stockade_inverse), invalid_value,
          "direction is not a stockade_direction");
  Problem problem;
  problem.direction =
      stated.direction == stockade_inverse ? Direction::inverse : Direction::forward;
  problem.input = {to_precision(stated.in_format, "in_format"), is_planar(description.input.type)};
  problem.output = {to_precision(stated.out_format, "out_format"),
                    is_planar(description.output.type)};
  return problem;
}

void apply_description(rocfft_result_placement placement, const Description& description,
                       Problem& problem) {
  problem.measure = description.measure;
  require(problem.measure == Measure::none || !problem.has_real_result(), invalid_value,
          "description asks for the magnitude or power of a real result");
  mark_callbacks(description.callbacks, problem);
  require_fitting(description.input, problem.has_real_input(), "in");
  require_fitting(description.output, problem.has_real_output(), "out");
  require(placement == rocfft_placement_notinplace || problem.input.planar == problem.output.planar,
          rocfft_status_invalid_array_type,
          "in place, in_type and out_type must both be planar or neither");
  problem.placement = placement_of(placement, description, problem);
  problem.scale = description.scale;
}

Problem to_problem(const stockade_problem& stated, const Description& description) {
  require(stated.axis_count <= STOCKADE_MAX_AXES, rocfft_status_invalid_dimensions,
          "axis_count is more than " + std::to_string(STOCKADE_MAX_AXES));
  require(stated.axes != nullptr || stated.axis_count == 0, invalid_value, "axes is null");
  require(is_up_to(stated.scaling, stockade_scaling_ortho), invalid_value,
          "scaling is not a stockade_scaling");

  Problem problem = with_sides(stated, description);
  require(description.ends.empty() || description.ends.rbegin()->first < stated.axis_count,
          invalid_value, "description has a range or window for an axis that the problem lacks");
  problem = with_checked_axes(problem, {stated.axes, stated.axis_count}, description);
  apply_description(stated.placement, description, problem);
  if (stated.scaling == stockade_scaling_ortho) {
    long double points = 1;
    for (const Axis& axis : problem.axes) points *= logical_length(axis);
    problem.scale = static_cast<double>(problem.scale / std::sqrt(points));
    problem.orthogonal = problem.has_r2r();
  }
  require_exact_enough_scale(problem);
  return problem;
}

std::vector<double> windows_of(const Description& description) {
  std::vector<double> weights;
  for (const auto& [axis, ends] : description.ends)
    weights.insert(weights.end(), ends.window.begin(), ends.window.end());
  return weights;
}

std::string to_text(const stockade_problem& stated) {
  std::string text;
  for (const stockade_axis& axis : std::span(stated.axes, stated.axis_count)) {
    text += kind_rows[axis.kind].name + (' ' + std::to_string(axis.length)) + ':' +
            std::to_string(axis.in_stride) + ':' + std::to_string(axis.out_stride) + ' ';
  }
  text.append(format_of(to_precision(stated.in_format, "")).name).append(" to ");
  text.append(format_of(to_precision(stated.out_format, "")).name);
  if (stated.direction == stockade_inverse) text += " inverse";
  if (stated.scaling == stockade_scaling_ortho) text += " ortho";
  return stated.placement == rocfft_placement_inplace ? text + " in-place" : text;
}

// The complex transform behind the axis gets a length with no factor past 7.
size_t next_fast_length(stockade_axis_kind kind, size_t least) {
  require(is_up_to(kind, stockade_axis_hc2r), invalid_value, "kind is not a stockade_axis_kind");
  require(least < max_transform_points, invalid_value, "least is not under 2^40");
  const int64_t wanted = std::max<int64_t>(static_cast<int64_t>(least), 1);
  switch (kind) {
    case stockade_axis_batch: return wanted;
    case stockade_axis_complex: return next_smooth(wanted);
    case stockade_axis_dct1: return next_smooth(std::max<int64_t>(wanted - 1, 1)) + 1;
    case stockade_axis_dst1: return next_smooth(wanted + 1) - 1;
    default: return wanted == 1 ? 1 : 2 * next_smooth(ceil_div(wanted, 2));
  }
}

}  // namespace stockade::api
