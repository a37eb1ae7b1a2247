// Short real-to-real transforms, with one stage for each axis.
#include <algorithm>

#include "plan/kernel/steps.hpp"

namespace stockade {

void Direct::add_tiles(const Pass& pass, Tile tile, const DeviceLimits& limits,
                       std::vector<Tile>& tiles) {
  tile.method = Direct{};
  for (const PassAxis& axis : pass.axes) tile.radices.push_back({static_cast<int>(axis.length)});
  if (can_run(pass, tile, limits)) tiles.push_back(std::move(tile));
}

bool Direct::can_run(const Pass& pass, const Tile& tile, const DeviceLimits& limits) {
  const auto is_one_digit = [](const PassAxis& axis, const std::vector<int>& radices) {
    return radices.size() == 1 && radices[0] == axis.length;
  };
  return std::ranges::equal(pass.axes, tile.radices, is_one_digit) &&
         line_points(tile) <= block_capacity(pass.arithmetic, limits);
}

void Direct::lower(const Pass& pass, const Tile& tile, LoweredPass& lowered,
                   std::vector<Sweep>& sweeps) {
  if (pass.transposes()) {
    sweeps.assign(tile.staged_store ? 1 : 2, copy(tile));
    return;
  }
  Stockham::lower(pass, tile, lowered, sweeps);
  for (Sweep& sweep : sweeps) {
    if (sweep.body == Body::butterfly) sweep.body = Body::direct;
  }
}

MethodCost Direct::cost(const Pass& /*pass*/, const Tile& /*tile*/, const CostModel& model) {
  return {.conflicts = model.odd_conflicts};
}

std::string Direct::name(const Pass& pass, const Tile& /*tile*/) {
  if (pass.transposes()) return "transpose";
  std::string text = "direct ";
  for (const PassAxis& axis : pass.axes) text += std::to_string(axis.length) + 'x';
  text.pop_back();
  return text == "direct 1" ? "copy" : text;
}

}  // namespace stockade
