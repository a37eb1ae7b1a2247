// Compiled kernels on disk, one to a file. Any number of processes may share a folder, with no
// locks: a file appears whole or not at all, and whatever goes wrong is only a miss.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "compile/archive.hpp"

namespace stockade {

// Whose folder may supply code. One that everyone can write never does.
enum class Trust {
  any_owner,       // the user named this very folder
  known_owner,     // this user's, root's or that of CacheLocation::owner
  only_this_user,  // others could make a folder or link of that name, so it must be private
};

struct CacheLocation {
  std::filesystem::path path;
  Trust trust = Trust::any_owner;
  uid_t owner = 0;
};

class CacheFolder {
 public:
  enum class Use { read, write };

  // For writing, creates the folder. One that cannot be opened or trusted stays empty.
  CacheFolder(const CacheLocation& location, Use use);
  ~CacheFolder();
  CacheFolder(const CacheFolder&) = delete;
  CacheFolder& operator=(const CacheFolder&) = delete;

  [[nodiscard]] std::optional<std::string> load(std::string_view key) const;

  // Returns whether the entry is now on disk.
  [[nodiscard]] bool store(const ArchiveEntry& entry) const;

  // Removes the entries that were used longest ago until the rest fit. Other files stay.
  void trim(uint64_t most_bytes) const;

 private:
  int folder_ = -1;  // every access goes through it, so that the checks cannot go stale
};

}  // namespace stockade
