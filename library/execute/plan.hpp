// A planned problem, bound to the kernels and tables of one device.
#pragma once

#include <hip/hip_runtime_api.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "plan/node.hpp"
#include "plan/problem.hpp"

namespace stockade {

// The first element of one side, offsets applied.
struct Buffer {
  std::byte* data = nullptr;
  std::byte* imaginary = nullptr;  // planar storage only
};

struct Callback {
  std::uintptr_t function = 0;  // a device address; 0 for none
  std::byte* user_data = nullptr;
  // The function receives the pointer that the user gave, `offset` elements before Buffer::data,
  // and indices that count from there.
  int64_t offset = 0;
};

struct Execution {
  Buffer input;
  Buffer output;
  std::span<std::byte> work;  // if too small, work memory is allocated in stream order
  hipStream_t stream = nullptr;
  Callback load;
  Callback store;
};

class Plan {
 public:
  // Plans, compiles and makes tables for the current device.
  explicit Plan(const Problem& problem);
  ~Plan();
  Plan(const Plan&) = delete;
  Plan& operator=(const Plan&) = delete;

  [[nodiscard]] const Node& tree() const;

  // Enqueues the transform; any number of threads may. The first execution with callbacks, or
  // with pointers that are not aligned to a complex value, compiles the kernels for that case.
  void execute(const Execution& execution) const;

 private:
  class Variants;
  std::unique_ptr<Variants> variants_;
};

}  // namespace stockade
