// What changes from one run of a plan to the next.
#pragma once

#include <hip/hip_runtime_api.h>

#include <cstddef>
#include <cstdint>
#include <span>

namespace stockade {

class WorkMemory;

// The first element of one side, offsets applied.
struct Buffer {
  std::byte* data = nullptr;
  std::byte* imaginary = nullptr;  // planar storage only

  bool operator==(const Buffer&) const = default;
};

struct Callback {
  std::uintptr_t function = 0;  // a device address; 0 for none, or one that is inlined
  std::byte* user_data = nullptr;
  // The function receives the pointer that the user gave, `offset` elements before Buffer::data,
  // and indices that count from there.
  int64_t offset = 0;
};

struct Execution {
  Buffer input;
  Buffer output;
  std::span<std::byte> work;
  // A Plan turns to this if `work` will not do, and then to its own.
  WorkMemory* reserved = nullptr;
  std::byte* spare = nullptr;          // see built_in_tree()
  const std::byte* factors = nullptr;  // the plan's windows, or the spectrum of its filter
  hipStream_t stream = nullptr;
  Callback load;
  Callback store;
};

}  // namespace stockade
