// The memory of fftw_malloc: pinned, so that it goes to the device quickly, or else pageable.
#pragma once

#include <cstddef>

namespace stockade::fftw {

// Null for 0 bytes. Throws if neither kind can be had.
void* allocate(size_t count, size_t element_bytes);

void deallocate(void* memory);

}  // namespace stockade::fftw
