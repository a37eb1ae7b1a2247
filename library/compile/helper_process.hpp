// A process that compiles kernels for this one; see helper_main.cpp. Compilers hold global locks,
// can abort, and are not safe at exit or fork, so the library itself runs none in the background.
#pragma once

#include <sys/types.h>

#include <optional>
#include <span>
#include <string>

#include "compile/modules.hpp"

namespace stockade {

class HelperProcess {
 public:
  // Throws an Error if it cannot be started.
  HelperProcess(std::span<const ModuleRequest> requests, const std::string& architecture);
  // The helper goes on, and still leaves its kernels in the cache.
  ~HelperProcess();
  HelperProcess(const HelperProcess&) = delete;
  HelperProcess& operator=(const HelperProcess&) = delete;

  // Never waits. Once the helper has ended, all that it wrote: an archive, unless it failed.
  std::optional<std::string> poll();

 private:
  void reap();

  int pipe_ = -1;
  pid_t starter_;
  pid_t child_ = 0;  // hands the work to a process that is no child of ours, and ends at once
  std::string output_;
};

}  // namespace stockade
