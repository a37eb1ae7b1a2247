#include "hipfftw/plan.hpp"

#include <algorithm>

#include "hipfftw/calls.hpp"
#include "platform/memory_kind.hpp"
#include "platform/on_device.hpp"

namespace stockade::fftw {

using platform::memory_kind;
using platform::MemoryKind;

Plan::Plan(const Request& request, Axes axes)
    : request_(request), axes_(std::move(axes)), device_(current_device()) {
  if (std::ranges::count(axes_, 0U, &stockade_axis::length) > 0) return;
  size_t work_bytes = 0;
  check(rocfft_plan_get_work_buffer_size(plan_for(is_in_place(request.arrays)), &work_bytes));
  rocfft_execution_info info = nullptr;
  check(rocfft_execution_info_create(&info));
  info_.emplace(info, rocfft_execution_info_destroy);
  check(stockade_execution_info_reserve_work_memory(info, work_bytes));
  staging_.emplace(coverage_of(request, axes_, 0), coverage_of(request, axes_, 1));
  staging_->place(on_host(request.arrays));
}

void Plan::execute(Family family, bool split, const Arrays& arrays) {
  require(family == request_.family && split == request_.split,
          "plan is for another kind of transform");
  if (!staging_) return;
  for (const int side : {0, 1}) {
    require(arrays[2 * side] != nullptr &&
                (!request_.is_planar(side) || arrays[2 * side + 1] != nullptr),
            "an array is null");
  }
  const OnDevice on_device(device_);
  const Arrays host = on_host(arrays);
  const std::lock_guard lock(mutex_);
  const Arrays placed = staging_->place(host);
  std::array<void*, 4> pointers{};
  for (size_t i = 0; i < arrays.size(); ++i)
    pointers[i] = host[i] != nullptr ? placed[i] : arrays[i];
  staging_->upload(host, placed);
  check(rocfft_execute(plan_for(is_in_place(arrays)), pointers.data(), &pointers[2], info_->get()));
  staging_->download(host, placed);
  const bool is_managed = std::any_of(&arrays[2], arrays.end(), [&](const std::byte* array) {
    return array != nullptr && memory_kind(array, device_) == MemoryKind::managed;
  });
  if (is_managed) platform::check(hipStreamSynchronize(nullptr), "waiting for the transform");
}

// The engine finds out by itself how any other arrays share memory.
bool Plan::is_in_place(const Arrays& arrays) const {
  return arrays[0] == arrays[2] && arrays[1] == arrays[3] &&
         request_.is_planar(0) == request_.is_planar(1);
}

Arrays Plan::on_host(const Arrays& arrays) const {
  Arrays host{};
  for (size_t i = 0; i < arrays.size(); ++i) {
    if (arrays[i] == nullptr) continue;
    const MemoryKind kind = memory_kind(arrays[i], device_);
    require(kind != MemoryKind::other_device, "an array lies on another device than the plan");
    if (kind == MemoryKind::host) host[i] = arrays[i];
  }
  return host;
}

rocfft_plan Plan::plan_for(bool in_place) {
  auto& plan = plans_[in_place ? 1 : 0];
  if (plan) return plan->get();
  rocfft_plan_description description = nullptr;
  check(rocfft_plan_description_create(&description));
  const Owner<rocfft_plan_description_t> owner(description, rocfft_plan_description_destroy);
  const auto type = [&](int side) {
    return request_.is_planar(side) ? rocfft_array_type_complex_planar : rocfft_array_type_unset;
  };
  check(rocfft_plan_description_set_data_layout(description, type(0), type(1), nullptr, nullptr, 0,
                                                nullptr, 0, 0, nullptr, 0));
  const bool inverse = request_.family == Family::c2r || request_.sign == FFTW_BACKWARD;
  const stockade_problem problem{axes_.size(),
                                 axes_.data(),
                                 in_place ? rocfft_placement_inplace : rocfft_placement_notinplace,
                                 inverse ? stockade_inverse : stockade_forward,
                                 request_.format,
                                 request_.format,
                                 stockade_scaling_none};
  rocfft_plan made = nullptr;
  check(stockade_plan_create(&made, &problem, description));
  return plan.emplace(made, rocfft_plan_destroy).get();
}

}  // namespace stockade::fftw
