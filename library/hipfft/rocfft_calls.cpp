#include "hipfft/rocfft_calls.hpp"

#include "hipfft/result.hpp"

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
  rocfft_plan_description description = nullptr;
  check(rocfft_plan_description_create(&description));
  Owner<rocfft_plan_description_t> owner(description, rocfft_plan_description_destroy);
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

}  // namespace

Owner<rocfft_plan_t> create_plan(const Shape& shape, const Bricks& bricks) {
  rocfft_plan plan = nullptr;
  check(rocfft_plan_create(&plan, shape.placement, shape.transform, shape.precision,
                           shape.lengths.size(), shape.lengths.data(), shape.batch,
                           describe(shape, bricks).get()));
  return {plan, rocfft_plan_destroy};
}

size_t work_bytes_of(const Shape& shape, const Bricks& bricks) {
  size_t bytes = 0;
  check_shape(stockade_get_work_buffer_size(
      &bytes, shape.placement, shape.transform, shape.precision, shape.lengths.size(),
      shape.lengths.data(), shape.batch, describe(shape, bricks).get()));
  return bytes;
}

Owner<rocfft_execution_info_t> create_info() {
  rocfft_execution_info info = nullptr;
  check(rocfft_execution_info_create(&info));
  return {info, rocfft_execution_info_destroy};
}

}  // namespace stockade::shim
