#include "plan/kernel/access.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "plan/factors.hpp"

namespace stockade {
namespace {

using kernels::line_axis;

int64_t spacing_along(const Pass& pass, End end, int axis) {
  return (axis == line_axis ? pass.batch[pass.group() > 1 ? 1 : 0] : pass.axes[axis]).spacing(end);
}

bool keeps_alignment(const PassEnd& end) {
  bool keeps = true;
  for_each(end.operations, [&](const auto& operation) { keeps &= operation.keeps_alignment(); });
  return keeps;
}

// How many of the tile's lines follow each other at the stride of the first batch axis.
int64_t lines_in_a_row(const Pass& pass, const Tile& tile, End end) {
  if (pass.group() > 1) return pass.group() - tile.overlap;
  int64_t lines = 1;
  for (const PassAxis& axis : pass.batch) {
    if (axis.spacing(end) != lines * spacing_along(pass, end, line_axis)) break;
    lines *= axis.length;
  }
  return std::min<int64_t>(lines, tile.lines - tile.overlap);
}

double alignment_of_runs(const Pass& pass, const Tile& tile, End end, int64_t elements,
                         int64_t element_bytes, CacheUnits units) {
  if (end == End::store && tile.overlap > 0) return units.sector_bytes;
  if (!keeps_alignment(pass.at(end))) return static_cast<double>(element_bytes);
  int64_t alignment = std::gcd(elements * element_bytes, int64_t{units.line_bytes});
  for (const auto* axes : {&pass.axes, &pass.batch}) {
    for (const PassAxis& axis : *axes) {
      const int64_t stride = axis.spacing(end);
      if (stride >= elements) alignment = std::gcd(alignment, stride * element_bytes);
    }
  }
  alignment = std::gcd(alignment, pass.chunks().at(end).stride * element_bytes);
  return static_cast<double>(alignment);
}

// `leg`, if given, is a digit that threads do not sweep, which cuts its axis short.
Run longest_run(const Pass& pass, const Tile& tile, End end, const std::vector<int>& order,
                int64_t element_bytes, const Sweep* leg, CacheUnits units) {
  int64_t elements = 1;
  for (const int axis : order) {
    int64_t extent =
        axis == line_axis ? lines_in_a_row(pass, tile, end) : length_at(pass, end, axis);
    if (extent == 1) continue;
    // The two spare reals of a padded row are no break in the traffic.
    const int64_t gap = spacing_along(pass, end, axis) - elements;
    if (gap < 0 || gap > (elements > 2 ? 2 : 0)) break;
    const bool cut = leg != nullptr && leg->axis == axis && leg->has_leg();
    if (cut) {
      const int pair = axis == 0 && holds_pairs(pass, tile, end) ? 2 : 1;
      extent = std::min(
          extent, int64_t{product(tile.radices[axis]) / tile.radices[axis][leg->digit]} * pair);
    }
    elements = (elements + gap) * extent;
    if (cut) break;
  }
  return {static_cast<double>(elements * element_bytes),
          alignment_of_runs(pass, tile, end, elements, element_bytes, units)};
}

}  // namespace

std::vector<int> memory_order(const Pass& pass, End end) {
  std::vector<int> order;
  order.reserve(pass.axes.size() + 1);
  for (int axis = 0; axis < std::ssize(pass.axes); ++axis) order.push_back(axis);
  if (!pass.batch.empty()) order.push_back(line_axis);
  std::ranges::sort(order, {},
                    [&](int axis) { return std::pair(spacing_along(pass, end, axis), axis); });
  if (pass.batch.empty()) order.push_back(line_axis);
  return order;
}

bool lines_come_first(const Pass& pass, End end) {
  return pass.axes[0].length == 1 || memory_order(pass, end)[0] == line_axis;
}

bool has_columns(const Pass& pass) {
  const auto at = [&](End end) {
    return std::ranges::all_of(pass.axes, [&](const PassAxis& axis) {
      return spacing_along(pass, end, line_axis) < axis.spacing(end);
    });
  };
  return !pass.batch.empty() && (at(End::load) || at(End::store));
}

bool arrives_in_rows(const Pass& pass) {
  return pass.load.residence == Residence::cluster && !has_columns(pass);
}

bool holds_pairs(const Pass& pass, const Tile& tile, End end) {
  return tile.paired && pass.at(end).real;
}

bool may_pick_in_tile(const Pass& pass, const Tile& tile, End end) {
  const Pick* pick = pass.at(end).pick();
  return pick != nullptr && pick->interleaves() && !pick->whole && tile.paired &&
         tile.uses<Stockham>();
}

bool picks_in_memory(const Pass& pass, const Tile& tile, End end) {
  const bool staged = end == End::load ? tile.staged_load : tile.staged_store;
  return pass.at(end).pick() != nullptr && !(staged && may_pick_in_tile(pass, tile, end));
}

bool takes_single_reals(const Pass& pass, const Tile& tile, End end) {
  const PassEnd& side = pass.at(end);
  return (side.real && (!tile.paired || side.cut() != nullptr)) || side.is_measured() ||
         picks_in_memory(pass, tile, end);
}

bool is_interleaved(const Pass& pass, const Tile& tile, End end) {
  const PassEnd& side = pass.at(end);
  if (takes_single_reals(pass, tile, end)) return false;
  if (!side.real) return !side.storage.planar;
  const auto even = [&](const PassAxis& axis) { return axis.at(end).stride % 2 == 0; };
  return tile.paired && pass.axes[0].at(end).stride == 1 &&
         std::all_of(pass.axes.begin() + 1, pass.axes.end(), even) &&
         std::ranges::all_of(pass.batch, even) && even(pass.chunks());
}

bool may_overlap(std::span<const Pass> passes) {
  const Pass& last = passes.back();
  const Storage& output = last.store.storage;
  // A callback would see an element twice, and a pipeline takes turns with its memory.
  const bool repeatable =
      last.out_of_place && !passes[0].load.storage.callback && last.pipeline() == nullptr;
  const bool plain = !output.callback && !output.planar && !last.store.holds_reals() &&
                     last.store.cut() == nullptr && keeps_alignment(last.store);
  return repeatable && plain && !last.batch.empty() &&
         last.batch[last.group() > 1 ? 1 : 0].out.stride == 1;
}

int aligning_overlap(std::span<const Pass> passes, const Tile& last_tile, CacheUnits units) {
  if (!may_overlap(passes)) return 0;
  const Pass& last = passes.back();
  const int64_t value_bytes = complex_bytes(last.store.storage.precision);
  const auto in_sector = static_cast<int>(units.sector_bytes / value_bytes);
  const int columns = columns_of(last, last_tile);
  if (columns < 2 * in_sector) return 0;
  const Run run = longest_run(last, last_tile, End::store, memory_order(last, End::store),
                              value_bytes, nullptr, units);
  const bool cuts_rows = run.bytes == static_cast<double>(columns * value_bytes);
  return cuts_rows && run.alignment < units.sector_bytes ? in_sector - 1 : 0;
}

Access access_of(const Pass& pass, const Tile& tile, End end, const Sweep& sweep,
                 CacheUnits units) {
  const PassEnd& side = pass.at(end);
  const int64_t scalar = scalar_bytes(side.storage.precision);
  const int64_t element_bytes = side.element_bytes();
  auto bytes = static_cast<double>(tile.lines * (side.real ? scalar : 2 * scalar));
  for (size_t axis = 0; axis < pass.axes.size(); ++axis) {
    bytes *= static_cast<double>(length_at(pass, end, axis));
  }
  // What two tiles load comes from memory once.
  bytes *= 1 - static_cast<double>(tile.overlap) / columns_of(pass, tile);
  for_each(side.operations, [&](const auto& operation) { bytes *= operation.share_in_memory(); });

  std::vector<int> order = memory_order(pass, end);
  if (pass.batch.empty()) order.pop_back();
  Access access{bytes, static_cast<double>(is_interleaved(pass, tile, end) ? 2 * scalar : scalar),
                longest_run(pass, tile, end, order, element_bytes, nullptr, units),
                longest_run(pass, tile, end, order, element_bytes, &sweep, units), units};
  // Along a row, such a pick takes no two neighbours in one instruction. The first-level cache
  // serves loads well enough that only a copy with the cheap indices of a power of two beats it.
  const bool scattered =
      order[0] == 0 && picks_in_memory(pass, tile, end) && may_pick_in_tile(pass, tile, end);
  if (scattered && (end == End::store || std::has_single_bit<uint64_t>(pass.axes[0].length)))
    access.in_sweep = {access.lane_bytes, access.lane_bytes};
  return access;
}

}  // namespace stockade
