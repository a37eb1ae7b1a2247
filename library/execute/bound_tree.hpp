// A tree whose kernels are bound to the current context.
#pragma once

#include <map>
#include <memory>

#include "execute/bound_kernel.hpp"
#include "execute/emitted_tree.hpp"

namespace stockade {

class BoundTree {
 public:
  // Makes the tables. It can run once it has its modules.
  enum class Loading { now, later };
  explicit BoundTree(std::shared_ptr<const EmittedTree> emitted, Loading loading = Loading::now);
  BoundTree(const BoundTree&) = delete;
  BoundTree& operator=(const BoundTree&) = delete;

  [[nodiscard]] const EmittedTree& emitted() const { return *emitted_; }
  [[nodiscard]] const Node& tree() const { return emitted_->tree; }
  [[nodiscard]] int64_t work_bytes() const { return work_bytes_; }
  [[nodiscard]] int64_t spare_bytes() const { return spare_bytes_; }

  // One for each of EmittedTree::modules.
  void set_modules(std::span<const SharedModule> modules);

  // The execution must bring enough work memory, and spare memory.
  void run(const Execution& execution) const;

 private:
  void run(const Node& node, const View& input, const View& output, std::byte* work,
           const Execution& execution) const;

  std::shared_ptr<const EmittedTree> emitted_;
  int64_t work_bytes_;
  int64_t spare_bytes_;
  std::map<const Kernel*, BoundKernel> kernels_;
};

}  // namespace stockade
