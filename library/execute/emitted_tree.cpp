#include "execute/emitted_tree.hpp"

#include <utility>

#include "common/shared_values.hpp"
#include "execute/trees.hpp"
#include "plan/tile/built_in.hpp"

namespace stockade {

EmittedTree::EmittedTree(Node planned, const DeviceLimits& device,
                         const InlinedCallbacks& callbacks)
    : tree(std::move(planned)), limits(device), kernels(kernels_of(tree)) {
  for (const Kernel* kernel : kernels) {
    emitted_kernels.push_back(emit(*kernel, limits, Alignment::complex));
    modules.push_back(module_request(*kernel, emitted_kernels.back(), limits));
    add_callbacks(*kernel, callbacks, modules.back().name);
  }
}

std::shared_ptr<const EmittedTree> emitted_tree_for(const Problem& problem,
                                                    const DeviceLimits& limits, KernelKind kind) {
  using Key = std::pair<Problem, DeviceLimits>;
  static auto& own = *new SharedValues<Key, EmittedTree>(retained_problems);
  static auto& scripted = *new SharedValues<Key, EmittedTree>(64);  // which have tables of items
  return (kind == KernelKind::built_in ? scripted : own).get({problem, limits}, [&] {
    Node tree = *tree_for(problem, limits);
    return std::make_shared<const EmittedTree>(
        kind == KernelKind::built_in ? built_in_tree(std::move(tree), limits) : std::move(tree),
        limits);
  });
}

platform::LaunchShape launch_shape(const Kernel& kernel, const EmittedKernel& emitted) {
  const Design& design = kernel.design;
  return {.threads = design.threads,
          .blocks = design.blocks,
          .shared_bytes = emitted.shared_bytes,
          .shared_partition = design.shared_partition,
          .lanes = design.tiles[0].lanes,
          .cycles = design.cycles};
}

// A built-in kernel is loaded once, for the most that any launch may ask.
ModuleRequest module_request(const Kernel& kernel, const EmittedKernel& emitted,
                             const DeviceLimits& limits) {
  platform::LaunchShape shape = launch_shape(kernel, emitted);
  shape.partition_blocks = shape.shared_partition / limits.shared_footprint(shape.shared_bytes);
  if (kernel.design.built_in && shape.shared_bytes > 0)
    shape.shared_bytes = limits.shared_bytes_per_block;
  return {{emitted.name, kernel.design.resident_blocks}, kernel.has_pointer_callback(), shape};
}

}  // namespace stockade
