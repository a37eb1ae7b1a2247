// Device memory: plain memory, counted, and limited to what the machine has.
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <fstream>
#include <limits>
#include <map>
#include <mutex>
#include <string>

#include "platform/host/runtime/handles.hpp"
#include "platform/host/runtime/streams.hpp"

using namespace stockade::host;

namespace {

constexpr size_t alignment = 256;

std::atomic<size_t> allocation_count = 0;
std::atomic<size_t> allocated_bytes = 0;

Handles<void, hipErrorInvalidValue>& allocations() {
  return immortal<Handles<void, hipErrorInvalidValue>>();
}

struct Owners {
  std::mutex mutex;
  std::map<uintptr_t, std::pair<uintptr_t, int>> by_end;  // the start, and the device
};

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

// Managed and pinned memory, in contrast, is every device's.
std::shared_ptr<void> allocate_on(int device, size_t bytes) {
  auto& owners = immortal<Owners>();
  const std::shared_ptr<void> memory = allocate(bytes);
  const auto start = reinterpret_cast<uintptr_t>(memory.get());
  std::shared_ptr<void> owned(memory.get(), [&owners, memory, end = start + bytes](void* /*same*/) {
    const std::lock_guard lock(owners.mutex);
    owners.by_end.erase(end);
  });
  const std::lock_guard lock(owners.mutex);
  owners.by_end[start + bytes] = {start, device};
  return owned;
}

hipError_t allocate_now(void** pointer, size_t bytes, std::optional<int> device) {
  return to_error([&] {
    require(pointer != nullptr);
    *pointer = nullptr;
    require_safe_during_capture();
    if (bytes > 0)
      *pointer = allocations().add(device ? allocate_on(*device, bytes) : allocate(bytes));
  });
}

}  // namespace

bool stockade::host::is_foreign(const void* pointer, int device) {
  auto& owners = immortal<Owners>();
  const auto address = reinterpret_cast<uintptr_t>(pointer);
  const std::lock_guard lock(owners.mutex);
  const auto next = owners.by_end.upper_bound(address);
  return next != owners.by_end.end() && next->second.first <= address &&
         next->second.second != device;
}

size_t stockade::host::live_allocations() { return allocation_count; }

size_t stockade::host::live_bytes() { return allocated_bytes; }

hipError_t hipMalloc(void** pointer, size_t bytes) {
  return allocate_now(pointer, bytes, this_device());
}

hipError_t hipMallocManaged(void** pointer, size_t bytes, unsigned /*flags*/) {
  return allocate_now(pointer, bytes, std::nullopt);
}

hipError_t hipHostMalloc(void** pointer, size_t bytes, unsigned /*flags*/) {
  return allocate_now(pointer, bytes, std::nullopt);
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
    const auto memory = allocate_on(device_of(stream).value_or(this_device()), bytes);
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
