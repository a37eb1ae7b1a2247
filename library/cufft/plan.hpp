// What a cufftHandle stands for: a hipfftHandle, and what cuFFT's rules need to know of it.
#pragma once

#include <memory>
#include <mutex>
#include <optional>

#include "cufft/engine.hpp"
#include "cufft/request.hpp"

namespace stockade::cufft {

using Handle = int;

struct Plan {
  Plan();
  ~Plan();
  Plan(const Plan&) = delete;
  Plan& operator=(const Plan&) = delete;

  // Only once.
  void make(const Request& wanted, size_t* work_sizes);
  void set_callback(const char* name, const void* code, size_t bytes, hipfftXtCallbackType type,
                    void** data);

  void require_unplanned() const;
  [[nodiscard]] const Request& planned() const;
  // Refuses a direction that the plan lacks.
  void require_direction(int direction) const;

  hipfftHandle engine = nullptr;
  std::optional<Request> request;
  int devices = 1;
  // For the load and the store, if they have a callback. The caller's own array may not last.
  std::array<std::optional<void*>, 2> callback_data;
  // These properties steer only cuFFT's own planner.
  long long patient_jit = 0;
  long long host_threads = 0;
  std::mutex mutex;
};

Handle add_plan(std::shared_ptr<Plan> plan);
std::shared_ptr<Plan> find_plan(Handle handle);
void remove_plan(Handle handle);

// Calls on one plan take turns.
template <class Body>
Result with_plan(const Call& call, Handle handle, Body body) noexcept {
  return to_result(call, [&] {
    const std::shared_ptr<Plan> plan = find_plan(handle);
    const std::lock_guard turn(plan->mutex);
    body(*plan);
  });
}

}  // namespace stockade::cufft
