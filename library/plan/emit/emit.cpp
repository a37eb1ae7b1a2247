#include "plan/emit/emit.hpp"

namespace stockade {

EmittedKernel emit(const Kernel& kernel, const DeviceLimits& limits, Alignment alignment) {
  return kernel.design.generic ? emit_generic(kernel, limits)
                               : emit_specialized(kernel, limits, alignment);
}

void add_tables(const Pass& pass, const Tile& tile, const LoweredPass& lowered, Tables& tables) {
  for (const End end : {End::load, End::store}) {
    for_each(lowered.at(end), [&](const auto& operation) { operation.add_tables(tables); });
  }
  std::visit([&](const auto& method) { method.add_tables(pass, tile, tables); }, tile.method);
}

}  // namespace stockade
