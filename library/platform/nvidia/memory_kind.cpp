#include "platform/memory_kind.hpp"

#include "platform/check.hpp"

namespace stockade::platform {

MemoryKind memory_kind(const void* pointer, int device) {
  cudaPointerAttributes found{};
  check(cudaPointerGetAttributes(&found, pointer), "asking where an array lies");
  if (found.type == cudaMemoryTypeManaged) return MemoryKind::managed;
  if (found.type != cudaMemoryTypeDevice) return MemoryKind::host;
  return found.device == device ? MemoryKind::device : MemoryKind::other_device;
}

}  // namespace stockade::platform
