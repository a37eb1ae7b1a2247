#include <algorithm>

#include "platform/platform.hpp"

namespace stockade::platform {
namespace {

int attribute(hipDeviceAttribute_t which, int device) {
  int value = 0;
  check(hipDeviceGetAttribute(&value, which, device), "querying the device");
  return value;
}

}  // namespace

DeviceLimits query_limits() {
  const int device = current_device();
  const bool wide = attribute(hipDeviceAttributeWarpSize, device) == 64;
  DeviceLimits limits = named_limits(wide ? "amd-wave64" : "amd-wave32").value();
  limits.shared_bytes_per_block = attribute(hipDeviceAttributeMaxSharedMemoryPerBlock, device);
  limits.shared_bytes_per_multiprocessor = limits.shared_bytes_per_block;
  limits.multiprocessors = attribute(hipDeviceAttributeMultiprocessorCount, device);
  limits.cache_bytes =
      std::max<int64_t>(limits.cache_bytes, attribute(hipDeviceAttributeL2CacheSize, device));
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
