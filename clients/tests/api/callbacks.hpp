// Device functions for the callback tests. Each `function` is a device address.
#pragma once

#include <rocfft/rocfft.h>

#include <cstddef>

namespace stockade::clients {

// The data of a detour callback, which moves elements to or from `elements` and ignores the buffer
// that the library passes.
struct Detour {
  std::byte* elements;
  const std::byte* expected_buffer;
  size_t count;
  unsigned* visits;  // one counter per index below `count`, then one for calls with bad arguments
};

struct CallbackPair {
  void* load;
  void* store;
};

CallbackPair detour_callbacks(rocfft_precision precision, bool real);

// Loads a float from a buffer of int16_t. Its data must be null.
void* widening_load();

// Plain float2 accesses that first hold all `hungry_values` floats of their data in registers.
// The data must be all ones.
inline constexpr int hungry_values = 200;
CallbackPair hungry_callbacks();

}  // namespace stockade::clients
