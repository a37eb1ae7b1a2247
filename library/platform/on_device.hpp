// A plan belongs to the device that was current when it was made.
#pragma once

#include <hip/hip_runtime_api.h>

#include <optional>
#include <tuple>

#include "platform/device_memory.hpp"

namespace stockade {

// Makes a device current for its own lifetime.
class OnDevice {
 public:
  explicit OnDevice(int device) : previous_(current_device()) {
    if (device == previous_) return;
    // Setting a device replaces the current context, so it gets a copy of the caller's to replace.
    copy_.emplace(current_context());
    platform::check(hipSetDevice(device), "switching to the plan's device");
  }
  ~OnDevice() {
    if (copy_) std::ignore = hipSetDevice(previous_);
  }
  OnDevice(const OnDevice&) = delete;
  OnDevice& operator=(const OnDevice&) = delete;

 private:
  int previous_;
  std::optional<platform::InContext> copy_;
};

}  // namespace stockade
