// A rocfft plan that destroys itself, and rocfft statuses as exceptions.
#pragma once

#include <rocfft/rocfft.h>

#include <array>
#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "clients/common/problem.hpp"

namespace stockade::clients {

// Throws std::runtime_error unless the call succeeded.
void check(rocfft_status status, const char* call);

// A rocfft object that destroys itself.
template <class Object>
auto create(rocfft_status (*make)(Object**), rocfft_status (*destroy)(Object*), const char* call) {
  Object* object = nullptr;
  check(make(&object), call);
  return std::unique_ptr<Object, decltype(destroy)>(object, destroy);
}

// Device pointers before offsets: the data, and its imaginary plane if it is planar.
using Planes = std::array<std::byte*, 2>;

// In place, both sides hold the same pointers.
struct Pointers {
  Planes input{};
  Planes output{};
};

// Sorts buffers that follow buffer_sizes() into the two sides.
Pointers assign_buffers(const Problem& problem, const std::vector<std::byte*>& buffers);

// Any way to run a problem.
using Execute = std::function<void(const Pointers&)>;

// Addresses of device functions, or null.
struct Callbacks {
  void* load = nullptr;
  void* store = nullptr;
};

// Adds to a description what a Problem cannot say.
using Describe = std::function<void(rocfft_plan_description)>;

class Plan {
 public:
  // Whatever the problem leaves to its default is left to the library.
  explicit Plan(const Problem& problem, const Describe& describe = {});
  explicit Plan(rocfft_plan made) : plan_(made, rocfft_plan_destroy) {}

  [[nodiscard]] rocfft_plan handle() const { return plan_.get(); }
  [[nodiscard]] size_t work_bytes() const;

  void wait_for_kernels() const;

  // Enqueues the transform on the null stream. Without `work`, the library finds its own.
  void execute(const Pointers& pointers, std::span<std::byte> work = {},
               Callbacks callbacks = {}) const;

 private:
  std::unique_ptr<rocfft_plan_t, decltype(&rocfft_plan_destroy)> plan_;
};

}  // namespace stockade::clients
