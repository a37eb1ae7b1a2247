#include <algorithm>
#include <utility>

#include "platform/platform.hpp"

namespace stockade::platform {
namespace {

int attribute(hipDeviceAttribute_t which, int device) {
  int value = 0;
  check(hipDeviceGetAttribute(&value, which, device), "querying the device");
  return value;
}

}  // namespace

const bool runs_any_limits = false;

// HIP reports no third-level cache, and the second level of only one die. A card that is smaller
// than its profile's has less of both.
DeviceLimits query_limits() {
  const int device = current_device();
  DeviceLimits limits = nearest_profile(architecture(device));
  const int usual = std::exchange(limits.multiprocessors,
                                  attribute(hipDeviceAttributeMultiprocessorCount, device));
  limits.cache_bytes = std::max<int64_t>(
      limits.cache_bytes / mib * std::min(limits.multiprocessors, usual) / usual * mib,
      attribute(hipDeviceAttributeL2CacheSize, device));
  limits.warp_size = attribute(hipDeviceAttributeWarpSize, device);
  limits.shared_bytes_per_block = attribute(hipDeviceAttributeMaxSharedMemoryPerBlock, device);
  limits.shared_bytes_per_multiprocessor =
      std::max(limits.shared_bytes_per_multiprocessor, limits.shared_bytes_per_block);
  return limits;
}

std::string architecture(int device) {
  hipDeviceProp_t properties{};
  check(hipGetDeviceProperties(&properties, device), "querying the device");
  // Code for the bare processor runs whatever features, such as ":xnack-", are set.
  const std::string name = properties.gcnArchName;
  return name.substr(0, name.find(':'));
}

}  // namespace stockade::platform
