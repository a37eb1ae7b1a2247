#include "plan/tile/cpu_design.hpp"

#include <algorithm>

#include "kernels/lanes/arguments.hpp"
#include "plan/cost/cpu.hpp"
#include "plan/kernel/access.hpp"
#include "plan/kernel/image.hpp"
#include "plan/kernel/steps.hpp"

namespace stockade {
namespace {

int lanes_of(const Pass& pass, const DeviceLimits& limits) {
  return limits.vector_bytes / static_cast<int>(scalar_bytes(pass.arithmetic));
}

// A single line would meet other arithmetic than the lanes do in the operations of a longer
// transform, and its stages repeat some items, which a callback would notice.
bool may_go_singly(const Pass& pass) {
  return twiddle_of(pass) == nullptr && !serves_whole(pass.load) && !serves_whole(pass.store) &&
         !pass.load.storage.callback && !pass.store.storage.callback;
}

}  // namespace

std::optional<Design> cpu_design(const Pass& pass, const Tile& tile, const DeviceLimits& limits) {
  const int lanes = tile.lines == 1 && may_go_singly(pass) ? 1 : lanes_of(pass, limits);
  const Tile plain{.method = tile.method,
                   .radices = tile.radices,
                   .lines = tile.lines,
                   .paired = tile.paired,
                   .pruned_digit = tile.pruned_digit,
                   .lanes = lanes};
  const int64_t capacity = block_capacity(pass.arithmetic, limits);
  if (tile.lines % lanes != 0 || tile.lines > kernels::max_image_lines ||
      line_points(tile) * (tile.lines / lanes) > capacity || !can_run(pass, plain, limits) ||
      !fits_script(lower(pass, plain).sweeps()))
    return std::nullopt;
  return Design{.tiles = {plain}, .threads = 1, .cycles = cpu_cycles(pass, plain, limits)};
}

std::vector<Design> cpu_designs(const Pass& pass, const DeviceLimits& limits, size_t count,
                                std::span<const Tile> arithmetic) {
  const int lanes = lanes_of(pass, limits);
  const int64_t batch = volume(pass.batch);
  // Columns gain from long runs. Rows only spread a block's overhead, and in a large block the
  // Lookahead would come in bursts. But of rows shorter than a vector, the last group is slow.
  const int64_t line_bytes = volume(pass.axes) * complex_bytes(pass.arithmetic);
  const int64_t enough =
      has_columns(pass) || line_bytes < limits.vector_bytes || volume(pass.axes) == 1
          ? batch
          : std::min(batch, 2 * kib / line_bytes);
  std::vector<Design> designs;
  const auto add = [&](Tile& tile, int lines) {
    tile.lines = lines;
    std::optional<Design> design = cpu_design(pass, tile, limits);
    if (design) designs.push_back(std::move(*design));
    return design.has_value();
  };
  for (Tile& tile : arithmetic.empty() ? tiles_for(pass, limits) : std::vector{arithmetic[0]}) {
    if (batch < lanes) add(tile, 1);
    for (int lines = lanes; add(tile, lines) && lines < enough;) lines *= 2;
  }
  std::ranges::stable_sort(designs, {}, &Design::cycles);
  designs.resize(std::min(designs.size(), count));
  return designs;
}

Design built_in_cpu_design(const Pass& pass, Tile tile, const DeviceLimits& limits) {
  tile.lines = std::max(tile.lines, lanes_of(pass, limits));
  Design design = cpu_design(pass, tile, limits).value();
  design.built_in = true;
  return design;
}

}  // namespace stockade
