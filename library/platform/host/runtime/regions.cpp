#include "platform/host/runtime/regions.hpp"

#include <array>
#include <iterator>

#include "platform/host/runtime/handles.hpp"
#include "platform/host/runtime/streams.hpp"

namespace stockade::host {

bool Regions::add(const void* start, const Region& region) {
  const auto address = reinterpret_cast<uintptr_t>(start);
  const std::lock_guard lock(mutex_);
  const auto after = by_start_.lower_bound(address + region.bytes);
  if (after != by_start_.begin()) {
    const auto& [last_start, last] = *std::prev(after);
    if (last_start + last.bytes > address) return false;
  }
  by_start_.emplace(address, region);
  return true;
}

bool Regions::remove(const void* start) {
  const std::lock_guard lock(mutex_);
  return by_start_.erase(reinterpret_cast<uintptr_t>(start)) != 0;
}

void Regions::remove_all_of(int device) {
  const std::lock_guard lock(mutex_);
  std::erase_if(by_start_, [&](const auto& entry) { return entry.second.device == device; });
}

std::optional<Region> Regions::containing(const void* pointer) {
  const auto address = reinterpret_cast<uintptr_t>(pointer);
  const std::lock_guard lock(mutex_);
  const auto after = by_start_.upper_bound(address);
  if (after == by_start_.begin()) return std::nullopt;
  const auto& [start, region] = *std::prev(after);
  return address - start < region.bytes ? std::optional(region) : std::nullopt;
}

Regions& allocated_regions() { return immortal<std::array<Regions, 2>>()[0]; }

Regions& registered_regions() { return immortal<std::array<Regions, 2>>()[1]; }

// Managed and pinned memory is every device's.
bool is_foreign(const void* pointer, int device) {
  const auto region = allocated_regions().containing(pointer);
  return region && region->type == hipMemoryTypeDevice && region->device != device;
}

uint64_t context_number_of(const void* pointer) {
  const ForkGate gate;
  if (ForkGate::was_overrun()) return 0;
  const auto region = allocated_regions().containing(pointer);
  return region ? region->context : 0;
}

}  // namespace stockade::host

using namespace stockade::host;

hipError_t hipHostRegister(void* pointer, size_t bytes, unsigned /*flags*/) {
  return to_error([&] {
    require(pointer != nullptr && bytes > 0 &&
            bytes <= UINTPTR_MAX - reinterpret_cast<uintptr_t>(pointer));
    require(!allocated_regions().containing(pointer));
    require_safe_during_capture();
    require(registered_regions().add(pointer, {bytes, hipMemoryTypeHost, this_device()}),
            hipErrorHostMemoryAlreadyRegistered);
  });
}

hipError_t hipHostUnregister(void* pointer) {
  return to_error([&] {
    require(pointer != nullptr);
    require_safe_during_capture();
    require(registered_regions().remove(pointer), hipErrorHostMemoryNotRegistered);
  });
}

hipError_t hipPointerGetAttributes(hipPointerAttribute_t* attributes, const void* pointer) {
  return to_error([&] {
    require(attributes != nullptr);
    auto region = allocated_regions().containing(pointer);
    if (!region) region = registered_regions().containing(pointer);
    const hipMemoryType type = region ? region->type : hipMemoryTypeUnregistered;
    void* address = const_cast<void*>(pointer);
    *attributes = {.type = type,
                   .device = region ? region->device : -2,  // as in HIP and CUDA
                   .devicePointer = region ? address : nullptr,
                   .hostPointer = type == hipMemoryTypeDevice ? nullptr : address,
                   .isManaged = type == hipMemoryTypeManaged ? 1 : 0,
                   .allocationFlags = 0};
  });
}

hipError_t hipHostGetDevicePointer(void** on_device, void* on_host, unsigned flags) {
  return to_error([&] {
    hipPointerAttribute_t attributes;
    check(hipPointerGetAttributes(&attributes, on_host));
    require(on_device != nullptr && flags == 0 && attributes.type == hipMemoryTypeHost);
    *on_device = attributes.devicePointer;
  });
}
