#include "clients/common/device.hpp"

namespace stockade::clients {

void synchronize() { check(hipDeviceSynchronize(), "hipDeviceSynchronize"); }

int device_count() {
  int count = 0;
  return hipGetDeviceCount(&count) == hipSuccess ? count : 0;
}

size_t free_device_bytes() {
  size_t free = 0;
  size_t total = 0;
  check(hipMemGetInfo(&free, &total), "hipMemGetInfo");
  return free;
}

DeviceMemory::DeviceMemory(size_t bytes) : bytes_(bytes) {
  if (bytes == 0) return;
  if (const size_t free = free_device_bytes(); bytes > free) {
    throw OutOfDeviceMemory("a buffer of " + std::to_string(bytes) + " bytes does not fit the " +
                            std::to_string(free) + " that are free on the device");
  }
  void* memory = nullptr;
  check<MemoryCallFailed>(hipMalloc(&memory, bytes), "hipMalloc");
  memory_.reset(static_cast<std::byte*>(memory));
}

void DeviceMemory::fill(std::byte value) const {
  if (bytes_ == 0) return;
  synchronize();
  check<MemoryCallFailed>(hipMemset(data(), std::to_integer<int>(value), bytes_), "hipMemset");
  synchronize();
}

void DeviceMemory::upload(std::span<const std::byte> source) const {
  if (source.size() > bytes_) throw std::length_error("an upload is larger than its target");
  copy({data(), source.size()}, source.data(), hipMemcpyHostToDevice);
}

void DeviceMemory::copy(std::span<std::byte> target, const std::byte* source, hipMemcpyKind kind) {
  if (target.empty()) return;
  synchronize();
  check<MemoryCallFailed>(hipMemcpy(target.data(), source, target.size(), kind), "hipMemcpy");
  synchronize();
}

}  // namespace stockade::clients
