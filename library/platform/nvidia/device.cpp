#include "platform/platform.hpp"

namespace stockade::platform {
namespace {

int attribute(cudaDeviceAttr which, int device) {
  int value = 0;
  check(cudaDeviceGetAttribute(&value, which, device), "querying the device");
  return value;
}

}  // namespace

DeviceLimits query_limits(int device) {
  DeviceLimits limits;
  limits.shared_bytes_per_block = attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin, device);
  limits.shared_bytes_per_multiprocessor =
      attribute(cudaDevAttrMaxSharedMemoryPerMultiprocessor, device);
  limits.unified_bytes = limits.shared_bytes_per_multiprocessor + int64_t{28} * 1024;
  limits.multiprocessors = attribute(cudaDevAttrMultiProcessorCount, device);
  limits.threads_per_multiprocessor = attribute(cudaDevAttrMaxThreadsPerMultiProcessor, device);
  limits.blocks_per_multiprocessor = attribute(cudaDevAttrMaxBlocksPerMultiprocessor, device);
  limits.cache_bytes = attribute(cudaDevAttrL2CacheSize, device);
  // The chips for data centres are those of compute capability x.0, up to 10.0.
  const int major = attribute(cudaDevAttrComputeCapabilityMajor, device);
  const bool data_centre = major <= 10 && attribute(cudaDevAttrComputeCapabilityMinor, device) == 0;
  limits.double_slowdown = data_centre ? 2 : 64;
  // CUDA promises clusters of 8; a whole chip for data centres has room for 16.
  if (attribute(cudaDevAttrClusterLaunch, device) != 0) {
    limits.blocks_per_cluster = data_centre && limits.multiprocessors >= 128 ? 16 : 8;
  }
  return limits;
}

std::string architecture(int device) {
  return "sm_" + std::to_string(attribute(cudaDevAttrComputeCapabilityMajor, device)) +
         std::to_string(attribute(cudaDevAttrComputeCapabilityMinor, device));
}

}  // namespace stockade::platform
