#include "plan/tile/short_transforms.hpp"

#include <algorithm>
#include <utility>

#include "plan/tile/search.hpp"

namespace stockade {
namespace {

constexpr int64_t small_batch_bytes = 1 << 20;
constexpr int64_t largest_small_batch_bytes = 4 << 20;
constexpr int64_t large_batch_bytes = 256 << 20;

int64_t line_bytes(const Pass& pass) {
  return volume(pass.axes) * complex_bytes(pass.arithmetic) / (pass.halved() ? 2 : 1);
}

Pass as_large_batch_of_rows(Pass pass) {
  PassAxis next{large_batch_bytes / line_bytes(pass), {1}, {1}};
  for (size_t i = 0; i < pass.axes.size(); ++i) {
    pass.axes[i].in.stride =
        std::exchange(next.in.stride, next.in.stride * length_at(pass, End::load, i));
    pass.axes[i].out.stride =
        std::exchange(next.out.stride, next.out.stride * length_at(pass, End::store, i));
  }
  pass.batch = {next};
  pass.joint = Alone{};
  for (PassEnd* end : {&pass.load, &pass.store}) {
    end->residence = Residence::memory;
    end->storage.planar = false;
  }
  return pass;
}

// A cluster does best with the fewest stages.
std::optional<Tile> arithmetic_of(const Pass& pass, const DeviceLimits& limits) {
  if (pass.cluster() != nullptr) {
    const std::vector<Tile> tiles = tiles_for(pass, limits);
    return tiles.empty() ? std::nullopt : std::optional(tiles[0]);
  }
  const std::vector<Design> best =
      find_designs(std::vector{as_large_batch_of_rows(pass)}, limits, 1);
  return best.empty() ? std::nullopt : std::optional(best[0].tiles[0]);
}

}  // namespace

std::optional<Design> short_design(std::vector<Pass> passes, const DeviceLimits& limits) {
  std::vector<Tile> tiles;
  for (const Pass& pass : passes) {
    const std::optional<Tile> tile = arithmetic_of(pass, limits);
    if (!tile || !can_run(pass, *tile, limits)) return std::nullopt;
    tiles.push_back(*tile);
  }
  const size_t own_axes = passes[0].cluster() != nullptr ? 1 : 0;
  // On a CPU neither the count nor the lines of a block are part of a kernel.
  if (!limits.is_cpu() && passes[0].batch.size() > own_axes && passes[0].pipeline() == nullptr) {
    const int64_t count = passes[0].batch.back().length;
    const int64_t each = line_bytes(passes[0]) * (volume(passes[0].batch) / count);
    const int64_t bytes =
        count <= largest_small_batch_bytes / each ? small_batch_bytes : large_batch_bytes;
    for (Pass& pass : passes) pass.batch.back().length = std::max<int64_t>(2, bytes / each);
  }
  std::vector<Design> designs = find_designs(passes, limits, 1, tiles);
  return designs.empty() ? std::nullopt : std::optional(std::move(designs[0]));
}

}  // namespace stockade
