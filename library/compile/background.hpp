// Decides when the kernels of a problem are worth compiling, and has a helper process do it.
#pragma once

#include <chrono>
#include <memory>
#include <span>
#include <vector>

#include "compile/helper_process.hpp"
#include "compile/kernel_cache.hpp"

namespace stockade {

// All plans of a problem share one, since some programs plan for every execution.
class Compilation : public std::enable_shared_from_this<Compilation> {
 public:
  // For the current device.
  static std::shared_ptr<Compilation> of(std::span<const ModuleRequest> requests);

  // Puts the code of all that the process remembers in the cache, now.
  static void finish_all();

  Compilation(std::span<const ModuleRequest> requests, std::string architecture);

  // Counts an execution, and never waits. Returns whether to load the kernels now: either their
  // code has arrived, or no helper can make it and the problem is in such use that a stall will
  // pay.
  bool note_use();

 private:
  using Clock = std::chrono::steady_clock;

  void start();
  bool collect();

  // One lock guards all compilations.
  std::vector<ModuleRequest> requests_;
  std::string architecture_;
  int64_t uses_ = 0;
  int failures_ = 0;
  Clock::time_point first_use_;
  std::unique_ptr<HelperProcess> helper_;
  std::vector<Code> codes_;
};

}  // namespace stockade
