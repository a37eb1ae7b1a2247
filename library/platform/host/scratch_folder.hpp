// The compiler and the dynamic loader both want files.
#pragma once

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>

#include "common/error.hpp"

namespace stockade::platform {

// A private folder that lasts as long as this object.
class ScratchFolder {
 public:
  ScratchFolder() : path_(std::filesystem::temp_directory_path() / "stockade-XXXXXX") {
    if (mkdtemp(path_.data()) == nullptr) throw Error(Fault::compiler, "cannot create " + path_);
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
  std::string path_;
};

}  // namespace stockade::platform
