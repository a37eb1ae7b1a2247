// The ranges of addresses that the runtime has allocated or was asked to register.
#pragma once

#include <hip/hip_runtime_api.h>

#include <cstddef>
#include <cstdint>
#include <map>
#include <mutex>
#include <optional>

#include "platform/host/runtime.hpp"

namespace stockade::host {

struct Region {
  size_t bytes;
  hipMemoryType type;
  int device;
  uint64_t context = context_number(device);
};

class Regions {
 public:
  // These two return false, and do nothing, if it overlaps another or if none starts there.
  bool add(const void* start, const Region& region);
  bool remove(const void* start);

  void remove_all_of(int device);
  std::optional<Region> containing(const void* pointer);

 private:
  std::mutex mutex_;
  std::map<uintptr_t, Region> by_start_;
};

// The two are kept apart, because a program may free memory that it has left registered.
Regions& allocated_regions();
Regions& registered_regions();

}  // namespace stockade::host
