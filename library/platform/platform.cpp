#include "platform/platform.hpp"

#include "common/environment.hpp"
#include "common/error.hpp"

namespace stockade::platform {
DeviceLimits device_limits() {
  const std::string_view name = environment::variable("STOCKADE_LIMITS");
  const auto limits = name.empty() ? query_limits() : named_limits(name);
  if (!limits) {
    throw Error(Fault::device, "STOCKADE_LIMITS must be h100, amd-wave64, amd-wave32 or host");
  }
  return *limits;
}

}  // namespace stockade::platform
