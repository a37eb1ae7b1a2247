#include <algorithm>
#include <bit>

#include "common/shared_values.hpp"
#include "platform/capture.hpp"
#include "platform/context.hpp"
#include "platform/nvidia/loaded_kernel.hpp"
#include "platform/platform.hpp"

namespace stockade::platform {
namespace {

int attribute(cudaDeviceAttr which, int device) {
  int value = 0;
  check(cudaDeviceGetAttribute(&value, which, device), "querying the device");
  return value;
}

// With one block on each multiprocessor. MIG and green contexts allow fewer than the whole chip.
int ask_for_largest_cluster(int shared_bytes) {
  const OutsideCapture outside_capture;
  const LoadedKernel probe({
#include "probe.inc"
  });
  probe.set(CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, shared_bytes);
  probe.set(CU_FUNC_ATTRIBUTE_NON_PORTABLE_CLUSTER_SIZE_ALLOWED, 1);
  constexpr int most_planned = 16;
  const CUlaunchConfig config{
      most_planned, 1, 1, 32, 1, 1, static_cast<unsigned>(shared_bytes), nullptr, nullptr, 0};
  int blocks = 0;
  check(driver().cuOccupancyMaxPotentialClusterSize(&blocks, probe.function(), &config),
        "asking for the largest cluster");
  return static_cast<int>(std::bit_floor<unsigned>(std::clamp(blocks, 1, most_planned)));
}

int largest_cluster(int shared_bytes) {
  static auto& known = *new SharedValues<uint64_t, int>(64);
  return *known.get(current_context().id, [&] {
    return std::make_shared<const int>(ask_for_largest_cluster(shared_bytes));
  });
}

}  // namespace

const bool runs_any_limits = false;

DeviceLimits query_limits() {
  const int device = current_device();
  DeviceLimits limits = nearest_profile(architecture(device));
  const int64_t least_first_cache = limits.unified_bytes - limits.shared_bytes_per_multiprocessor;
  limits.shared_bytes_per_block = attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin, device);
  limits.shared_bytes_per_multiprocessor =
      attribute(cudaDevAttrMaxSharedMemoryPerMultiprocessor, device);
  limits.unified_bytes = limits.shared_bytes_per_multiprocessor + least_first_cache;
  limits.multiprocessors = attribute(cudaDevAttrMultiProcessorCount, device);
  limits.threads_per_multiprocessor = attribute(cudaDevAttrMaxThreadsPerMultiProcessor, device);
  limits.blocks_per_multiprocessor = attribute(cudaDevAttrMaxBlocksPerMultiprocessor, device);
  limits.cache_bytes = attribute(cudaDevAttrL2CacheSize, device);
  limits.blocks_per_cluster = 1;
  if (attribute(cudaDevAttrClusterLaunch, device) != 0) {
    limits.blocks_per_cluster = largest_cluster(static_cast<int>(limits.shared_bytes_per_block));
  }
  return limits;
}

std::string architecture(int device) {
  return "sm_" + std::to_string(attribute(cudaDevAttrComputeCapabilityMajor, device)) +
         std::to_string(attribute(cudaDevAttrComputeCapabilityMinor, device));
}

}  // namespace stockade::platform
