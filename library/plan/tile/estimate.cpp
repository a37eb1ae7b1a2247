#include "plan/tile/estimate.hpp"

#include <algorithm>
#include <cmath>

#include "plan/factors.hpp"
#include "plan/tile/access.hpp"

namespace stockade {
namespace {

constexpr double wavefront_bytes = 128;
constexpr double sector_bytes = 32;
constexpr int64_t shared_bytes_reserved_per_block = 1024;

// Follows kernels::butterfly.
double butterfly_flops(int radix) {
  if (radix <= 2) return 4.0 * (radix - 1);
  int prime = 2;
  while (radix % prime != 0) ++prime;
  if (prime == radix) return (radix - 1.0) * (radix + 3);
  int a = prime;
  while (radix % (a * prime) == 0) a *= prime;
  const bool coprime = a < radix;
  if (!coprime) a = radix % 8 == 0 ? 4 : prime;
  const int b = radix / a;
  const double twiddles = coprime || radix == 4 ? 0 : 3.0 * (a - 1) * (b - 1);
  return b * butterfly_flops(a) + a * butterfly_flops(b) + twiddles;
}

double step_flops(const Step& step) {
  if (step.is_mirror()) return 12;
  const double flops = butterfly_flops(step.size);
  if (step.kind == StepKind::convolve) return 2 * flops + 4.0 * step.size;
  if (!step.has_twiddles()) return flops;
  return flops + 8.0 * (step.size - 1) - 4.0 * twiddle_rows(step.size);
}

double table_loads(const Step& step) {
  if (step.has_twiddles()) return twiddle_rows(step.size);
  if (step.kind == StepKind::convolve) return step.size;
  return step.is_mirror() ? 1 : 0;
}

double memory_speed(double bytes_moved, const DeviceLimits& limits) {
  const bool cached = bytes_moved < 0.6 * static_cast<double>(limits.cache_bytes);
  return limits.memory_bytes_per_cycle * (cached ? limits.model.cached_speedup : 1);
}

}  // namespace

Workload::Workload(std::span<const Pass> passes, std::span<const Tile> tiles, int blocks,
                   const DeviceLimits& limits)
    : limits_(limits),
      blocks_(blocks),
      value_bytes_(complex_bytes(passes[0].arithmetic)),
      grid_blocks_(blocks * cluster_count(passes[0], tiles[0])),
      callbacks_(passes.front().load.storage.callback || passes.back().store.storage.callback) {
  int64_t tile_slots = 0;
  int64_t factor_slots = 0;
  for (size_t i = 0; i < passes.size(); ++i) {
    const Tile& tile = tiles[i];
    add_pass(passes[i], tile, i == 0, i + 1 == passes.size());
    int64_t slots = line_points(tile) * tile.lines;
    // A scattered spectrum has one more bin than the tile has points.
    if (i > 0 && tile.half_length) slots += slots / tile.radices[0][0];
    tile_slots = std::max(tile_slots, slots);
    factor_slots += int64_t{twiddle_factors(passes[i], tile).pitch()} * tile.lines;
  }
  shared_bytes_ = ((sweeps_.size() > 1 ? tile_slots : 0) + factor_slots) * value_bytes_;
}

void Workload::add_pass(const Pass& pass, const Tile& tile, bool first, bool last) {
  const CostModel& model = limits_.model;
  const std::vector<Step> steps = steps_of(pass, tile);
  const int held = values_held(steps, pass.arithmetic);
  const double slowdown = pass.arithmetic == Precision::f64 ? limits_.double_slowdown : 1;
  const double value_wavefronts = static_cast<double>(value_bytes_) * 32 / wavefront_bytes;
  const auto banks = static_cast<int64_t>(wavefront_bytes) / value_bytes_;
  const bool columns = memory_order(pass, End::store)[0] == kernels::line_axis;

  for (const Step& step : steps) {
    const bool begins = &step == &steps.front();
    const bool ends = &step == &steps.back();
    Sweep sweep{step, tile.lines, held, begins && first, ends && !last, 0, 0};
    double flops = step_flops(step);
    double loads = table_loads(step);
    for (const End end : {End::load, End::store}) {
      if (!(end == End::load ? begins : ends)) continue;
      const PassEnd& side = end_of(pass, end);
      const bool twiddled = end == End::store && pass.twiddle_order != 0;
      const bool chirped = tile.bluestein || side.whole.chirped;
      flops += step.size * ((twiddled ? 8 : 0) + (chirped ? 2 : 0));
      loads += step.size * ((twiddled ? 1.2 : 0) + (chirped ? 0.5 : 0));
      if (twiddled || chirped || side.whole.real_factor != 0) fused_registers_ = 8;
      if (end == End::load ? first : last) add_traffic(pass, tile, end, sweep);
    }
    const int shared_ends = 2 - (sweep.loads ? 1 : 0) - (ends && last ? 1 : 0);
    const bool fills_banks = step.items % banks == 0 || (columns && tile.lines % banks == 0);
    const double conflicts = fills_banks ? 1 : 1 + model.odd_conflicts;
    sweep.wavefronts += (shared_ends * step.size * conflicts + loads) * value_wavefronts;
    const double others = sweep.instructions + 2.0 * step.size + loads +
                          (step.has_leg() ? model.item_instructions : 0) +
                          (step.has_leg() ? 0 : model.mirror_instructions * step.size / 2);
    sweep.instructions = std::max(flops * slowdown, flops + others);
    if (sweep.exchange) {
      exchanged_bytes_ += static_cast<double>(step.items * step.size * tile.lines * value_bytes_);
    }
    sweeps_.push_back(sweep);
  }
}

void Workload::add_traffic(const Pass& pass, const Tile& tile, End end, Sweep& sweep) {
  const CostModel& model = limits_.model;
  const Access access = access_of(pass, tile, end, sweep.step);
  const Run& run = access.in_tile;
  const Run& lanes = access.in_sweep;

  double run_price = run.bytes + (end == End::load ? model.load_run_bytes : model.store_run_bytes);
  if (!run.whole_sectors) {
    run_price += end == End::load ? model.load_run_bytes : model.partial_store_bytes;
  }
  memory_bytes_ += access.bytes / run.bytes * std::max(run_price, sector_bytes);
  if (end == End::store && !lanes.whole_sectors) {
    memory_bytes_ += access.bytes / lanes.bytes * model.partial_sweep_bytes;
  }
  useful_bytes_ += access.bytes;

  const double warp_bytes = 32 * access.bytes / static_cast<double>(sweep.step.items * tile.lines);
  const double runs = warp_bytes / std::min(lanes.bytes, 32 * access.lane_bytes);
  sweep.wavefronts += warp_bytes / wavefront_bytes + runs * model.run_wavefronts;
  const auto divisions = static_cast<double>(std::max<size_t>(pass.batch.size(), 1) - 1);
  const bool strided = pitch_of(pass.axes[0], end).stride != 1 || pass.axes.size() > 1;
  sweep.instructions +=
      divisions * model.division_instructions + sweep.step.size * (strided ? 4 : 2);
}

std::vector<int> Workload::thread_counts() const {
  std::vector<int> counts;
  for (const Sweep& sweep : sweeps_) {
    if (!sweep.step.has_leg() && sweeps_.size() > 1) continue;
    const int64_t items = sweep.step.items * sweep.lines;
    const int most = callbacks_ ? 256 : limits_.threads_per_block;
    const int64_t fewest_turns = ceil_div(items, most);
    for (const int64_t turns :
         {fewest_turns, fewest_turns + 1, 2 * fewest_turns, 4 * fewest_turns}) {
      counts.push_back(static_cast<int>(round_up(ceil_div(items, turns), limits_.warp_size)));
    }
  }
  std::ranges::sort(counts);
  counts.erase(std::ranges::unique(counts).begin(), counts.end());
  return counts;
}

int Workload::resident_blocks(int threads, int values) const {
  // Measured against NVRTC: with this many registers, kernels do not spill.
  const int64_t words = value_bytes_ / 4;
  int64_t registers = round_up(values * words * 5 / 4 + 18 + 2 * words + fused_registers_, 8);
  if (registers > limits_.registers_per_thread + 1) return 0;
  // A callback may use every register that a thread can have.
  if (callbacks_) registers = 256;
  // A multiprocessor deals warps and registers out in quarters.
  const int64_t warps = threads / limits_.warp_size;
  const int64_t by_registers =
      limits_.registers_per_multiprocessor / 4 / (registers * 32) * 4 / (threads / 32);
  if (shared_bytes_ > limits_.shared_bytes_per_block) return 0;
  const int64_t padded = shared_bytes_ + shared_bytes_ / 32 + shared_bytes_reserved_per_block;
  return static_cast<int>(std::min<int64_t>(
      {by_registers, std::max<int64_t>(1, limits_.shared_bytes_per_multiprocessor / padded),
       limits_.threads_per_multiprocessor / limits_.warp_size / warps,
       limits_.blocks_per_multiprocessor}));
}

std::optional<Workload::Estimate> Workload::estimate(int threads) const {
  const CostModel& model = limits_.model;
  int values = 0;
  double issue = 0;
  double wavefronts = 0;
  double code = 0;
  double alone = useful_bytes_ / model.burst_bytes + exchanged_bytes_ / model.exchange_bytes;
  for (const Sweep& sweep : sweeps_) {
    const Deal dealt = deal(sweep.step, sweep.lines, threads, sweep.held, sweep.exchange);
    values = std::max(values, dealt.width * std::max(sweep.step.size, sweep.exchange ? 1 : 2));
    const int64_t items = round_up(sweep.step.items * sweep.lines, limits_.warp_size);
    const double warps = static_cast<double>(items) / 32;
    const double step_issue = warps * sweep.instructions * model.instruction;
    const double step_wavefronts = warps * sweep.wavefronts * model.wavefront;
    issue += step_issue;
    wavefronts += step_wavefronts;
    code += dealt.width * sweep.instructions;
    const double serial = dealt.rounds * dealt.width * sweep.instructions * model.lone_instruction;
    alone += std::hypot(step_issue, step_wavefronts, serial) +
             dealt.rounds * (sweep.loads ? model.load_latency : model.step_latency) +
             (sweep.exchange ? model.exchange_latency : 0);
  }
  const int resident = resident_blocks(threads, values);
  if (resident == 0) return std::nullopt;

  const auto grid = static_cast<double>(grid_blocks_);
  const double multiprocessors = limits_.multiprocessors;
  const double turns = std::ceil(grid / multiprocessors);
  const double memory =
      grid / multiprocessors * memory_bytes_ / memory_speed(grid * useful_bytes_, limits_);
  const double busy = turns * (1 + (blocks_ - 1) * model.cluster_idleness);
  const double fetching = 1 + std::pow(code / model.code_instructions, 2);
  double sum = 0;
  for (const double bound : {memory, busy * (issue * fetching + model.block_start),
                             busy * (wavefronts + exchanged_bytes_ / model.exchange_bytes),
                             std::max(busy / resident, 1.0) * alone}) {
    sum += std::pow(bound, model.overlap);
  }
  return Estimate{model.launch + std::pow(sum, 1 / model.overlap), resident};
}

double copy_cycles(int64_t bytes, const DeviceLimits& limits) {
  const double moved = 2 * static_cast<double>(bytes);
  return limits.model.launch + moved / limits.multiprocessors / memory_speed(moved, limits);
}

}  // namespace stockade
