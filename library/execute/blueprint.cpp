#include "execute/blueprint.hpp"

#include <utility>

#include "common/shared_values.hpp"
#include "execute/chirps.hpp"
#include "execute/cycles.hpp"
#include "execute/trees.hpp"

namespace stockade {

Blueprint::Blueprint(Node planned, const DeviceLimits& device)
    : tree(std::move(planned)), limits(device), kernels(kernels_of(tree)) {
  for (const Kernel* kernel : kernels) {
    recipes.push_back(write_recipe(*kernel, limits, Alignment::complex));
    modules.push_back(module_request(*kernel, recipes.back()));
  }
  for (size_t i = 0; i < kernels.size(); ++i) {
    const Precision precision = kernels[i]->passes[0].arithmetic;
    for (const Tables& tables : recipes[i].tables) {
      add_chirp_modules(tables, precision, limits, modules);
      add_cycle_modules(tables.cycle, precision, limits, modules);
    }
  }
}

std::shared_ptr<const Blueprint> blueprint_for(const Problem& problem, const DeviceLimits& limits) {
  using Key = std::pair<Problem, DeviceLimits>;
  static auto& blueprints = *new SharedValues<Key, Blueprint>(retained_problems);
  return blueprints.get({problem, limits}, [&] {
    return std::make_shared<const Blueprint>(*tree_for(problem, limits), limits);
  });
}

ModuleRequest module_request(const Kernel& kernel, const Recipe& recipe) {
  const Design& design = kernel.design;
  return {
      {recipe.name, design.resident_blocks},
      kernel.passes.front().load.storage.callback || kernel.passes.back().store.storage.callback,
      {design.threads, design.blocks, recipe.shared_bytes, design.shared_partition}};
}

}  // namespace stockade
