// Compiled kernels as bytes: a file of the disk cache, or a blob of rocfft_cache_serialize.
// docs/cache.md gives the format.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace stockade {

// Refers to text that someone else owns.
struct ArchiveEntry {
  std::string_view key;
  std::string_view code;

  bool operator==(const ArchiveEntry&) const = default;
};

std::string write_archive(const std::vector<ArchiveEntry>& entries);

// Nothing if `bytes` are damaged; no entries if they are in another version of the format.
std::optional<std::vector<ArchiveEntry>> read_archive(std::string_view bytes);

// FNV-1a, of 64 bits.
uint64_t checksum(std::string_view bytes);

}  // namespace stockade
