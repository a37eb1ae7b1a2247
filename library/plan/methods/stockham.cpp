// One stage for each digit of each axis.
#include <algorithm>

#include "plan/factors.hpp"
#include "plan/kernel/access.hpp"
#include "plan/kernel/steps.hpp"

namespace stockade {
namespace {

// The digit next to the reals is the one whose bins mirror each other. With only one stage
// besides, the shorter runs in memory cost more than the saved work.
bool may_prune(const Pass& pass, const Tile& tile) {
  const Pick* pick = pass.store.pick();
  return pass.halved() && pass.axes.size() == 1 && pass.axes[0].length % 2 == 1 &&
         pass.cluster() == nullptr &&
         (pick != nullptr ? !pick->whole : pass.store.operations.empty()) &&
         pass.load.cut() == nullptr && tile.radices[0].size() >= 3;
}

}  // namespace

void Stockham::add_tiles(const Pass& pass, Tile tile, const DeviceLimits& limits,
                         std::vector<Tile>& tiles) {
  const size_t axis = tile.radices.size();
  if (line_points(tile) > block_capacity(pass.arithmetic, limits)) return;
  if (axis == pass.axes.size()) {
    tiles.push_back(tile);
    if (may_prune(pass, tile)) tiles.emplace_back(tile).pruned_digit = digit_by_reals(pass, tile);
    return;
  }
  const Orders orders = pass.axes.size() > 1 || pass.cluster() != nullptr ? Orders::descending
                        : has_columns(pass)                               ? Orders::both_ways
                                                                          : Orders::all;
  tile.radices.emplace_back();
  for (auto& radices :
       orderings(complex_length(pass, tile, axis), orders, pass.arithmetic, limits)) {
    tile.radices.back() = std::move(radices);
    add_tiles(pass, tile, limits, tiles);
  }
}

bool Stockham::can_run(const Pass& pass, const Tile& tile, const DeviceLimits& limits) {
  for (size_t axis = 0; axis < pass.axes.size(); ++axis) {
    const int64_t length = complex_length(pass, tile, axis);
    if (!are_radices_of(length, tile.radices[axis], pass.arithmetic, limits)) return false;
  }
  return tile.pruned_digit < 0 || may_prune(pass, tile);
}

// The slowest axis goes first and last, so that loads and stores see the faster ones whole.
void Stockham::lower(const Pass& pass, const Tile& tile, LoweredPass& /*lowered*/,
                     std::vector<Sweep>& sweeps) {
  const size_t first_stage = sweeps.size();
  const auto add = [&](int axis, int first, int most) {
    for (int digit = first; digit < std::min<int>(most, std::ssize(tile.radices[axis])); ++digit) {
      if (tile.radices[axis][digit] > 1) sweeps.push_back(stage(tile, axis, digit));
    }
  };
  constexpr int all = 64;
  const int slowest = static_cast<int>(tile.radices.size()) - 1;
  add(slowest, 0, 1);
  for (int axis = 0; axis < slowest; ++axis) add(axis, 0, all);
  add(slowest, 1, all);
  if (pass.convolution() == nullptr) return;
  if (tile.paired) sweeps.push_back(mirror(pass, tile, Body::real_product));
  turn_back(tile.paired ? Body::real_product : Body::convolve, first_stage, sweeps);
}

MethodCost Stockham::cost(const Pass& pass, const Tile& tile, const CostModel& model) {
  const int rows = pass.has_spectra() ? tile.lines : pass.convolution() != nullptr ? 1 : 0;
  return {.table_values = static_cast<double>(rows * line_points(tile)),
          .conflicts = model.odd_conflicts};
}

void Stockham::add_tables(const Pass& pass, const Tile& tile, Tables& tables) {
  const Convolve* convolution = pass.convolution();
  if (convolution != nullptr && convolution->chirp_length != 0) {
    tables.spectrum = {convolution->chirp_length, convolution->padded, line_points(tile)};
  }
}

std::string Stockham::name(const Pass& pass, const Tile& tile) {
  std::string text = "stockham ";
  for (const std::vector<int>& radices : tile.radices)
    text += std::to_string(product(radices)) + 'x';
  text.pop_back();
  if (text == "stockham 1") return "copy";
  return pass.convolution() != nullptr ? text + ", multiply, " + text : text;
}

}  // namespace stockade
