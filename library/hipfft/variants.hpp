// hipFFT learns placement and direction only at execution, so one of its plans is up to four of
// rocFFT's. The inverse ones are made when they are first needed.
#pragma once

#include <array>
#include <atomic>
#include <mutex>

#include "hipfft/rocfft_calls.hpp"

namespace stockade::shim {

// hipfftXtExec runs a real plan whatever the direction, unless that is forward to real data.
int effective_direction(rocfft_transform_type transform, int direction);

// Whether `direction` asks for the inverse of a complex plan. Refuses one that the plan lacks.
bool is_reversed(rocfft_transform_type transform, int direction);

Shape variant_shape(Shape shape, bool in_place, bool reversed);

// The size of the work area that the variants of `shape` share on the current device. Compiles
// and allocates nothing.
size_t shared_work_bytes(const Shape& shape);

class Variants {
 public:
  struct Variant {
    Owner<rocfft_plan_t> plan{nullptr, rocfft_plan_destroy};
    size_t work_bytes = 0;
    std::atomic<bool> made = false;
  };

  Variants(Shape shape, int device) : shape_(std::move(shape)), device_(device) {}

  [[nodiscard]] const Shape& shape() const { return shape_; }
  [[nodiscard]] int device() const { return device_; }

  // Makes the forward ones that the layout is meant for. The others share their tables, code and
  // memory, so no execution needs more of the device.
  void prepare();
  void wait_for_kernels();

  // `reversed` asks for the inverse of a complex plan. Takes no lock once the variant is made.
  const Variant& get(bool in_place, bool reversed);

 private:
  Shape shape_;
  int device_;
  std::array<Variant, 4> variants_;
  std::mutex making_;
};

}  // namespace stockade::shim
