// Compiling takes long enough to give each kernel a thread.
#pragma once

#include <future>

#include "execute/device_memory.hpp"
#include "platform/platform.hpp"

namespace stockade {

// Starts `task` on a thread that uses this one's device. The future waits for it when destroyed.
template <class Task>
auto in_parallel(Task task) {
  return std::async(std::launch::async, [task, device = current_device()] {
    const OutsideCapture outside_capture;
    platform::check(hipSetDevice(device), "choosing the device");
    return task();
  });
}

}  // namespace stockade
