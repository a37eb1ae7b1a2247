#include "hipfft/variants.hpp"

#include <algorithm>

#include "hipfft/result.hpp"
#include "platform/on_device.hpp"

namespace stockade::shim {
namespace {

// Whether each row's result starts where the row does, as a layout meant for use in place has it.
bool rows_coincide(const Shape& shape) {
  if (shape.input.of_axes.empty()) return true;
  const size_t in_scalars = shape.transform == rocfft_transform_type_real_forward ? 1 : 2;
  const size_t out_scalars = shape.transform == rocfft_transform_type_real_inverse ? 1 : 2;
  const auto coincide = [&](size_t length, size_t in, size_t out) {
    return length == 1 || in * in_scalars == out * out_scalars;
  };
  for (size_t axis = in_scalars == out_scalars ? 0 : 1; axis < shape.lengths.size(); ++axis) {
    if (!coincide(shape.lengths[axis], shape.input.of_axes[axis], shape.output.of_axes[axis]))
      return false;
  }
  return coincide(shape.batch, shape.input.distance, shape.output.distance);
}

}  // namespace

Shape variant_shape(Shape shape, bool in_place, bool reversed) {
  if (in_place) shape.placement = rocfft_placement_inplace;
  if (reversed) shape.transform = rocfft_transform_type_complex_inverse;
  return shape;
}

int effective_direction(rocfft_transform_type transform, int direction) {
  if (transform == rocfft_transform_type_real_forward) return HIPFFT_FORWARD;
  if (transform == rocfft_transform_type_real_inverse && direction != HIPFFT_FORWARD)
    return HIPFFT_BACKWARD;
  return direction;
}

bool is_reversed(rocfft_transform_type transform, int direction) {
  require_value(direction == HIPFFT_FORWARD || direction == HIPFFT_BACKWARD,
                "direction is neither HIPFFT_FORWARD nor HIPFFT_BACKWARD");
  const bool reversed =
      (direction == HIPFFT_BACKWARD) != (transform == rocfft_transform_type_real_inverse);
  require(!reversed || transform == rocfft_transform_type_complex_forward, HIPFFT_INVALID_PLAN,
          "plan is a real transform in the other direction");
  return reversed;
}

// The two directions run the same tree of kernels, so only the placements can differ.
size_t shared_work_bytes(const Shape& shape) {
  const size_t bytes = work_bytes_of(shape);
  if (!rows_coincide(shape)) return bytes;
  return std::max(bytes, work_bytes_of(variant_shape(shape, true, false)));
}

void Variants::prepare() {
  get(false, false);
  if (rows_coincide(shape_)) get(true, false);
}

// One that is made later finds the kernels of the other direction in the cache.
void Variants::wait_for_kernels() {
  prepare();
  for (const Variant& variant : variants_) {
    if (variant.made) check(stockade_plan_wait_for_kernels(variant.plan.get()));
  }
}

const Variants::Variant& Variants::get(bool in_place, bool reversed) {
  Variant& variant = variants_[(in_place ? 2 : 0) + (reversed ? 1 : 0)];
  if (variant.made) return variant;
  const std::lock_guard lock(making_);
  if (!variant.made) {
    const OnDevice on_device(device_);
    variant.plan = create_plan(variant_shape(shape_, in_place, reversed));
    check(rocfft_plan_get_work_buffer_size(variant.plan.get(), &variant.work_bytes));
    variant.made = true;
  }
  return variant;
}

}  // namespace stockade::shim
