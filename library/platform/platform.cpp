#include "platform/platform.hpp"

#include <cstdlib>

#include "common/error.hpp"

namespace stockade::platform {

void check(hipError_t result, const char* what) {
  if (result == hipSuccess) return;
  // The failure is ours to report, not the application's to find later.
  static_cast<void>(hipGetLastError());
  throw Error(result == hipErrorOutOfMemory ? Fault::out_of_memory : Fault::device,
              std::string(what) + " failed: " + hipGetErrorString(result));
}

DeviceLimits device_limits(int device) {
  const char* name = std::getenv("STOCKADE_LIMITS");
  if (name == nullptr || *name == '\0') return query_limits(device);
  if (const auto limits = named_limits(name)) return *limits;
  throw Error(Fault::device, "STOCKADE_LIMITS must be h100, amd-wave64, amd-wave32 or host");
}

}  // namespace stockade::platform
