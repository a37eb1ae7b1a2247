// A tree whose kernels are bound to the current device.
#pragma once

#include <map>
#include <memory>

#include "execute/bound_kernel.hpp"
#include "execute/execution.hpp"
#include "plan/device_limits.hpp"
#include "plan/node.hpp"

namespace stockade {

class Program {
 public:
  Program(Node tree, const DeviceLimits& limits);
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;

  [[nodiscard]] const Node& tree() const { return tree_; }

  void run(const Execution& execution) const;

 private:
  void run(const Node& node, const View& input, const View& output, std::byte* work,
           hipStream_t stream) const;

  Node tree_;
  DeviceLimits limits_;
  int64_t work_bytes_;
  std::map<const Kernel*, std::unique_ptr<BoundKernel>> kernels_;
};

}  // namespace stockade
