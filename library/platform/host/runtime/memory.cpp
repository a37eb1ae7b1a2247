// Device memory: plain memory, counted, and limited to what the machine has.
#include "platform/host/runtime/memory.hpp"

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <fstream>
#include <limits>
#include <string>

#include "platform/host/runtime/handles.hpp"
#include "platform/host/runtime/regions.hpp"
#include "platform/host/runtime/streams.hpp"

using namespace stockade::host;

namespace {

constexpr size_t alignment = 256;

std::atomic<size_t> allocation_count = 0;
std::atomic<size_t> allocated_bytes = 0;

Handles<void, hipErrorInvalidValue>& allocations() {
  return immortal<Handles<void, hipErrorInvalidValue>>();
}

size_t machine_bytes() {
  static const size_t bytes = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
  return bytes;
}

// What the kernel can provide without swapping.
size_t available_bytes() {
  std::ifstream info("/proc/meminfo");
  std::string label;
  for (size_t kibibytes = 0; info >> label >> kibibytes;
       info.ignore(std::numeric_limits<std::streamsize>::max(), '\n')) {
    if (label == "MemAvailable:") return kibibytes * 1024;
  }
  return machine_bytes();
}

// The system grants more than it has, and kills the process that touches it. So we count.
std::shared_ptr<void> allocate(size_t bytes) {
  require(!should_fail(FallibleCall::allocate) && bytes <= machine_bytes(), hipErrorOutOfMemory);
  void* memory = nullptr;
  if ((allocated_bytes += bytes) > machine_bytes() ||
      posix_memalign(&memory, alignment, bytes) != 0) {
    allocated_bytes -= bytes;
    throw Failure{hipErrorOutOfMemory};
  }
  ++allocation_count;
  return {memory, [bytes](void* unused) {
            std::free(unused);
            allocated_bytes -= bytes;
            --allocation_count;
          }};
}

std::shared_ptr<void> allocate(const Region& region) {
  const std::shared_ptr<void> memory = allocate(region.bytes);
  std::shared_ptr<void> listed(memory.get(),
                               [memory](void* start) { allocated_regions().remove(start); });
  allocated_regions().add(memory.get(), region);
  return listed;
}

hipError_t allocate_now(void** pointer, size_t bytes, hipMemoryType type) {
  return to_error([&] {
    require(pointer != nullptr);
    *pointer = nullptr;
    require_safe_during_capture();
    if (bytes > 0) *pointer = allocations().add(allocate({bytes, type, this_device()}));
  });
}

}  // namespace

void stockade::host::release_memory_of(int device) {
  allocations().remove_if(
      [&](void* start) { return allocated_regions().containing(start)->device == device; });
  registered_regions().remove_all_of(device);
}

size_t stockade::host::live_allocations() { return allocation_count; }

size_t stockade::host::live_bytes() { return allocated_bytes; }

hipError_t hipMalloc(void** pointer, size_t bytes) {
  return allocate_now(pointer, bytes, hipMemoryTypeDevice);
}

hipError_t hipMallocPitch(void** pointer, size_t* pitch, size_t width, size_t height) {
  return to_error([&] {
    require(pointer != nullptr && pitch != nullptr);
    *pointer = nullptr;
    // Checked by division, since the product may overflow.
    require(height == 0 || width <= machine_bytes() / height, hipErrorOutOfMemory);
    *pitch = height == 0 ? 0 : (width + alignment - 1) / alignment * alignment;
    check(hipMalloc(pointer, *pitch * height));
  });
}

hipError_t hipMallocManaged(void** pointer, size_t bytes, unsigned /*flags*/) {
  return allocate_now(pointer, bytes, hipMemoryTypeManaged);
}

hipError_t hipHostMalloc(void** pointer, size_t bytes, unsigned /*flags*/) {
  return allocate_now(pointer, bytes, hipMemoryTypeHost);
}

hipError_t hipFree(void* pointer) {
  return to_error([&] {
    require_safe_during_capture();
    if (pointer != nullptr) allocations().remove(pointer);
  });
}

hipError_t hipHostFree(void* pointer) { return hipFree(pointer); }

// A graph shares ownership of its allocations, so each launch finds them at the same address.
hipError_t hipMallocAsync(void** pointer, size_t bytes, hipStream_t stream) {
  return to_error([&] {
    require(pointer != nullptr);
    *pointer = nullptr;
    if (bytes == 0) return;
    const auto memory =
        allocate({bytes, hipMemoryTypeDevice, device_of(stream).value_or(this_device())});
    submit(stream, [memory] {
      allocations().add(memory);
      return hipSuccess;
    });
    *pointer = memory.get();
  });
}

hipError_t hipFreeAsync(void* pointer, hipStream_t stream) {
  return to_error([&] {
    submit(stream, [pointer] {
      if (pointer != nullptr) allocations().remove(pointer);
      return hipSuccess;
    });
  });
}

hipError_t hipMemGetInfo(size_t* free_bytes, size_t* total_bytes) {
  return to_error([&] {
    require(free_bytes != nullptr && total_bytes != nullptr);
    *total_bytes = machine_bytes();
    *free_bytes = std::min(available_bytes(), *total_bytes - std::min(*total_bytes, live_bytes()));
  });
}
