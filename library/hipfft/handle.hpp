// What a hipfftHandle points to. A method that throws leaves the handle as it was.
#pragma once

#include <hipfft/hipfftXt.h>

#include <memory>

#include "execute/device_memory.hpp"
#include "hipfft/result.hpp"
#include "hipfft/spread_plan.hpp"
#include "hipfft/variants.hpp"

struct hipfftHandle_t {
 public:
  hipfftHandle_t();

  // Replaces any earlier plan, with its work area and callbacks.
  void plan(stockade::api::Request request);

  [[nodiscard]] const stockade::api::Request& planned_request() const;
  // One for each device.
  void write_work_sizes(size_t* sizes) const;

  // A handle that is told of devices or ranks before planning plans in another way.
  [[nodiscard]] bool is_spread() const { return !spread_.empty(); }
  stockade::api::Spread& spread();
  void plan_spread(const std::function<stockade::api::Request()>& describe);
  void estimate_work_sizes(const std::function<stockade::api::Request()>& describe,
                           size_t* sizes) const;
  [[nodiscard]] stockade::api::SpreadPlan& spread_plan() const;
  [[nodiscard]] hipStream_t stream() const { return stream_; }

  void set_scale(double scale);
  void set_auto_allocation(bool allocates) { allocates_work_area_ = allocates; }
  void set_work_area(void* area);
  void set_work_areas(void* const* areas);
  void set_stream(hipStream_t stream);
  void set_load_callback(void** functions, void** data);
  void set_store_callback(void** functions, void** data);

  void execute(void* input, void* output, int direction) const;

 private:
  using Info = stockade::api::Owner<rocfft_execution_info_t>;

  [[nodiscard]] auto infos() const {
    return std::array{with_work_area_.get(), without_work_area_.get()};
  }
  void lend(void* area);

  double scale_ = 1;
  bool allocates_work_area_ = true;
  std::unique_ptr<stockade::api::Variants> variants_;  // null until planned
  size_t work_bytes_ = 0;
  std::unique_ptr<stockade::DeviceMemory> automatic_work_area_;
  // Alike but for the work buffer: a variant that outgrows the area allocates for each call.
  Info with_work_area_;
  Info without_work_area_;
  hipStream_t stream_ = nullptr;
  stockade::api::Spread spread_;
  std::unique_ptr<stockade::api::SpreadPlan> spread_plan_;  // if planned, in place of the variants
};

namespace stockade::api {

inline hipfftHandle_t& checked(hipfftHandle plan) {
  require(plan != nullptr, HIPFFT_INVALID_PLAN, "plan is null");
  return *plan;
}

// Stores a new handle in *plan, or null if that fails.
hipfftHandle create_handle(hipfftHandle* plan);

}  // namespace stockade::api
