#include "execute/emitted_tree.hpp"

#include <utility>

#include "common/shared_values.hpp"
#include "execute/chirps.hpp"
#include "execute/cycles.hpp"
#include "execute/trees.hpp"

namespace stockade {

EmittedTree::EmittedTree(Node planned, const DeviceLimits& device)
    : tree(std::move(planned)), limits(device), kernels(kernels_of(tree)) {
  for (const Kernel* kernel : kernels) {
    emitted_kernels.push_back(emit(*kernel, limits, Alignment::complex));
    modules.push_back(module_request(*kernel, emitted_kernels.back()));
  }
  for (size_t i = 0; i < kernels.size(); ++i) {
    const Precision precision = kernels[i]->passes[0].arithmetic;
    for (const Tables& tables : emitted_kernels[i].tables) {
      add_chirp_modules(tables, precision, limits, modules);
      add_cycle_modules(tables.cycle, precision, limits, modules);
    }
  }
}

std::shared_ptr<const EmittedTree> emitted_tree_for(const Problem& problem,
                                                    const DeviceLimits& limits) {
  using Key = std::pair<Problem, DeviceLimits>;
  static auto& emitteds = *new SharedValues<Key, EmittedTree>(retained_problems);
  return emitteds.get({problem, limits}, [&] {
    return std::make_shared<const EmittedTree>(*tree_for(problem, limits), limits);
  });
}

ModuleRequest module_request(const Kernel& kernel, const EmittedKernel& emitted) {
  const Design& design = kernel.design;
  return {{emitted.name, design.resident_blocks},
          kernel.has_callback(),
          {design.threads, design.blocks, emitted.shared_bytes, design.shared_partition}};
}

}  // namespace stockade
