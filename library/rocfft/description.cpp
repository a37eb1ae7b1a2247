// Descriptions only store what they are given; rocfft_plan_create judges it.
#include <algorithm>
#include <cmath>

#include "execute/measured.hpp"
#include "rocfft/handles.hpp"
#include "rocfft/status.hpp"

using namespace stockade::api;

namespace {

DataLayout updated(DataLayout layout, rocfft_array_type type, const size_t* offsets,
                   size_t stride_count, const size_t* strides, size_t distance) {
  layout.type = type;
  if (offsets != nullptr) std::copy_n(offsets, is_planar(type) ? 2 : 1, layout.offsets.begin());
  if (strides != nullptr)
    layout.strides.assign(strides, strides + std::min(stride_count, max_rank));
  if (distance != 0) layout.distance = distance;
  return layout;
}

}  // namespace

rocfft_status rocfft_plan_description_create(rocfft_plan_description* description) {
  return to_status(STOCKADE_CALL(description), [&] {
    require_argument(description != nullptr, "description is null");
    *description = nullptr;
    *description = Descriptions::add(std::make_shared<DescriptionObject>());
  });
}

rocfft_status rocfft_plan_description_destroy(rocfft_plan_description description) {
  return to_status(STOCKADE_CALL(description),
                   [&] { Descriptions::remove(description, "description"); });
}

rocfft_status rocfft_plan_description_set_data_layout(
    rocfft_plan_description description, rocfft_array_type in_type, rocfft_array_type out_type,
    const size_t* in_offsets, const size_t* out_offsets, size_t in_stride_count,
    const size_t* in_strides, size_t in_distance, size_t out_stride_count,
    const size_t* out_strides, size_t out_distance) {
  return to_status(
      STOCKADE_CALL(description, in_type, out_type, in_offsets, out_offsets, in_stride_count,
                    in_strides, in_distance, out_stride_count, out_strides, out_distance),
      [&] {
        const auto held = Descriptions::find(description, "description");
        DataLayout input =
            updated(held->input, in_type, in_offsets, in_stride_count, in_strides, in_distance);
        held->output = updated(held->output, out_type, out_offsets, out_stride_count, out_strides,
                               out_distance);
        held->input = std::move(input);
      });
}

rocfft_status rocfft_plan_description_set_scale_factor(rocfft_plan_description description,
                                                       double scale_factor) {
  return to_status(STOCKADE_CALL(description, scale_factor), [&] {
    const auto held = Descriptions::find(description, "description");
    require_argument(std::isfinite(scale_factor), "scale_factor is not finite");
    held->scale = scale_factor;
  });
}

rocfft_status stockade_plan_description_set_measuring(rocfft_plan_description description,
                                                      double seconds) {
  return to_status(STOCKADE_CALL(description, seconds), [&] {
    const auto held = Descriptions::find(description, "description");
    require_argument(seconds >= 0 && seconds <= stockade::most_measuring_seconds,
                     "seconds is not from 0 to 3600");
    held->measuring_seconds = seconds;
  });
}
