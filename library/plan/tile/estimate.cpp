#include "plan/tile/estimate.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>

#include "kernels/butterfly_shape.hpp"
#include "plan/factors.hpp"
#include "plan/tile/pipeline.hpp"

namespace stockade {
namespace {

constexpr int64_t kib = 1024;

// The sizes that shared memory can have where it shares its array with the first-level cache.
constexpr std::array<int64_t, 5> partitions{64 * kib, 100 * kib, 132 * kib, 164 * kib, 196 * kib};

Deal dealt(const Sweep& sweep, int threads) {
  return deal(sweep.step, sweep.lines, threads, sweep.held, sweep.exchange);
}

// Fitted to what NVRTC uses. It is no guarantee: a few designs spill a little with this many.
int64_t registers_needed(const Workload& workload, int threads) {
  const int64_t words = workload.value_bytes / 4;
  int64_t most = 0;
  for (const Sweep& sweep : workload.sweeps) {
    const int width = dealt(sweep, threads).width;
    const int64_t indices = sweep.step.has_leg() && !sweep.exchange ? 0 : 2 * width;
    // Direct sums and convolutions keep more than their values alive.
    const auto prime = static_cast<int>(largest_prime_factor(sweep.step.size));
    const bool greedy =
        sweep.step.is_turning_point() || (prime > 16 && !kernels::prefers_rader(prime));
    const int64_t held = width * sweep.step.size * words;
    most = std::max(most,
                    held + std::min<int64_t>(held / (greedy ? 2 : 4), greedy ? 44 : 32) + indices);
  }
  return round_up(most + 12 + 5 * words + (workload.fused ? 8 : 0), 8);
}

// How many blocks the registers and thread slots of a multiprocessor hold.
int64_t blocks_by_threads(const Workload& workload, int threads, const DeviceLimits& limits) {
  int64_t registers = registers_needed(workload, threads);
  if (registers > limits.registers_per_thread + 1) return 0;
  // A callback may use every register that a thread can have.
  if (workload.callbacks) registers = 256;
  // Warps and registers are dealt out in quarters.
  const int64_t warps = limits.registers_per_multiprocessor / 4 / (registers * 32) * 4;
  return std::min<int64_t>({warps * 32 / threads, limits.threads_per_multiprocessor / threads,
                            limits.blocks_per_multiprocessor});
}

bool fits_cache(double bytes_moved, const DeviceLimits& limits) {
  return bytes_moved < 0.6 * static_cast<double>(limits.cache_bytes);
}

double memory_cycles(double bytes, bool cached, const DeviceLimits& limits) {
  return bytes / limits.multiprocessors / limits.memory_bytes_per_cycle /
         (cached ? limits.model.cached_speedup : limits.model.memory_efficiency);
}

// The least time that each unit needs, and that the blocks' latency allows.
struct Bounds {
  double issue = 0;
  double wavefronts = 0;
  double queueing = 0;
  double latency = 0;
  double cache = 0;  // the last level
};

// What one block asks of each unit, and how long it would take alone.
struct Demand {
  double issue = 0;
  double wavefronts = 0;
  double queueing = 0;
  double alone = 0;
  double code = 0;  // instructions
};

double first_cache_bytes(const Design& design, const DeviceLimits& limits) {
  return static_cast<double>(
      limits.unified_bytes > 0 ? limits.unified_bytes - design.shared_partition : 64 * kib);
}

double crowding(const Design& design, const DeviceLimits& limits) {
  return 128 * kib / first_cache_bytes(design, limits);
}

// Twiddles wait behind the loads of other blocks: together if the step is eager, else in turn.
double twiddle_wait(const Sweep& sweep, int64_t value_bytes, const Design& design,
                    const DeviceLimits& limits) {
  if (!sweep.loads || !sweep.step.has_twiddles()) return 0;
  const auto [width, rounds] = dealt(sweep, design.threads);
  const bool eager =
      is_eager(sweep.step, true, width, value_bytes, registers_allowed(design, limits));
  return rounds * width * twiddle_rows(sweep.step.size) *
         (eager ? limits.model.eager_twiddle_latency * crowding(design, limits)
                : limits.model.twiddle_latency);
}

void add_sweep(const Sweep& sweep, int threads, double load_latency, const DeviceLimits& limits,
               Demand& demand) {
  const CostModel& model = limits.model;
  const auto [width, rounds] = dealt(sweep, threads);
  const auto warps =
      static_cast<double>(round_up(sweep.step.items * sweep.lines, limits.warp_size)) / 32;
  const double issuing = warps * sweep.instructions * model.instruction;
  const double serving = warps * sweep.wavefronts * model.wavefront;
  const double serial = rounds * width * sweep.instructions * model.lone_instruction;
  // Warps wait at the barrier for those with one more turn.
  const double dealt_warps = rounds * width * threads / 32.0;
  demand.issue += issuing * (1 + model.idle_turn * (dealt_warps / warps - 1));
  demand.wavefronts += serving;
  demand.code += width * sweep.instructions;
  demand.alone += std::sqrt(issuing * issuing + serving * serving + serial * serial) +
                  (sweep.loads ? (rounds + (rounds - 1) * model.reload) * load_latency
                               : rounds * model.step_latency) +
                  (sweep.exchange ? model.exchange_latency : 0);
}

Demand demand_of(const Workload& workload, const Design& design, bool cached,
                 const DeviceLimits& limits) {
  const CostModel& model = limits.model;
  const double latency = workload.loads_relayed ? model.relayed_latency
                         : cached               ? model.cached_latency
                                                : model.load_latency;
  const double crowded = crowding(design, limits);
  Demand demand;
  demand.queueing = workload.loaded_lines * 128 / (128 * kib) * model.line_residence * crowded *
                    crowded * latency / model.load_latency;
  demand.wavefronts = workload.exchanged_bytes * model.exchange_byte;
  demand.alone = design.threads * model.thread_start + demand.queueing + demand.wavefronts +
                 workload.twiddled_passes * model.factor_latency;
  for (const Sweep& sweep : workload.sweeps) {
    add_sweep(sweep, design.threads, latency, limits, demand);
    demand.alone += twiddle_wait(sweep, workload.value_bytes, design, limits);
  }
  if (workload.chunks > 1) {
    demand.issue += design.threads / 32.0 * model.ticket_instructions * model.instruction;
    demand.alone += model.ticket_latency;
  }
  return demand;
}

double last_cache_cycles(const Workload& workload, const Design& design,
                         const DeviceLimits& limits) {
  const CostModel& model = limits.model;
  const double missed_table_bytes = workload.table_bytes * workload.table_bytes /
                                    (workload.table_bytes + first_cache_bytes(design, limits));
  return workload.cache_requests * model.cache_request +
         workload.twiddle_factors * model.cache_lookup +
         missed_table_bytes * model.cache_table_byte;
}

void add_bounds(const Workload& workload, const Design& design, bool cached,
                const DeviceLimits& limits, Bounds& bounds) {
  const CostModel& model = limits.model;
  const Demand demand = demand_of(workload, design, cached, limits);
  const double fetching = 1 + std::pow(demand.code / model.code_instructions, model.code_exponent);
  const double idle =
      (design.blocks - 1) * model.cluster_idleness +
      (std::has_single_bit(static_cast<unsigned>(design.blocks)) ? 0 : model.odd_cluster);
  const double turns =
      static_cast<double>(ceil_div(workload.grid_blocks, limits.multiprocessors)) * (1 + idle);
  // The busiest of the four schedulers sets the pace.
  const int64_t warps = int64_t{design.threads} / limits.warp_size * design.resident_blocks;
  const double imbalance =
      (static_cast<double>(round_up(warps, 4)) + model.stalled_warps) / static_cast<double>(warps);
  bounds.issue += turns * demand.issue * imbalance * fetching;
  bounds.wavefronts += turns * demand.wavefronts * (1 + model.lockstep / design.resident_blocks);
  bounds.queueing += turns * demand.queueing;
  bounds.cache += turns * last_cache_cycles(workload, design, limits);
  bounds.latency += std::max(turns / design.resident_blocks, 1.0) * demand.alone * fetching;
}

// A turn that ends within a line leaves sectors half written until the next.
double cut_bytes(const Workload& workload, int threads) {
  const Sweep& stores = workload.sweeps.back();
  if (threads % stores.step.items == 0) return 0;
  const int64_t turns = ceil_div(stores.step.items * stores.lines, threads);
  return static_cast<double>(turns - 1) * workload.cut_bytes;
}

int64_t grid_blocks(std::span<const Workload> workloads) {
  int64_t blocks = 0;
  for (const Workload& workload : workloads) blocks += workload.grid_blocks;
  return blocks;
}

double chunks_in_flight(std::span<const Workload> workloads, const Design& design,
                        const DeviceLimits& limits) {
  return static_cast<double>(workloads[0].chunks * design.resident_blocks *
                             limits.multiprocessors) /
         static_cast<double>(grid_blocks(workloads));
}

double cycles_of(std::span<const Pass> passes, std::span<const Workload> workloads,
                 const Design& design, const DeviceLimits& limits) {
  const CostModel& model = limits.model;
  const bool cached =
      fits_cache(static_cast<double>(workloads[0].grid_blocks) * workloads[0].moved_bytes, limits);
  double start = model.submission + model.launch;
  double relay_price = model.relayed_byte;
  double waiting = 0;
  if (workloads.size() > 1) {
    const int64_t apart = ((std::ssize(passes) - 1) * design.lag + 1) * relayed_bytes(passes[0]);
    const double fill = 3 * static_cast<double>(apart) / static_cast<double>(limits.cache_bytes);
    const double haste = chunks_in_flight(workloads, design, limits) / design.lag;
    start += model.clearing;
    relay_price += model.spilled_byte * fill * fill;
    waiting = model.waiting * haste * haste;
  }

  Bounds bounds;
  double bytes = 0;
  for (const Workload& workload : workloads) {
    add_bounds(workload, design, cached, limits, bounds);
    bytes += static_cast<double>(workload.grid_blocks) *
             (workload.memory_bytes + cut_bytes(workload, design.threads) +
              relay_price * workload.relayed_bytes);
  }
  double sum = 0;
  for (const double bound : {memory_cycles(bytes, cached, limits), bounds.issue, bounds.wavefronts,
                             bounds.queueing, bounds.cache, bounds.latency * (1 + waiting)}) {
    sum += std::pow(bound, model.overlap);
  }
  return start + std::pow(sum, 1 / model.overlap);
}

}  // namespace

std::vector<int> thread_counts(const Workload& workload, const DeviceLimits& limits) {
  const int most = workload.callbacks ? 256 : limits.threads_per_block;
  std::vector<int> counts;
  for (const Sweep& sweep : workload.sweeps) {
    if (!sweep.step.has_leg() && workload.sweeps.size() > 1) continue;
    const int64_t items = sweep.step.items * sweep.lines;
    const int64_t fewest = ceil_div(items, most);
    for (const int64_t turns : {fewest, fewest + 1, (sweep.step.size < 8 ? 4 : 2) * fewest}) {
      counts.push_back(static_cast<int>(round_up(ceil_div(items, turns), limits.warp_size)));
    }
  }
  std::ranges::sort(counts);
  counts.erase(std::unique(counts.begin(), counts.end()), counts.end());
  return counts;
}

std::vector<Design> launch_options(std::span<const Pass> passes,
                                   std::span<const Workload> workloads, int threads,
                                   const DeviceLimits& limits) {
  const bool pipeline = workloads.size() > 1;
  // Tickets have 32 bits, and the lag makes at most three times as many as there are tiles.
  if (pipeline && grid_blocks(workloads) > std::numeric_limits<int32_t>::max() / 3) return {};
  const int64_t all = limits.shared_bytes_per_multiprocessor;
  int64_t block_bytes = 0;
  int64_t resident = limits.blocks_per_multiprocessor;
  for (const Workload& workload : workloads) {
    if (workload.shared_bytes > limits.shared_bytes_per_block) return {};
    block_bytes =
        std::max(block_bytes,
                 std::min(all, shared_footprint(workload.shared_bytes + workload.padding_bytes)));
    resident =
        std::min({resident, blocks_by_threads(workload, threads, limits), all / block_bytes});
  }
  // Fewer blocks leave a larger cache, and loads in flight need lines of it.
  std::vector<Design> options;
  for (int tries = 0; resident > 0 && tries < 3; ++tries) {
    const auto* fitting = std::ranges::lower_bound(partitions, resident * block_bytes);
    const bool divided = limits.unified_bytes > 0;
    Design design{{},
                  workloads[0].blocks,
                  threads,
                  static_cast<int>(resident),
                  divided && fitting != partitions.end() ? std::min(all, *fitting) : all};
    if (pipeline) set_pace(passes, chunks_in_flight(workloads, design, limits), design);
    design.cycles = cycles_of(passes, workloads, design, limits);
    options.push_back(design);
    if (!divided || design.shared_partition <= partitions[2]) break;
    resident = *(fitting - 1) / block_bytes;
  }
  return options;
}

int registers_allowed(const Design& design, const DeviceLimits& limits) {
  const int64_t warps = ceil_div(int64_t{design.threads} * design.resident_blocks, 4 * 32);
  const int64_t share = limits.registers_per_multiprocessor / 4 / (warps * 32) / 8 * 8;
  return static_cast<int>(std::min<int64_t>(share, limits.registers_per_thread));
}

double estimate_cycles(const Kernel& kernel, const DeviceLimits& limits) {
  std::vector<Workload> workloads;
  for (const Kernel& part : parts_of(kernel)) {
    workloads.push_back(workload_of(part.passes, part.design.tiles, part.design.blocks, limits));
  }
  return cycles_of(kernel.passes, workloads, kernel.design, limits);
}

double copy_cycles(int64_t bytes, const DeviceLimits& limits) {
  const double moved = 2 * static_cast<double>(bytes);
  return limits.model.submission + limits.model.launch +
         memory_cycles(moved, fits_cache(moved, limits), limits);
}

}  // namespace stockade
