// The compiler wants files.
#pragma once

#include <sys/statvfs.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>

#include "common/environment.hpp"
#include "common/error.hpp"

namespace stockade::platform {

// A private folder that lasts as long as this object.
class ScratchFolder {
 public:
  ScratchFolder() {
    for (const char* parent : {environment::variable("TMPDIR").data(), "/tmp", "/dev/shm"}) {
      path_ = std::string(parent) + "/stockade-XXXXXX";
      if (has_room(parent) && mkdtemp(path_.data()) != nullptr) return;
    }
    throw Error(Fault::compiler, "none of TMPDIR, /tmp and /dev/shm has room for the compiler");
  }
  ~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  [[nodiscard]] std::string path_of(const char* name) const { return path_ + '/' + name; }

  // Returns the file's path.
  std::string write(const char* name, const std::string& bytes) const {
    std::ofstream file(path_of(name), std::ios::binary);
    if (!(file << bytes).flush()) throw Error(Fault::compiler, "cannot write " + path_of(name));
    return path_of(name);
  }

  // Empty if there is no such file.
  [[nodiscard]] std::string read(const char* name) const {
    std::ifstream file(path_of(name), std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
  }

 private:
  static bool has_room(const char* folder) {
    constexpr uint64_t ample_bytes = 16 << 20;
    struct statvfs space {};
    return statvfs(folder, &space) == 0 && space.f_bavail * space.f_frsize >= ample_bytes;
  }

  std::string path_;
};

}  // namespace stockade::platform
