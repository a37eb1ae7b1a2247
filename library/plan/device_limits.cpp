#include "plan/device_limits.hpp"

namespace stockade {
namespace {

constexpr int64_t mib = 1024 * kib;

DeviceLimits h100() {
  DeviceLimits limits;
  limits.shared_bytes_per_block = 227 * kib;
  limits.shared_bytes_per_multiprocessor = 228 * kib;
  limits.unified_bytes = 256 * kib;
  limits.blocks_per_cluster = 16;
  limits.multiprocessors = 132;
  limits.cache_bytes = 50 * mib;
  return limits;
}

// AMD's compilers use about half as many registers again as the planner estimates, so blocks stay
// small enough to leave each thread 256. In ROCm 5 that is eight waves, of either size.
DeviceLimits amd(int wave) {
  DeviceLimits limits;
  limits.warp_size = wave;
  limits.threads_per_block = 8 * wave;
  limits.registers_per_thread = 176;
  limits.shared_bytes_per_block = 64 * kib;
  limits.shared_bytes_per_multiprocessor = 64 * kib;
  limits.multiprocessors = wave == 64 ? 104 : 80;
  limits.cache_bytes = (wave == 64 ? 8 : 64) * mib;
  limits.double_slowdown = wave == 64 ? 1 : 16;
  return limits;
}

// The host plans as if it were a GPU, so that its tests meet the kernels that GPUs run.
DeviceLimits host() {
  DeviceLimits limits = h100();
  limits.shared_bytes_per_block = 96 * kib;
  limits.blocks_per_cluster = 1;
  limits.multiprocessors = 4;
  return limits;
}

}  // namespace

std::optional<DeviceLimits> named_limits(std::string_view name) {
  if (name == "h100") return h100();
  if (name == "amd-wave64") return amd(64);
  if (name == "amd-wave32") return amd(32);
  if (name == "host") return host();
  return std::nullopt;
}

}  // namespace stockade
