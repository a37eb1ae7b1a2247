#include "plan/tile/built_in_design.hpp"

#include <algorithm>
#include <limits>

#include "plan/factors.hpp"
#include "plan/kernel/access.hpp"

namespace stockade {
namespace {

// What the threads share out for one line, and the instructions and cycles that each takes. The
// figures are rough: the choice changes little if they are doubled.
struct Work {
  int64_t count;
  double instructions;
  double cycles;
};

std::vector<Work> work_of(const Pass& pass, const Tile& tile, const std::vector<Sweep>& sweeps) {
  constexpr double latency = 300;
  std::vector<Work> work;
  for (const Sweep& sweep : sweeps) {
    const int64_t values = sweep.items * sweep.size;
    const double wait = sweep.source.is_end() ? 3 * latency : latency;
    if (sweep.is_mirror()) {
      work.push_back({ceil_div(values, 4), 140, 280 + wait});
      continue;
    }
    for (const End end : {End::load, End::store}) {
      const Port& port = end == End::load ? sweep.source : sweep.sink;
      if (port.is_end() ? !reaches_memory(pass, tile, end, sweep) : port.count > 0)
        work.push_back({ceil_div(values, 3), 100, 200 + wait});
    }
    const double instructions = 30 + sweep.size * (sweep.is_turning_point() ? 45 : 25);
    if (sweep.has_leg()) work.push_back({sweep.items, instructions, 2 * instructions + wait});
  }
  return work;
}

// Powers of two for columns. Rows may also take what lies between, to fill their last warp.
std::vector<int> line_counts(const Pass& pass, int most) {
  const auto has_weight = [](const PassAxis& axis) {
    return axis.in.weight != 0 || axis.out.weight != 0;
  };
  const bool one_axis = std::ranges::any_of(pass.batch, has_weight);
  const bool columns = has_columns(pass);
  std::vector<int> counts{pass.lines_together()};
  int64_t inner = 1;
  for (const PassAxis& axis : pass.batch) {
    for (int64_t taken = 1; taken < axis.length;) {
      taken = std::min(axis.length, columns ? 2 * taken : taken + 1 + taken / 4);
      // An axis that is little longer than a few tiles is shared out evenly.
      const int64_t boxes = ceil_div(axis.length, taken);
      const int64_t even =
          round_up(boxes * taken > axis.length * 9 / 8 ? ceil_div(axis.length, boxes) : taken,
                   pass.lines_together());
      if (inner * even > most) return counts;
      counts.push_back(static_cast<int>(inner * even));
    }
    if (one_axis) break;
    inner *= axis.length;
  }
  return counts;
}

// The square of the time: the blocks' own, that of issuing instructions and that of memory overlap.
class SquaredCycles {
 public:
  SquaredCycles(const Pass& pass, const Tile& tile, int64_t bytes, const DeviceLimits& limits)
      : limits_(limits),
        lines_(tile.lines),
        blocks_(
            static_cast<double>(ceil_div(volume(box_axes(pass, tile)), limits.multiprocessors))) {
    // A third block must leave the first-level cache room for the tables.
    const int64_t fitting = limits.shared_bytes_per_multiprocessor / limits.shared_footprint(bytes);
    most_resident_ = std::clamp<int64_t>(std::max(fitting * 3 / 4, std::min<int64_t>(fitting, 2)),
                                         1, limits.blocks_per_multiprocessor);
    const int64_t runs = has_columns(pass) ? line_points(tile) : 0;
    memory_ = blocks_ * 2 * static_cast<double>(bytes + 12 * runs) / limits.memory_bytes_per_cycle;
  }

  [[nodiscard]] double with(const std::vector<Work>& work, int threads, int most_threads) const {
    double alone = 600;
    double issue = 0;
    for (const Work& sweep : work) {
      const int64_t count = sweep.count * lines_;
      alone += static_cast<double>(ceil_div(count, threads)) * sweep.cycles + 100;
      issue += static_cast<double>(round_up(count, limits_.warp_size)) * sweep.instructions +
               30 * threads;
    }
    const auto resident =
        static_cast<double>(std::min<int64_t>(most_resident_, most_threads / threads));
    alone *= std::max(1.0, blocks_ / resident);
    issue *= blocks_ / 128;
    return alone * alone + issue * issue + memory_ * memory_;
  }

