// What a pointer of unknown origin points at.
#pragma once

namespace stockade::platform {

enum class MemoryKind { host, managed, device, other_device };

// `device` is the one that does not count as another.
MemoryKind memory_kind(const void* pointer, int device);

}  // namespace stockade::platform
