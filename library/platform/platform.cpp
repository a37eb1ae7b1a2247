#include "platform/platform.hpp"

#include "common/environment.hpp"
#include "common/error.hpp"

namespace stockade::platform {

DeviceLimits device_limits() {
  const std::string_view name = environment::variable("STOCKADE_LIMITS");
  if (name.empty()) return query_limits();
  std::optional<DeviceLimits> limits = named_limits(name);
  if (!limits) throw Error(Fault::device, "STOCKADE_LIMITS must be one of " + profile_names());
  if (runs_any_limits) return *limits;
  const DeviceLimits own = query_limits();
  const auto cut = [&](auto DeviceLimits::*limit) {
    (*limits).*limit = std::min((*limits).*limit, own.*limit);
  };
  cut(&DeviceLimits::registers_per_multiprocessor);
  cut(&DeviceLimits::threads_per_multiprocessor);
  cut(&DeviceLimits::shared_bytes_per_block);
  cut(&DeviceLimits::shared_bytes_per_multiprocessor);
  cut(&DeviceLimits::blocks_per_cluster);
  limits->warp_size = std::max(limits->warp_size, own.warp_size);
  limits->wanted_warps = own.wanted_warps;
  limits->spare_registers = own.spare_registers;
  return *limits;
}

}  // namespace stockade::platform
