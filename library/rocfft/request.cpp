#include "rocfft/request.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "interface/call.hpp"
#include "interface/saturating.hpp"
#include "problem/overlap.hpp"

namespace stockade::api {
namespace {

// `name` is the prefix of the side's arguments in rocfft_plan_description_set_data_layout.
struct ArrayTypes {
  std::string name;
  rocfft_array_type default_type;
  rocfft_array_type planar_type;
};

ArrayTypes array_types(const Request& request, const char* name, rocfft_transform_type real_when) {
  if (request.transform == real_when) return {name, rocfft_array_type_real, rocfft_array_type_real};
  if (request.transform == rocfft_transform_type_complex_forward ||
      request.transform == rocfft_transform_type_complex_inverse) {
    return {name, rocfft_array_type_complex_interleaved, rocfft_array_type_complex_planar};
  }
  return {name, rocfft_array_type_hermitian_interleaved, rocfft_array_type_hermitian_planar};
}

// Elements from one packed row to the next. In place, a real row leaves room for its spectrum.
size_t row_pitch(const Request& request, const ArrayTypes& side) {
  const size_t bins = request.lengths[0] / 2 + 1;
  if (side.default_type == rocfft_array_type_hermitian_interleaved) return bins;
  const bool padded =
      side.default_type == rocfft_array_type_real && request.placement == rocfft_placement_inplace;
  return padded ? saturating_product(2, bins) : request.lengths[0];
}

void resolve_layout(const Request& request, const ArrayTypes& side, DataLayout& layout) {
  if (layout.type == rocfft_array_type_unset) layout.type = side.default_type;
  require(layout.type == side.default_type || layout.type == side.planar_type,
          rocfft_status_invalid_array_type, side.name + "_type does not suit transform_type");

  if (!is_planar(layout.type)) layout.offsets[1] = 0;
  require(std::max(layout.offsets[0], layout.offsets[1]) <= max_elements,
          rocfft_status_invalid_offset, side.name + "_offsets holds a value past the limit");

  std::vector<size_t> extents = request.lengths;
  extents[0] = row_pitch(request, side);
  if (layout.strides.empty()) {
    for (size_t stride = 1; const size_t extent : extents) {
      layout.strides.push_back(stride);
      stride = saturating_product(stride, extent);
    }
  }
  require(layout.strides.size() >= extents.size(), rocfft_status_invalid_strides,
          side.name + "_stride_count is less than rank");
  layout.strides.resize(extents.size());

  if (layout.distance == 0) {
    for (size_t axis = 0; axis < extents.size(); ++axis) {
      const bool counts = request.lengths[axis] > 1 || axis + 1 == extents.size();
      const size_t span = counts ? saturating_product(extents[axis], layout.strides[axis]) : 1;
      layout.distance = std::max({layout.distance, span, size_t{1}});
    }
  }
}

int64_t to_signed(size_t value) {
  return static_cast<int64_t>(std::min<size_t>(value, std::numeric_limits<int64_t>::max()));
}

// The strides of an axis of length 1 are never applied, so any value is accepted there.
Axis to_axis(size_t length, size_t in_stride, size_t out_stride) {
  if (length == 1) return {1, 1, 1};
  return {to_signed(length), to_signed(in_stride), to_signed(out_stride)};
}

void require_separate_outputs(Problem problem) {
  if (!overlaps_itself(output_footprint(problem))) return;
  problem.batch.clear();
  require(!overlaps_itself(output_footprint(problem)), rocfft_status_invalid_strides,
          "the output strides put two elements in one place");
  throw Refusal(rocfft_status_invalid_distance,
                "the output distance puts elements of two transforms in one place");
}

}  // namespace

Placement placement_of(rocfft_result_placement placement, const Description& description,
                       const Problem& problem) {
  if (placement == rocfft_placement_notinplace) return Placement::separate;
  const auto byte_offsets = [](const DataLayout& layout, int64_t element_bytes) {
    return std::array{to_signed(layout.offsets[0]) * element_bytes,
                      to_signed(layout.offsets[1]) * element_bytes};
  };
  return byte_offsets(description.input, input_element_bytes(problem)) ==
                 byte_offsets(description.output, output_element_bytes(problem))
             ? Placement::in_place
             : Placement::overlapping;
}

void mark_callbacks(const InlinedCallbacks& callbacks, Problem& problem) {
  require(callbacks.empty() || !(problem.input.planar || problem.output.planar),
          rocfft_status_invalid_array_type, "description has a callback and planar data");
  problem.input.callback = problem.input.inlined = !callbacks.load.name.empty();
  problem.output.callback = problem.output.inlined = !callbacks.store.name.empty();
}

// Kernels hold the scale in the precision of their arithmetic, which only a double output makes
// double in every pass.
void require_exact_enough_scale(const Problem& problem) {
  if (problem.output.precision == Precision::f64) return;
  const double size = std::abs(problem.scale);
  require(size <= std::numeric_limits<float>::max(), rocfft_status_invalid_arg_value,
          "the scale factor is not finite in single precision");
  require(std::abs(static_cast<float>(size) - size) <= 0x1p-24 * size,
          rocfft_status_invalid_arg_value, "the scale factor underflows in single precision");
}

Request resolve(Request request) {
  constexpr rocfft_status invalid = rocfft_status_invalid_arg_value;
  require(request.placement == rocfft_placement_inplace ||
              request.placement == rocfft_placement_notinplace,
          invalid, "placement is not a rocfft_result_placement");
  require(request.transform >= 0 && request.transform <= rocfft_transform_type_real_inverse,
          invalid, "transform_type is not a rocfft_transform_type");
  require(request.precision >= 0 && request.precision <= rocfft_precision_half, invalid,
          "precision is not a rocfft_precision");
  require(std::ranges::count(request.lengths, 0U) == 0, invalid, "lengths holds a 0");
  require(request.batch != 0, invalid, "batch is 0");

  DataLayout& input = request.description.input;
  DataLayout& output = request.description.output;
  resolve_layout(request, array_types(request, "in", rocfft_transform_type_real_forward), input);
  resolve_layout(request, array_types(request, "out", rocfft_transform_type_real_inverse), output);
  require(request.placement == rocfft_placement_notinplace ||
              is_planar(input.type) == is_planar(output.type),
          rocfft_status_invalid_array_type,
          "in place, in_type and out_type must both be planar or neither");
  return request;
}

Transform to_transform(rocfft_transform_type type) {
  constexpr std::array transforms{Transform::complex_forward, Transform::complex_inverse,
                                  Transform::real_forward, Transform::real_inverse};
  return transforms[type];
}

Problem to_problem(const Request& request) {
  constexpr std::array precisions{Precision::f32, Precision::f64, Precision::f16};
  const DataLayout& input = request.description.input;
  const DataLayout& output = request.description.output;
  require(request.description.ends.empty() && request.description.measure == Measure::none,
          rocfft_status_invalid_arg_value,
          "description has a range, a window or a result, which only stockade_plan_create takes");

  Problem problem;
  for (size_t axis = 0; axis < request.lengths.size(); ++axis) {
    problem.axes.push_back(
        to_axis(request.lengths[axis], input.strides[axis], output.strides[axis]));
  }
  set_transform(problem, to_transform(request.transform));
  problem.batch = {to_axis(request.batch, input.distance, output.distance)};
  problem.input = {.precision = precisions[request.precision], .planar = is_planar(input.type)};
  problem.output = {.precision = precisions[request.precision], .planar = is_planar(output.type)};
  problem.placement = placement_of(request.placement, request.description, problem);
  problem.scale = request.description.scale;
  mark_callbacks(request.description.callbacks, problem);
  validate(problem);
  require_separate_outputs(problem);
  require_exact_enough_scale(problem);
  return problem;
}

}  // namespace stockade::api
