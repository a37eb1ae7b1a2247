#include "plan/kernel/design.hpp"

#include <algorithm>

#include "plan/factors.hpp"

namespace stockade {
namespace {

std::string to_string(const std::vector<std::vector<int>>& axes) {
  std::string text;
  for (const std::vector<int>& radices : axes) {
    for (const int radix : radices) text += std::to_string(radix) + 'x';
    text.back() = ',';
  }
  text.back() = ' ';
  return text;
}

}  // namespace

int64_t complex_length(const Pass& pass, const Tile& tile, size_t axis) {
  return pass.axes[axis].length / (axis == 0 && tile.paired ? 2 : 1);
}

int64_t line_points(const Tile& tile) {
  int64_t points = 1;
  for (const std::vector<int>& radices : tile.radices) points *= product(radices);
  return points;
}

int64_t line_slots(const Tile& tile) {
  const int digit = std::max(0, tile.pruned_digit);
  return line_points(tile) / tile.radices[0][digit] * kept_values(tile, digit);
}

int64_t slot_bytes(const Pass& pass, const Tile& tile) {
  return complex_bytes(pass.arithmetic) / (tile.in_registers ? 2 : 1);
}

int kept_values(const Tile& tile, int digit) {
  const int radix = tile.radices[0][digit];
  return digit == tile.pruned_digit ? radix / 2 + 1 : radix;
}

int digit_by_reals(const Pass& pass, const Tile& tile) {
  return pass.halved() == End::store ? 0 : static_cast<int>(tile.radices[0].size()) - 1;
}

int columns_of(const Pass& pass, const Tile& tile) {
  return pass.cluster() != nullptr ? pass.group() : tile.lines;
}

LineBox line_box(const Pass& pass, const Tile& tile) {
  LineBox box{0, tile.lines};
  while (box.axis + 1 < pass.batch.size() && box.taken > pass.batch[box.axis].length)
    box.taken /= static_cast<int>(pass.batch[box.axis++].length);
  return box;
}

std::vector<PassAxis> box_axes(const Pass& pass, const Tile& tile) {
  if (pass.batch.empty()) return {{}};
  const auto [first, taken] = line_box(pass, tile);
  std::vector<PassAxis> axes(pass.batch.begin() + static_cast<ptrdiff_t>(first), pass.batch.end());
  axes[0].length = ceil_div(axes[0].length, taken);
  for (Pitch* pitch : {&axes[0].in, &axes[0].out})
    *pitch = {pitch->stride * taken, pitch->weight * taken};
  return axes;
}

int64_t cluster_count(const Pass& pass, const Tile& tile) {
  const int64_t lines_per_column =
      pass.cluster() != nullptr ? pass.cluster()->lines / pass.group() : 1;
  return ceil_div(volume(pass.batch), lines_per_column * (columns_of(pass, tile) - tile.overlap));
}

std::string to_string(const Design& design) {
  std::string text = design.built_in ? "generic " : "";
  for (const Tile& tile : design.tiles) {
    if (&tile != &design.tiles.front()) text += "then ";
    if (tile.in_registers) text += "registers ";
    if (tile.staged_load) text += "staged ";
    if (tile.paired) text += "paired ";
    if (tile.pruned_digit >= 0) text += "pruned ";
    text += to_string(tile.radices);
    if (const auto* rader = std::get_if<Rader>(&tile.method))
      text += "rader " + to_string(rader->cycle);
    if (tile.staged_store) text += "staged ";
    text += "lines " + std::to_string(tile.lines) + ' ';
  }
  if (design.tiles[0].overlap > 0) text += "overlapped ";
  text += "threads " + std::to_string(design.threads);
  if (design.blocks > 1) text += " cluster " + std::to_string(design.blocks);
  text += " resident " + std::to_string(design.resident_blocks);
  return text;
}

}  // namespace stockade
