// A tree with the names of its kernels, which takes no device and no compiler. The newest are
// remembered, so that planning a problem again costs only a look-up.
#pragma once

#include <memory>
#include <vector>

#include "compile/inlined_callbacks.hpp"
#include "compile/modules.hpp"
#include "plan/device_limits.hpp"
#include "plan/emit/emit.hpp"
#include "plan/node.hpp"
#include "problem/problem.hpp"

namespace stockade {

struct EmittedTree {
  EmittedTree(Node planned, const DeviceLimits& device, const InlinedCallbacks& callbacks = {});
  EmittedTree(const EmittedTree&) = delete;
  EmittedTree& operator=(const EmittedTree&) = delete;

  Node tree;
  DeviceLimits limits;
  std::vector<Kernel*> kernels;                // the leaves of the tree
  std::vector<EmittedKernel> emitted_kernels;  // one for each
  std::vector<ModuleRequest> modules;          // one for each
};

enum class KernelKind { specialized, built_in };

std::shared_ptr<const EmittedTree> emitted_tree_for(const Problem& problem,
                                                    const DeviceLimits& limits,
                                                    KernelKind kind = KernelKind::specialized);

platform::LaunchShape launch_shape(const Kernel& kernel, const EmittedKernel& emitted);
ModuleRequest module_request(const Kernel& kernel, const EmittedKernel& emitted,
                             const DeviceLimits& limits);

}  // namespace stockade
