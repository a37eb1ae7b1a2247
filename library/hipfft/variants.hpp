// hipFFT learns placement and direction only at execution, so one of its plans is up to four of
// rocFFT's. Each is made when it is first needed.
#pragma once

#include <rocfft/rocfft.h>

#include <array>
#include <atomic>
#include <functional>
#include <memory>
#include <mutex>

#include "rocfft/request.hpp"

namespace stockade::api {

// Owns a rocfft handle of type `Object*`.
template <class Object>
using Owner = std::unique_ptr<Object, rocfft_status (*)(Object*)>;

using DescriptionHook = std::function<void(rocfft_plan_description)>;

Owner<rocfft_plan_t> create_plan(const Request& request, const DescriptionHook& extend = {});
Owner<rocfft_execution_info_t> create_info();

// hipfftXtExec runs a real plan whatever the direction, unless that is forward to real data.
int effective_direction(rocfft_transform_type transform, int direction);

// Whether `direction` asks for the inverse of a complex plan. Refuses one that the plan lacks.
bool is_reversed(rocfft_transform_type transform, int direction);

Request variant_request(Request request, bool in_place, bool reversed);

// The size of the work area that the variants of `request` share on the current device. Compiles
// and allocates nothing.
size_t shared_work_bytes(const Request& request);

class Variants {
 public:
  struct Variant {
    Owner<rocfft_plan_t> plan{nullptr, rocfft_plan_destroy};
    size_t work_bytes = 0;
    std::atomic<bool> made = false;
  };

  Variants(Request request, int device) : request_(std::move(request)), device_(device) {}

  [[nodiscard]] const Request& request() const { return request_; }
  [[nodiscard]] int device() const { return device_; }

  // `reversed` asks for the inverse of a complex plan. Takes no lock once the variant is made.
  const Variant& get(bool in_place, bool reversed);

 private:
  Request request_;
  int device_;
  std::array<Variant, 4> variants_;
  std::mutex making_;
};

}  // namespace stockade::api
