// What a reset asks of the allocator.
#pragma once

namespace stockade::host {

// Frees all that was allocated, and forgets all that was registered, while `device` was current.
void release_memory_of(int device);

}  // namespace stockade::host
