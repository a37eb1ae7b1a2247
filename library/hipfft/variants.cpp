#include "hipfft/variants.hpp"

#include <algorithm>

#include "execute/on_device.hpp"
#include "execute/trees.hpp"
#include "hipfft/result.hpp"

namespace stockade::api {

Request variant_request(Request request, bool in_place, bool reversed) {
  if (in_place) request.placement = rocfft_placement_inplace;
  if (reversed) request.transform = rocfft_transform_type_complex_inverse;
  return request;
}

Owner<rocfft_plan_t> create_plan(const Request& request, const DescriptionHook& extend) {
  const auto& [input, output, scale] = request.description;
  rocfft_plan_description description = nullptr;
  check(rocfft_plan_description_create(&description));
  const Owner<rocfft_plan_description_t> owner(description, rocfft_plan_description_destroy);
  check(rocfft_plan_description_set_data_layout(description, input.type, output.type, nullptr,
                                                nullptr, input.strides.size(), input.strides.data(),
                                                input.distance, output.strides.size(),
                                                output.strides.data(), output.distance));
  check(rocfft_plan_description_set_scale_factor(description, scale));
  if (extend) extend(description);

  rocfft_plan plan = nullptr;
  check(rocfft_plan_create(&plan, request.placement, request.transform, request.precision,
                           request.lengths.size(), request.lengths.data(), request.batch,
                           description));
  return {plan, rocfft_plan_destroy};
}

Owner<rocfft_execution_info_t> create_info() {
  rocfft_execution_info info = nullptr;
  check(rocfft_execution_info_create(&info));
  return {info, rocfft_execution_info_destroy};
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

size_t shared_work_bytes(const Request& request) {
  // The two directions run the same tree of kernels, so only the placements can differ.
  const Problem separate = to_problem(resolve(request));
  const Problem in_place = to_problem(resolve(variant_request(request, true, false)));
  const DeviceLimits limits = platform::device_limits();
  const int64_t bytes = work_bytes(*tree_for(separate, limits));
  // A layout that needs a detour in place was almost surely meant for use out of place.
  if (!overwrites_row_by_row(in_place)) return bytes;
  return std::max(bytes, work_bytes(*tree_for(in_place, limits)));
}

const Variants::Variant& Variants::get(bool in_place, bool reversed) {
  Variant& variant = variants_[(in_place ? 2 : 0) + (reversed ? 1 : 0)];
  if (variant.made) return variant;
  const std::lock_guard lock(making_);
  if (!variant.made) {
    const OnDevice on_device(device_);
    variant.plan = create_plan(variant_request(request_, in_place, reversed));
    check(rocfft_plan_get_work_buffer_size(variant.plan.get(), &variant.work_bytes));
    variant.made = true;
  }
  return variant;
}

}  // namespace stockade::api
