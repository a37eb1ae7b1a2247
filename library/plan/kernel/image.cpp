#include "plan/kernel/image.hpp"

#include <algorithm>
#include <utility>

#include "plan/kernel/access.hpp"

namespace stockade {
namespace {

int64_t extent_at(const Pass& pass, End end, size_t axis) {
  const Pick* pick = pass.at(end).pick();
  return pick != nullptr && !pick->whole ? pick->length : length_at(pass, end, axis);
}

// Past such operations, only a real transform still has reals.
bool has_reals_in_tile(const Pass& pass, End end) {
  return pass.convolves_reals() || (pass.halved() && pass.halved() != end);
}

}  // namespace

bool serves_whole(const PassEnd& end) {
  if (end.pick() != nullptr) return end.pick()->whole;
  return !end.operations.empty() && !std::holds_alternative<Twiddle>(end.operations[0]);
}

const Twiddle* twiddle_of(const Pass& pass) {
  return pass.store.operations.empty() ? nullptr
                                       : std::get_if<Twiddle>(pass.store.operations.data());
}

bool moves_by_value(const Pass& pass, End end) {
  const PassEnd& memory = pass.at(end);
  return serves_whole(memory) || memory.storage.callback;
}

LineImage line_image(const Pass& pass, const Tile& tile, End end) {
  const PassEnd& memory = pass.at(end);
  LineImage image{{}, memory.holds_reals() ? 1 : 2};
  for (size_t i = 0; i < pass.axes.size(); ++i) {
    const Pitch pitch{pass.axes[i].at(end).stride * memory.scalars_per_element()};
    if (i > 0 && pitch.stride == image.axes.back().length * image.axes.back().in.stride) {
      image.axes.back().length *= extent_at(pass, end, i);
    } else {
      image.axes.push_back({extent_at(pass, end, i), pitch, pitch});
    }
  }
  if (!serves_whole(memory)) return image;
  // Operations take a pair of reals as one element.
  image.parts = has_reals_in_tile(pass, end) && !tile.paired ? 1 : 2;
  if (holds_pairs(pass, tile, end)) {
    const Pitch pitch{2 * image.axes[0].in.stride};
    image.axes[0] = {image.axes[0].length / 2, pitch, pitch};
  }
  return image;
}

// It is even, but keeps the groups out of each other's sets of the cache.
int64_t image_pitch(const Pass& pass, const Tile& tile) {
  return round_up(std::max(line_image(pass, tile, End::load).reals(),
                           line_image(pass, tile, End::store).reals()),
                  2) |
         2;
}

int64_t spectrum_values(const Pass& pass, const Tile& tile) {
  const int64_t rows = volume(pass.axes) / pass.axes[0].length;
  return pass.has_spectra() ? line_points(tile) + (tile.paired ? rows : 0) : 0;
}

Pass in_image(const Pass& pass, const Tile& tile) {
  Pass inner = pass;
  inner.out_of_place = false;
  inner.batch = {{tile.lines / tile.lanes, {}, {}}};
  if (twiddle_of(pass) != nullptr) inner.store.operations.clear();
  for (const End end : {End::load, End::store}) {
    const auto side = end == End::load ? &PassAxis::in : &PassAxis::out;
    PassEnd& memory = end == End::load ? inner.load : inner.store;
    if (serves_whole(memory)) memory = {.storage = {}, .real = has_reals_in_tile(pass, end)};
    memory.storage = {pass.arithmetic};
    if (memory.pick() != nullptr) std::get<Pick>(memory.operations[0]).stride = 1;
    int64_t stride = 1;
    for (size_t i = 0; i < pass.axes.size(); ++i)
      inner.axes[i].*side = {std::exchange(stride, stride * extent_at(pass, end, i)), 1};
    inner.batch[0].*side = {image_pitch(pass, tile) / memory.scalars_per_element(),
                            spectrum_values(pass, tile)};
  }
  return inner;
}

}  // namespace stockade
