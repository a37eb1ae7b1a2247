// What a hipfftHandle stands for. A method that throws leaves the handle as it was.
#pragma once

#include <hipfft/hipfftXt.h>

#include <memory>
#include <shared_mutex>

#include "hipfft/result.hpp"
#include "hipfft/shape.hpp"
#include "hipfft/spread_plan.hpp"
#include "hipfft/variants.hpp"
#include "interface/handle_table.hpp"

namespace stockade::shim {

class HandleObject {
 public:
  using Handle = hipfftHandle;
  static constexpr hipfftResult unknown = HIPFFT_INVALID_PLAN;

  // Replaces any earlier plan, with its work area and its callbacks by pointer.
  void plan(Shape shape);

  [[nodiscard]] const Shape& planned_shape() const;
  // Refuses a plan for other data than the typed hipfftExec function has.
  void require_type(hipfftType type) const;
  // One for each device.
  void write_work_sizes(size_t* sizes) const;

  // A handle that is told of devices or ranks before planning plans in another way.
  [[nodiscard]] bool is_spread() const { return !spread_.empty(); }
  Spread& spread();
  void plan_spread(const std::function<Shape()>& describe);
  void estimate_work_sizes(const std::function<Shape()>& describe, size_t* sizes) const;
  [[nodiscard]] SpreadPlan& spread_plan() const;
  [[nodiscard]] hipStream_t stream() const { return stream_; }

  void set_scale(double scale);
  void set_auto_allocation(bool allocates) { allocates_work_area_ = allocates; }
  void set_work_area(void* area);
  void set_work_areas(void* const* areas);
  void set_stream(hipStream_t stream);
  void set_callback(bool loads, void** functions, void** data);
  void set_jit_callback(bool loads, JitCallback callback);

  // With the scale and the callbacks that this handle has been given.
  [[nodiscard]] Shape completed(Shape shape) const;

  void wait_for_kernels() const;
  void execute(void* input, void* output, int direction) const;

  mutable std::shared_mutex mutex;  // see Locked

 private:
  using Info = Owner<rocfft_execution_info_t>;

  [[nodiscard]] auto infos() const {
    return std::array{with_work_area_.get(), without_work_area_.get()};
  }

  double scale_ = 1;
  std::array<JitCallback, 2> jit_callbacks_{};
  bool allocates_work_area_ = true;
  std::unique_ptr<Variants> variants_;  // null until planned
  size_t work_bytes_ = 0;
  // Alike but for the work area, which is lent or reserved. A variant may outgrow it.
  Info with_work_area_ = create_info();
  Info without_work_area_ = create_info();
  hipStream_t stream_ = nullptr;
  Spread spread_;
  std::unique_ptr<SpreadPlan> spread_plan_;  // if planned, in place of the variants
};

using Handles = api::HandleTable<HandleObject>;

// A live handle's object, which threads may share as long as none of them changes it.
template <class Object, template <class> class Lock>
class Locked {
 public:
  explicit Locked(hipfftHandle plan)
      : object_(Handles::find(plan, "plan")), lock_(object_->mutex) {}

  Object& operator*() const { return *object_; }
  Object* operator->() const { return object_.get(); }

 private:
  std::shared_ptr<Object> object_;
  Lock<std::shared_mutex> lock_;
};

using Reading = Locked<const HandleObject, std::shared_lock>;
using Changing = Locked<HandleObject, std::unique_lock>;

// Stores a new handle in *plan, or null if that fails.
hipfftHandle create_handle(hipfftHandle* plan);

}  // namespace stockade::shim
