// A core does one thing after another, so the parts add up. The figures are in cycles, from timings
// on a Zen 2 with AVX2. A value is one of a single line, or a vector of those.
#include "plan/cost/cpu.hpp"

#include <algorithm>
#include <cmath>

#include "plan/kernel/access.hpp"
#include "plan/kernel/image.hpp"
#include "plan/kernel/steps.hpp"

namespace stockade {
namespace {

// What a sweep pays for each value, when its data has this size.
double miss_cycles(double bytes, double value_bytes, const DeviceLimits& limits) {
  const auto missed = [&](int64_t cache) {
    return std::clamp(2 * bytes / static_cast<double>(cache) - 1, 0.0, 2.0) / 2;
  };
  return value_bytes / 64 *
         (1.5 * missed(limits.first_cache_bytes) + 5.5 * missed(limits.second_cache_bytes));
}

double sweep_cycles(const Sweep& sweep, double miss, const DeviceLimits& limits) {
  const int in_registers = limits.vector_bytes > 32 ? 14 : 7;
  const int spilled = sweep.is_mirror() ? 0 : std::max(0, sweep.size - in_registers);
  const double arithmetic = sweep.flops() / limits.operations_per_cycle;
  const double accesses = sweep.size * (1 + miss) + spilled + sweep.table_loads() / 2;
  return static_cast<double>(sweep.items) * (arithmetic + accesses + 3);
}

// A single line puts the items of its plain stages in lanes, and pays for gathering them.
double share_of_one_line(const Pass& pass, const Sweep& sweep, const DeviceLimits& limits) {
  if (!sweep.is_plain_stage() || sweep.source.count + sweep.sink.count > 0) return 1;
  const int64_t lanes = limits.vector_bytes / scalar_bytes(pass.arithmetic);
  return std::min(1.0, 0.15 + 1.5 / static_cast<double>(std::min(lanes, sweep.items)));
}

// For one group.
double move_cycles(const Pass& pass, const Tile& tile, End end, double miss) {
  const LineImage image = line_image(pass, tile, end);
  const double values = static_cast<double>(image.reals()) / 2;
  if (moves_by_value(pass, end)) return static_cast<double>(volume(image.axes)) * 8 * tile.lanes;
  const int64_t scalars = pass.at(end).scalars_per_element();
  if (image.axes[0].in.stride == scalars && image.axes[0].length * scalars >= tile.lanes)
    return values * (4 + miss);
  const bool columns = !pass.batch.empty() && pass.batch[0].at(end).stride == 1;
  // A group that runs past the end of a row takes its lanes singly.
  const int64_t width = columns ? pass.batch[0].length : 1;
  const double singly =
      width % tile.lanes == 0 ? 0 : std::min(1.0, tile.lanes / static_cast<double>(width));
  return values * (3 + miss + singly * 2 * tile.lanes);
}

// For the whole pass. Each run of columns starts with a wait.
double memory_cycles(const Pass& pass, const Tile& tile, End end, const DeviceLimits& limits) {
  const LineImage image = line_image(pass, tile, end);
  const auto lines = static_cast<double>(volume(pass.batch));
  const double bytes =
      lines * static_cast<double>(image.reals() * scalar_bytes(pass.at(end).storage.precision));
  const double distance = bytes > static_cast<double>(limits.cache_bytes) / 2          ? 1
                          : bytes > static_cast<double>(limits.second_cache_bytes) / 2 ? 0.3
                                                                                       : 0.03;
  const bool columns =
      lines_come_first(pass, end) && !pass.batch.empty() && pass.axes[0].spacing(end) > tile.lines;
  const double runs = columns ? static_cast<double>(volume(image.axes)) * lines / tile.lines : 0;
  return distance * (bytes / limits.memory_bytes_per_cycle + 40 * runs);
}

}  // namespace

double cpu_cycles(const Pass& pass, const Tile& tile, const DeviceLimits& limits) {
  const auto value_bytes = static_cast<double>(complex_bytes(pass.arithmetic) * tile.lanes);
  const double tile_bytes = static_cast<double>(line_slots(tile)) * value_bytes;
  const double image_bytes =
      static_cast<double>(image_pitch(pass, tile)) * value_bytes / 2 * tile.lines / tile.lanes;
  const double miss_at_ends = miss_cycles(tile_bytes + image_bytes, value_bytes, limits);

  double group = 20;
  for (const Sweep& sweep : lower(pass, tile).sweeps()) {
    const bool at_end = sweep.source.is_end() || sweep.sink.is_end();
    const double miss = at_end ? miss_at_ends : miss_cycles(tile_bytes, value_bytes, limits);
    group += sweep_cycles(sweep, miss, limits) *
             (tile.lanes == 1 ? share_of_one_line(pass, sweep, limits) : 1);
  }
  if (twiddle_of(pass) != nullptr) {
    const auto positions = static_cast<double>(length_at(pass, End::store, 0));
    group += positions * (5 + miss_at_ends) + std::sqrt(positions) * 10 * tile.lanes;
  }
  double cycles = limits.model.launch;
  for (const End end : {End::load, End::store}) {
    if (tile.lanes > 1) group += move_cycles(pass, tile, end, miss_at_ends);
    cycles += memory_cycles(pass, tile, end, limits);
  }
  const double block = tile.lanes > 1 ? 150 : 0;
  return cycles + group * static_cast<double>(ceil_div(volume(pass.batch), tile.lanes)) +
         block * static_cast<double>(cluster_count(pass, tile));
}

}  // namespace stockade