 private:
  const DeviceLimits& limits_;
  int lines_;
  double blocks_;  // of one multiprocessor
  int64_t most_resident_;
  double memory_;
};

}  // namespace

Design built_in_design(const Pass& pass, Tile tile, const DeviceLimits& limits) {
  tile.lines = pass.lines_together();
  tile.overlap = 0;
  tile.in_registers = false;
  if (may_pick_in_tile(pass, tile, End::load)) tile.staged_load = false;
  if (may_pick_in_tile(pass, tile, End::store)) tile.staged_store = false;
  const LoweredPass lowered = lower(pass, tile);
  const std::vector<Sweep> sweeps = lowered.sweeps();
  const std::vector<Work> work = work_of(pass, tile, sweeps);
  const int most_threads =
      static_cast<int>(std::min<int64_t>({built_in_size(pass, tile, limits).threads,
                                          limits.threads_per_block, limits.threads_per_launch}));
  const int64_t value_bytes = complex_bytes(pass.arithmetic);
  const int64_t line_bytes = (line_points(tile) + lowered.operation_slots()) * value_bytes;
  const int64_t wanted =
      std::max((24 << 10) / line_bytes, has_columns(pass) ? 256 / value_bytes : 1);
  const int64_t most_lines = std::min(wanted, limits.shared_bytes_per_block / line_bytes);

  Design best{.tiles = {tile}, .built_in = true};
  double least = std::numeric_limits<double>::infinity();
  for (const int lines : line_counts(pass, static_cast<int>(most_lines))) {
    tile.lines = lines;
    const SquaredCycles cycles(pass, tile, lines * line_bytes, limits);
    for (int threads = limits.warp_size; threads <= most_threads;
         threads += limits.warp_size * (1 + threads / 256)) {
      const double squared = cycles.with(work, threads, most_threads);
      if (squared >= least) continue;
      least = squared;
      best.tiles[0].lines = lines;
      best.threads = threads;
    }
  }
  return best;
}

bool keeps_tile_in_memory(const Pass& pass, const Tile& tile, const DeviceLimits& limits) {
  const int64_t slots = line_points(tile) * tile.lines + lower(pass, tile).operation_slots();
  return slots * complex_bytes(pass.arithmetic) > limits.shared_bytes_per_block;
}

kernels::BuiltInSize built_in_size(const Pass& pass, const Tile& tile, const DeviceLimits& limits) {
  int radix = 1;
  for (const Sweep& sweep : lower(pass, tile).sweeps())
    radix = std::max(radix, sweep.is_mirror() || sweep.body == Body::direct ? 1 : sweep.size);
  const auto& sizes =
      pass.arithmetic == Precision::f64 ? kernels::double_built_ins : kernels::single_built_ins;
  if (pass.load.storage.callback || pass.store.storage.callback ||
      keeps_tile_in_memory(pass, tile, limits))
    return std::end(sizes)[-1];
  return *std::ranges::lower_bound(sizes, radix, {}, &kernels::BuiltInSize::radix);
}

bool reaches_memory(const Pass& pass, const Tile& tile, End end, const Sweep& sweep) {
  const PassEnd& memory = pass.at(end);
  const int operations = (end == End::load ? sweep.source : sweep.sink).count;
  const bool twiddles =
      !memory.operations.empty() && std::holds_alternative<Twiddle>(memory.operations[0]);
  return sweep.has_leg() && !sweep.is_mirror() && operations == (twiddles ? 1 : 0) &&
         pass.twins() == 0 && is_interleaved(pass, tile, end) && !memory.storage.callback &&
         memory.storage.precision == pass.arithmetic;
}

}  // namespace stockade
