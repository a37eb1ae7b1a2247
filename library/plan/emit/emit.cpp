#include "plan/emit/emit.hpp"

#include <algorithm>

#include "plan/kernel/access.hpp"

namespace stockade {
namespace {

// A tile with a cycle has one axis, so the cycle can use the second coordinate.
int coordinate_of(int axis) { return in_cycle(axis) ? 1 : axis; }

}  // namespace

EmittedKernel emit(const Kernel& kernel, const DeviceLimits& limits, Alignment alignment) {
  if (kernel.design.tiles[0].lanes > 1) return emit_in_lanes(kernel, limits);
  return kernel.design.built_in ? emit_built_in(kernel, limits)
                                : emit_specialized(kernel, limits, alignment);
}

std::string real_type(Precision precision, bool with_lanes) {
  if (with_lanes) return precision == Precision::f64 ? "Doubles" : "Floats";
  return spelled(format_of(precision).type);
}

void add_tables(const Pass& pass, const Tile& tile, const LoweredPass& lowered,
                const SharedLayout& layout, Tables& tables) {
  for (const End end : {End::load, End::store}) {
    for_each(lowered.at(end), [&](const auto& operation) { operation.add_tables(tables); });
  }
  std::visit([&](const auto& method) { method.add_tables(pass, tile, tables); }, tile.method);
  if (!tables.cycle.empty()) tables.permutation = cycle_slots(tile, layout);
}

int twiddle_offset(const Pass& pass, const Sweep& sweep, Tables& tables) {
  const std::vector<Powers> rows =
      sweep.is_mirror()
          ? std::vector<Powers>{{pass.axes[0].length, 1, sweep.size / 2 * mirror_span(pass, sweep)}}
          : rows_of(sweep.twiddles(), sweep.span);
  std::vector<Powers>& table = tables.twiddles;
  const auto index = std::ranges::search(table, rows).begin() - table.begin();
  if (index == std::ssize(table)) table.insert(table.end(), rows.begin(), rows.end());
  return static_cast<int>(entry_count(std::span(table).first(index)));
}

int mirror_span(const Pass& pass, const Sweep& sweep) {
  return static_cast<int>(sweep.items * pass.axes[0].length / volume(pass.axes));
}

ItemDigit leg_of(const Sweep& sweep, const SharedLayout& layout) {
  if (!sweep.has_leg()) return {1, 0, 0, 1};
  const TileDigit& digit = layout.digit(sweep.axis, sweep.digit);
  return {sweep.size, digit.slot_stride, coordinate_of(digit.axis), digit.weight(sweep.order)};
}

std::vector<ItemDigit> stage_digits(const Sweep& sweep, const SharedLayout& layout,
                                    const std::vector<size_t>& nest) {
  const bool all_count = sweep.source.is_end() || sweep.sink.is_end() || sweep.is_turning_point() ||
                         sweep.is_permuted() || sweep.places_results();
  std::vector<ItemDigit> digits;
  for (const size_t i : nest) {
    const TileDigit& digit = layout.digits[i];
    if (digit.extent == 1) continue;
    // Twiddles depend on the digits of the axis that are not yet transformed, and on no other.
    const bool counts = all_count || digit.axis == kernels::line_axis ||
                        (digit.axis == sweep.axis && digit.number > sweep.digit);
    const bool cut = sweep.kept != 0 && digit.axis == sweep.axis && digit.number == sweep.digit;
    digits.push_back({cut ? sweep.kept : digit.extent, digit.slot_stride,
                      counts ? coordinate_of(digit.axis) : kernels::no_axis,
                      digit.weight(sweep.order)});
  }
  return digits;
}

std::vector<ItemDigit> mirror_digits(const Pass& pass, const Sweep& sweep,
                                     const SharedLayout& layout, int span) {
  std::vector<ItemDigit> digits;
  for (const int axis : memory_order(pass, pass.halved().value_or(End::store))) {
    if (axis == kernels::line_axis) {
      digits.push_back({sweep.lines, layout.digits.back().slot_stride, axis, 1});
    } else {
      digits.push_back({axis == 0 ? span : static_cast<int>(pass.axes[axis].length), 0, axis, 1});
    }
  }
  return digits;
}

}  // namespace stockade
