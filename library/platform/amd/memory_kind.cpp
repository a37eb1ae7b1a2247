#include "platform/memory_kind.hpp"

#include <hip/hip_runtime_api.h>
#include <hip/hip_version.h>

namespace stockade::platform {

MemoryKind memory_kind(const void* pointer, int device) {
  hipPointerAttribute_t found{};
  // Before ROCm 6, memory that HIP does not know is an error.
  if (hipPointerGetAttributes(&found, pointer) != hipSuccess) {
    static_cast<void>(hipGetLastError());
    return MemoryKind::host;
  }
#if HIP_VERSION_MAJOR >= 6
  const hipMemoryType type = found.type;
#else
  const hipMemoryType type = found.memoryType;
#endif
  if (found.isManaged != 0) return MemoryKind::managed;
  if (type != hipMemoryTypeDevice) return MemoryKind::host;
  return found.device == device ? MemoryKind::device : MemoryKind::other_device;
}

}  // namespace stockade::platform
