#include "platform/memory_kind.hpp"

#include "platform/host/runtime.hpp"

namespace stockade::platform {

MemoryKind memory_kind(const void* pointer, int device) {
  constexpr int no_device = -1;
  if (!host::is_foreign(pointer, no_device)) return MemoryKind::host;
  return host::is_foreign(pointer, device) ? MemoryKind::other_device : MemoryKind::device;
}

}  // namespace stockade::platform
