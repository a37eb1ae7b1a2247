// Where the environment puts the kernel cache; see docs/cache.md.
#pragma once

#include <cstdint>
#include <optional>

#include "compile/cache_folder.hpp"

namespace stockade {

struct CacheSettings {
  std::optional<CacheLocation> user;
  std::optional<CacheLocation> system;  // never written
  bool reads = true;
  bool writes = true;
  uint64_t most_bytes = 0;  // in the user's folder
};

// Where librocfft lies; empty if that is not known.
std::filesystem::path library_folder();

// Reads the environment anew. Throws an Error if the size is not a number.
CacheSettings cache_settings();

}  // namespace stockade
