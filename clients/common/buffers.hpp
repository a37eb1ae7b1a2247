// The device memory of a problem, and the signal that goes into it.
#pragma once

#include <cstddef>
#include <vector>

#include "clients/common/device.hpp"
#include "clients/common/plan.hpp"
#include "clients/common/problem.hpp"
#include "clients/common/signal.hpp"

namespace stockade::clients {

class Buffers {
 public:
  explicit Buffers(const Problem& problem) : Buffers(problem, buffer_sizes(problem)) {}
  // `sizes` are in the order of buffer_sizes(), and no smaller.
  Buffers(const Problem& problem, const std::vector<size_t>& sizes);

  [[nodiscard]] const Pointers& pointers() const { return pointers_; }
  [[nodiscard]] const std::vector<DeviceMemory>& memory() const { return memory_; }

 private:
  std::vector<DeviceMemory> memory_;
  Pointers pointers_;
};

View view(const Side& side, const Planes& planes);
Signal signal_for(const Side& side, Pattern pattern = Pattern::random);

}  // namespace stockade::clients
