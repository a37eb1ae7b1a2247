// A tree whose kernels are bound to the current context.
#pragma once

#include <map>
#include <memory>

#include "execute/bound_kernel.hpp"
#include "execute/emitted_tree.hpp"
#include "execute/execution.hpp"
#include "plan/node.hpp"

namespace stockade {

class BoundTree {
 public:
  explicit BoundTree(std::shared_ptr<const EmittedTree> emitted);
  BoundTree(const BoundTree&) = delete;
  BoundTree& operator=(const BoundTree&) = delete;

  [[nodiscard]] const Node& tree() const { return emitted_->tree; }
  [[nodiscard]] int64_t work_bytes() const { return work_bytes_; }

  // The execution must bring enough work memory.
  void run(const Execution& execution) const;

 private:
  void run(const Node& node, const View& input, const View& output, std::byte* work,
           hipStream_t stream) const;

  std::shared_ptr<const EmittedTree> emitted_;
  int64_t work_bytes_;
  std::map<const Kernel*, BoundKernel> kernels_;
};

// Without clusters, if those that the limits allow turn out not to fit.
std::shared_ptr<const BoundTree> bound_tree_for(const Problem& problem, DeviceLimits limits);

// A new table with the result of `problem`, whose output has no gaps.
Table transformed(const DeviceMemory& input, const Problem& problem, const DeviceLimits& limits,
                  TableStream& stream);

}  // namespace stockade
