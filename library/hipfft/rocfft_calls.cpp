#include "hipfft/rocfft_calls.hpp"

#include <algorithm>

#include "hipfft/result.hpp"
#include "interface/saturating.hpp"
#include "interface/usage.hpp"

namespace stockade::shim {
namespace {

void add_field(rocfft_plan_description description, const std::vector<BrickBounds>& bricks,
               decltype(rocfft_plan_description_add_infield)* add) {
  if (bricks.empty()) return;
  rocfft_field field = nullptr;
  check(rocfft_field_create(&field));
  const Owner<rocfft_field_t> field_owner(field, rocfft_field_destroy);
  for (const auto& [lower, upper, strides, device] : bricks) {
    rocfft_brick brick = nullptr;
    check_shape(rocfft_brick_create(&brick, lower.data(), upper.data(), strides.data(),
                                    lower.size(), device));
    const Owner<rocfft_brick_t> brick_owner(brick, rocfft_brick_destroy);
    check(rocfft_field_add_brick(field, brick));
  }
  check(add(description, field));
}

Owner<rocfft_plan_description_t> describe(const Shape& shape, const Bricks& bricks) {
  Owner<rocfft_plan_description_t> owner = create_description();
  rocfft_plan_description description = owner.get();
  const auto& [load, store] = shape.callbacks;
  check(rocfft_plan_description_set_load_callback(description, load.name.c_str(), load.code.data(),
                                                  load.code.size(), 0));
  check(rocfft_plan_description_set_store_callback(description, store.name.c_str(),
                                                   store.code.data(), store.code.size(), 0));
  const auto& [in_strides, in_distance] = shape.input;
  const auto& [out_strides, out_distance] = shape.output;
  check(rocfft_plan_description_set_data_layout(
      description, rocfft_array_type_unset, rocfft_array_type_unset, nullptr, nullptr,
      in_strides.size(), in_strides.data(), in_distance, out_strides.size(), out_strides.data(),
      out_distance));
  check(rocfft_plan_description_set_scale_factor(description, shape.scale));
  add_field(description, bricks.input, rocfft_plan_description_add_infield);
  add_field(description, bricks.output, rocfft_plan_description_add_outfield);
  if (bricks.comm != nullptr)
    check(rocfft_plan_description_set_comm(description, rocfft_comm_mpi, bricks.comm));
  return owner;
}

// The other formats have the numbers of rocFFT's precisions.
rocfft_precision precision_of(const Shape& shape) {
  return static_cast<rocfft_precision>(shape.precision);
}

// Those of the axes and then of the batch, with rocFFT's defaults.
std::vector<ptrdiff_t> all_strides(const Shape& shape, const Strides& side,
                                   rocfft_transform_type real_when) {
  std::vector<size_t> extents = shape.lengths;
  const size_t bins = extents[0] / 2 + 1;
  if (shape.transform == real_when) {
    if (shape.placement == rocfft_placement_inplace) extents[0] = 2 * bins;
  } else if (shape.transform >= rocfft_transform_type_real_forward) {
    extents[0] = bins;
  }
  std::vector<ptrdiff_t> strides;
  size_t span = 1;
  for (size_t axis = 0; axis < extents.size(); ++axis) {
    const size_t stride = side.of_axes.empty() ? span : side.of_axes[axis];
    strides.push_back(static_cast<ptrdiff_t>(std::min<size_t>(stride, PTRDIFF_MAX)));
    span = std::max(span, api::saturating_product(stride, extents[axis]));
  }
  strides.push_back(static_cast<ptrdiff_t>(
      std::min<size_t>(side.distance != 0 ? side.distance : span, PTRDIFF_MAX)));
  return strides;
}

// rocfft_plan_create has no word for bfloat16, so `call` gets the shape as a list of axes.
template <class Call>
rocfft_status with_axes(const Shape& shape, Call call) {
  const auto in = all_strides(shape, shape.input, rocfft_transform_type_real_forward);
  const auto out = all_strides(shape, shape.output, rocfft_transform_type_real_inverse);
  std::vector<stockade_axis> axes;
  axes.reserve(in.size());
  for (size_t i = 0; i < shape.lengths.size(); ++i)
    axes.push_back({stockade_axis_complex, shape.lengths[i], in[i], out[i]});
  if (shape.transform >= rocfft_transform_type_real_forward) axes[0].kind = stockade_axis_real;
  axes.push_back({stockade_axis_batch, shape.batch, in.back(), out.back()});
  const bool inverse = shape.transform == rocfft_transform_type_complex_inverse ||
                       shape.transform == rocfft_transform_type_real_inverse;
  const stockade_problem problem{
      axes.size(),          axes.data(),
      shape.placement,      inverse ? stockade_inverse : stockade_forward,
      shape.precision,      shape.precision,
      stockade_scaling_none};
  Shape without_layout;
  without_layout.scale = shape.scale;
  without_layout.callbacks = shape.callbacks;
  return call(&problem, describe(without_layout, {}).get());
}

}  // namespace

Owner<rocfft_plan_t> create_plan(const Shape& shape, const Bricks& bricks) {
  rocfft_plan plan = nullptr;
  if (shape.precision == stockade_format_bfloat16) {
    check(with_axes(shape, [&](auto... stated) { return stockade_plan_create(&plan, stated...); }));
  } else {
    check(rocfft_plan_create(&plan, shape.placement, shape.transform, precision_of(shape),
                             shape.lengths.size(), shape.lengths.data(), shape.batch,
                             describe(shape, bricks).get()));
  }
  api::count(&api::Usage::plans, -1);  // to the program, this is only a part of its plan
  return {plan, rocfft_plan_destroy};
}

size_t work_bytes_of(const Shape& shape, const Bricks& bricks) {
  size_t bytes = 0;
  if (shape.precision == stockade_format_bfloat16) {
    check_shape(with_axes(shape, [&](auto... stated) {
      return stockade_problem_get_work_buffer_size(&bytes, stated...);
    }));
    return bytes;
  }
  check_shape(stockade_get_work_buffer_size(
      &bytes, shape.placement, shape.transform, precision_of(shape), shape.lengths.size(),
      shape.lengths.data(), shape.batch, describe(shape, bricks).get()));
  return bytes;
}

Owner<rocfft_plan_description_t> create_description() {
  rocfft_plan_description description = nullptr;
  check(rocfft_plan_description_create(&description));
  return {description, rocfft_plan_description_destroy};
}

void pass_callback_data(const Shape& shape, size_t devices, rocfft_execution_info info) {
  const auto& [load, store] = shape.callbacks;
  check(rocfft_execution_info_set_load_callback_data(info, load.data,
                                                     load.data != nullptr ? devices : 0));
  check(rocfft_execution_info_set_store_callback_data(info, store.data,
                                                      store.data != nullptr ? devices : 0));
}

Owner<rocfft_execution_info_t> create_info() {
  rocfft_execution_info info = nullptr;
  check(rocfft_execution_info_create(&info));
  return {info, rocfft_execution_info_destroy};
}

}  // namespace stockade::shim
