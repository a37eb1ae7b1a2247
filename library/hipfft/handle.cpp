#include "hipfft/handle.hpp"

using namespace stockade;
using namespace stockade::api;

hipfftHandle api::create_handle(hipfftHandle* plan) {
  require_value(plan != nullptr, "plan is null");
  *plan = nullptr;
  *plan = new hipfftHandle_t;
  return *plan;
}

hipfftHandle_t::hipfftHandle_t()
    : with_work_area_(create_info()), without_work_area_(create_info()) {}

void hipfftHandle_t::plan(Request request) {
  request.description.scale = scale_;
  const int device = current_device();
  const size_t bytes = shared_work_bytes(request, device);
  // The work area comes first: if memory is short, the caller hears of it before any compiling.
  std::unique_ptr<DeviceMemory> area;
  if (allocates_work_area_ && bytes > 0) {
    const OutsideCapture outside_capture;
    area = std::make_unique<DeviceMemory>(bytes);
  }
  auto variants = std::make_unique<Variants>(std::move(request), device);
  variants->get(false, false);

  variants_ = std::move(variants);
  work_bytes_ = bytes;
  automatic_work_area_ = std::move(area);
  lend(automatic_work_area_ ? automatic_work_area_->data() : nullptr);
  set_load_callback(nullptr, nullptr);
  set_store_callback(nullptr, nullptr);
}

void hipfftHandle_t::plan_spread(const std::function<Request()>& describe) {
  auto plan = std::make_unique<SpreadPlan>(spread_, [&] {
    Request request = describe();
    request.description.scale = scale_;
    return request;
  });
  plan->prepare(allocates_work_area_);
  spread_plan_ = std::move(plan);
}

Spread& hipfftHandle_t::spread() {
  require(!variants_ && !spread_plan_, HIPFFT_INVALID_PLAN,
          "plan has been through hipfftMakePlan*");
  return spread_;
}

SpreadPlan& hipfftHandle_t::spread_plan() const {
  require(spread_plan_ != nullptr, HIPFFT_INVALID_PLAN,
          "plan has not been through hipfftXtSetGPUs and hipfftMakePlan*");
  return *spread_plan_;
}

void hipfftHandle_t::write_work_sizes(size_t* sizes) const {
  if (spread_plan_) return spread_plan_->write_work_sizes(sizes);
  *sizes = work_bytes_;
}

void hipfftHandle_t::estimate_work_sizes(const std::function<Request()>& describe,
                                         size_t* sizes) const {
  SpreadPlan(spread_, describe).write_work_sizes(sizes);
}

const Request& hipfftHandle_t::planned_request() const {
  if (spread_plan_) return spread_plan_->request();
  require(variants_ != nullptr, HIPFFT_INVALID_PLAN, "plan has not been through hipfftMakePlan*");
  return variants_->request();
}

void hipfftHandle_t::set_scale(double scale) {
  require(!spread_plan_, HIPFFT_INVALID_PLAN, "plan is already made, for several devices or ranks");
  if (variants_ != nullptr) {
    Request request = variants_->request();
    request.description.scale = scale;
    variants_ = std::make_unique<Variants>(std::move(request), variants_->device());
  }
  scale_ = scale;
}

void hipfftHandle_t::lend(void* area) {
  check(rocfft_execution_info_set_work_buffer(with_work_area_.get(), area,
                                              area != nullptr ? work_bytes_ : 0));
}

void hipfftHandle_t::set_work_area(void* area) {
  require(!spread_plan_ || spread_plan_->devices().size() == 1, HIPFFT_INVALID_PLAN,
          "plan has several devices, and needs hipfftXtSetWorkArea");
  set_work_areas(&area);
}

void hipfftHandle_t::set_work_areas(void* const* areas) {
  if (spread_plan_) return spread_plan_->set_work_areas(areas);
  lend(areas[0]);
  automatic_work_area_.reset();
}

void hipfftHandle_t::set_stream(hipStream_t stream) {
  for (rocfft_execution_info info : infos()) check(rocfft_execution_info_set_stream(info, stream));
  stream_ = stream;
}

void hipfftHandle_t::set_load_callback(void** functions, void** data) {
  for (rocfft_execution_info info : infos()) {
    check(rocfft_execution_info_set_load_callback(info, functions, data, 0));
  }
}

void hipfftHandle_t::set_store_callback(void** functions, void** data) {
  for (rocfft_execution_info info : infos()) {
    check(rocfft_execution_info_set_store_callback(info, functions, data, 0));
  }
}

void hipfftHandle_t::execute(void* input, void* output, int direction) const {
  if (spread_plan_) return spread_plan_->execute(input, output, direction, stream_);
  const rocfft_transform_type transform = planned_request().transform;
  require_value(input != nullptr, "input is null");
  require_value(output != nullptr, "output is null");
  const bool reversed = is_reversed(transform, direction);

  const Variants::Variant& variant = variants_->get(input == output, reversed);
  const Info& info = variant.work_bytes <= work_bytes_ ? with_work_area_ : without_work_area_;
  check(rocfft_execute(variant.plan.get(), &input, &output, info.get()));
}
