#include "platform/check.hpp"

#include <string>

#include "common/error.hpp"

namespace stockade::platform {

void check(hipError_t result, const char* what) {
  if (result == hipSuccess) return;
  // The failure is ours to report, not the application's to find later.
  static_cast<void>(hipGetLastError());
  throw Error(result == hipErrorOutOfMemory ? Fault::out_of_memory : Fault::device,
              std::string(what) + " failed: " + hipGetErrorString(result));
}

int current_device() {
  int device = 0;
  check(hipGetDevice(&device), "finding the device");
  return device;
}

}  // namespace stockade::platform
