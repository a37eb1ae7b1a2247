// A plan belongs to the device that was current when it was made.
#pragma once

#include <hip/hip_runtime_api.h>

#include <tuple>

#include "execute/device_memory.hpp"
#include "platform/platform.hpp"

namespace stockade {

// Makes a device current for its own lifetime.
class OnDevice {
 public:
  explicit OnDevice(int device) : previous_(current_device()), switched_(device != previous_) {
    if (switched_) platform::check(hipSetDevice(device), "switching to the plan's device");
  }
  ~OnDevice() {
    if (switched_) std::ignore = hipSetDevice(previous_);
  }
  OnDevice(const OnDevice&) = delete;
  OnDevice& operator=(const OnDevice&) = delete;

 private:
  int previous_;
  bool switched_;
};

}  // namespace stockade
