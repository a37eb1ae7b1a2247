// What a hipfftHandle points to. A method that throws leaves the handle as it was.
#pragma once

#include <hipfft/hipfftXt.h>

#include <memory>

#include "execute/device_memory.hpp"
#include "hipfft/result.hpp"
#include "hipfft/variants.hpp"

struct hipfftHandle_t {
 public:
  hipfftHandle_t();

  // Replaces any earlier plan, with its work area and callbacks.
  void plan(stockade::api::Request request);

  [[nodiscard]] const stockade::api::Request& planned_request() const;
  [[nodiscard]] size_t work_bytes() const { return work_bytes_; }

  void set_scale(double scale);
  void set_auto_allocation(bool allocates) { allocates_work_area_ = allocates; }
  void set_work_area(void* area);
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
};

namespace stockade::api {

inline hipfftHandle_t& checked(hipfftHandle plan) {
  require(plan != nullptr, HIPFFT_INVALID_PLAN, "plan is null");
  return *plan;
}

// Stores a new handle in *plan, or null if that fails.
hipfftHandle create_handle(hipfftHandle* plan);

}  // namespace stockade::api
