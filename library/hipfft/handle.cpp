#include "hipfft/handle.hpp"

#include <stockade/stockade.h>

#include "interface/usage.hpp"

using namespace stockade;
using namespace stockade::shim;

hipfftHandle shim::create_handle(hipfftHandle* plan) {
  require_value(plan != nullptr, "plan is null");
  *plan = nullptr;
  *plan = Handles::add(std::make_shared<HandleObject>());
  return *plan;
}

Shape HandleObject::completed(Shape shape) const {
  shape.scale = scale_;
  shape.callbacks = jit_callbacks_;
  for (const JitCallback& callback : jit_callbacks_) {
    if (!callback.name.empty()) require_callback_fits(shape, callback.type);
  }
  return shape;
}

void HandleObject::plan(Shape shape) {
  shape = completed(std::move(shape));
  const size_t bytes = shared_work_bytes(shape);
  // The work area comes first: if memory is short, the caller hears of it before any compiling.
  Info with_area = create_info();
  Info without_area = create_info();
  if (allocates_work_area_)
    check(stockade_execution_info_reserve_work_memory(with_area.get(), bytes));
  for (const Info* info : {&with_area, &without_area}) pass_callback_data(shape, 1, info->get());
  auto variants = std::make_unique<Variants>(std::move(shape), current_device());
  variants->prepare();

  variants_ = std::move(variants);
  work_bytes_ = bytes;
  with_work_area_ = std::move(with_area);
  without_work_area_ = std::move(without_area);
  set_stream(stream_);
  api::count(&api::Usage::plans);
}

void HandleObject::plan_spread(const std::function<Shape()>& describe) {
  auto plan = std::make_unique<SpreadPlan>(spread_, [&] { return completed(describe()); });
  plan->prepare(allocates_work_area_);
  spread_plan_ = std::move(plan);
  api::count(&api::Usage::plans);
}

Spread& HandleObject::spread() {
  require(!variants_ && !spread_plan_, HIPFFT_INVALID_PLAN,
          "plan has been through hipfftMakePlan*");
  return spread_;
}

SpreadPlan& HandleObject::spread_plan() const {
  require(spread_plan_ != nullptr, HIPFFT_INVALID_PLAN,
          "plan has not been through hipfftXtSetGPUs and hipfftMakePlan*");
  return *spread_plan_;
}

void HandleObject::write_work_sizes(size_t* sizes) const {
  if (spread_plan_) return spread_plan_->write_work_sizes(sizes);
  *sizes = work_bytes_;
}

void HandleObject::estimate_work_sizes(const std::function<Shape()>& describe,
                                       size_t* sizes) const {
  SpreadPlan(spread_, describe).write_work_sizes(sizes);
}

const Shape& HandleObject::planned_shape() const {
  if (spread_plan_) return spread_plan_->shape();
  require(variants_ != nullptr, HIPFFT_INVALID_PLAN, "plan has not been through hipfftMakePlan*");
  return variants_->shape();
}

void HandleObject::require_type(hipfftType type) const {
  const Shape& shape = planned_shape();
  const Kind kind = to_kind(type);
  require(kind.transform == shape.transform && kind.precision == shape.precision,
          HIPFFT_INVALID_PLAN, "plan is for another type of transform or another precision");
}

void HandleObject::set_scale(double scale) {
  require(!spread_plan_, HIPFFT_INVALID_PLAN, "plan is already made, for several devices or ranks");
  if (variants_ != nullptr) {
    Shape shape = variants_->shape();
    shape.scale = scale;
    work_bytes_of(shape);  // refuses a scale that the precision cannot hold
    variants_ = std::make_unique<Variants>(std::move(shape), variants_->device());
  }
  scale_ = scale;
}

void HandleObject::set_work_area(void* area) {
  require(!spread_plan_ || spread_plan_->devices().size() == 1, HIPFFT_INVALID_PLAN,
          "plan has several devices, and needs hipfftXtSetWorkArea");
  set_work_areas(&area);
}

void HandleObject::set_work_areas(void* const* areas) {
  if (spread_plan_) return spread_plan_->set_work_areas(areas);
  rocfft_execution_info info = with_work_area_.get();
  check(
      rocfft_execution_info_set_work_buffer(info, areas[0], areas[0] != nullptr ? work_bytes_ : 0));
  if (areas[0] != nullptr) check(stockade_execution_info_reserve_work_memory(info, 0));
}

void HandleObject::set_stream(hipStream_t stream) {
  for (rocfft_execution_info info : infos()) check(rocfft_execution_info_set_stream(info, stream));
  stream_ = stream;
}

void HandleObject::set_callback(bool loads, void** functions, void** data) {
  if (spread_plan_) return spread_plan_->set_callback(loads, functions, data);
  for (rocfft_execution_info info : infos())
    check((loads ? rocfft_execution_info_set_load_callback
                 : rocfft_execution_info_set_store_callback)(info, functions, data, 0));
}

void HandleObject::set_jit_callback(bool loads, JitCallback callback) {
  require(!variants_ && !spread_plan_, HIPFFT_INVALID_PLAN,
          "plan has been through hipfftMakePlan*");
  jit_callbacks_[loads ? 0 : 1] = std::move(callback);
}

void HandleObject::wait_for_kernels() const {
  static_cast<void>(planned_shape());
  spread_plan_ ? spread_plan_->wait_for_kernels() : variants_->wait_for_kernels();
}

void HandleObject::execute(void* input, void* output, int direction) const {
  if (spread_plan_) return spread_plan_->execute(input, output, direction, stream_);
  const rocfft_transform_type transform = planned_shape().transform;
  const auto& [load, store] = jit_callbacks_;
  require_value(input != nullptr || !load.name.empty(), "input is null");
  require_value(output != nullptr || !store.name.empty(), "output is null");
  const bool reversed = is_reversed(transform, direction);

  const Variants::Variant& variant = variants_->get(input == output, reversed);
  const Info& info = variant.work_bytes <= work_bytes_ ? with_work_area_ : without_work_area_;
  check(rocfft_execute(variant.plan.get(), &input, &output, info.get()));
}
