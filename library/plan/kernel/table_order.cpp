#include "plan/kernel/table_order.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace stockade {

void reuse_table(Pass& pass, const DeviceLimits& limits) {
  if (!is_part_of_convolution(pass)) return;
  const auto indexes = [](const PassAxis& axis) {
    return axis.in.weight != 0 || axis.out.weight != 0;
  };
  const auto sharing = std::ranges::find_if_not(pass.batch, indexes);
  if (sharing == pass.batch.end()) return;

  // Lines that fill a thirty-second of the cache leave it room for their data.
  const int64_t line_bytes = volume(pass.axes) * complex_bytes(pass.arithmetic);
  int64_t room = std::max<int64_t>(32, limits.cache_bytes / 32 / line_bytes);
  if (volume(std::span(pass.batch.begin(), sharing)) < 2 * room) return;
  auto cut = pass.batch.begin();
  for (; cut->length <= room; ++cut) room /= cut->length;
  // A slice keeps as much alignment as the axis has, up to that of a wide tile.
  const int64_t step = std::gcd(cut->length, std::min<int64_t>(32, std::bit_floor<uint64_t>(room)));
  int64_t width = room / step * step;
  while (cut->length % width != 0) width -= step;
  if (4 * width < room) return;

  PassAxis slices{cut->length / width, cut->in, cut->out};
  for (Pitch* pitch : {&slices.in, &slices.out})
    *pitch = {pitch->stride * width, pitch->weight * width};
  cut->length = width;
  std::vector<PassAxis> batch(pass.batch.begin(), cut + (width > 1 ? 1 : 0));
  batch.insert(batch.end(), sharing, pass.batch.end());
  batch.push_back(slices);
  batch.insert(batch.end(), cut + 1, sharing);
  pass.batch = std::move(batch);
}

}  // namespace stockade
