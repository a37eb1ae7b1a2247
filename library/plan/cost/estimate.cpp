#include "plan/cost/estimate.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <initializer_list>
#include <limits>

#include "plan/cost/cpu.hpp"
#include "plan/cost/demand.hpp"
#include "plan/cost/occupancy.hpp"
#include "plan/factors.hpp"
#include "plan/kernel/pipeline.hpp"

namespace stockade {
namespace {

// The share of its traffic that a kernel has with memory, when it runs again and again.
double missed_share(double bytes_moved, const DeviceLimits& limits) {
  const double fill = bytes_moved / static_cast<double>(limits.cache_bytes);
  if (limits.is_cpu()) return fill < 0.6 ? 0 : 1;
  return std::min(fill / limits.model.cache_fading, 1.0);
}

double memory_cycles(double bytes, double missed, const DeviceLimits& limits) {
  return bytes / limits.multiprocessors / limits.memory_bytes_per_cycle *
         (missed + (1 - missed) / limits.model.cached_speedup);
}

// The least time that each unit needs, and that the blocks' latency allows.
struct Bounds {
  double memory = 0;
  double last_cache = 0;
  double issue = 0;
  double wavefronts = 0;
  double queueing = 0;
  double latency = 0;
  double ramp = 0;  // while the first blocks, and the last, all do the same
};

struct Weights {
  double issue = 1;
  double wavefronts = 1;
  double latency = 1;
};

Weights weights_of(const Workload& workload, const CostModel& model) {
  if (workload.chunks > 1)
    return {model.pipeline_issue, model.pipeline_wavefronts, model.pipeline_latency};
  if (workload.blocks > 1)
    return {model.cluster_issue, model.cluster_wavefronts, model.cluster_latency};
  if (workload.rank > 1) return {1, model.plane_wavefronts, model.plane_latency};
  return {};
}

// A cluster lies within one group of multiprocessors. Some groups are too small for a large one,
// and in the others the places that are left over stay empty.
double busy_multiprocessors(int blocks, int resident, const DeviceLimits& limits) {
  const CostModel& model = limits.model;
  const int places = limits.blocks_per_cluster * resident;
  const double idle = (blocks > 2 ? model.cluster_idleness : 0) +
                      (2 * blocks > limits.blocks_per_cluster ? model.large_cluster : 0) +
                      model.empty_places * (places % blocks + 0.5 * (blocks - 1)) / places;
  return limits.multiprocessors / (1 + idle);
}

void add_bounds(const Workload& workload, const Demand& demand, int resident, double missed,
                double relay_price, const DeviceLimits& limits, Bounds& bounds) {
  const CostModel& model = limits.model;
  const Weights weights = weights_of(workload, model);
  const double bytes =
      workload.filled *
      (workload.memory_bytes + relay_price * workload.relayed_bytes + demand.spare_bytes);
  const auto blocks = static_cast<double>(workload.grid_blocks);
  // How many blocks' time each multiprocessor spends. Spare lines take as long as any others.
  const double turns = std::ceil(blocks / busy_multiprocessors(workload.blocks, resident, limits));
  const double waves = turns / resident;
  const double alone = demand.alone * workload.latency_weight * weights.latency;
  bounds.memory += memory_cycles(blocks * bytes, missed, limits);
  bounds.last_cache += turns * demand.last_cache;
  bounds.issue += turns * demand.issue * weights.issue;
  bounds.wavefronts += turns * demand.wavefronts * weights.wavefronts;
  bounds.queueing += turns * demand.queueing;
  bounds.latency +=
      (waves + (std::ceil(waves) - waves) * (waves < 1 ? 1 : model.last_wave)) * alone;
  bounds.ramp += alone * model.ramp;
}

double norm(std::initializer_list<double> terms, double exponent) {
  // Planning spends much of its time here, and single precision takes half as long.
  const double most = std::max(terms);
  const auto power = static_cast<float>(exponent);
  float sum = 0;
  for (const double term : terms)
    sum += term == most ? 1 : term == 0 ? 0 : std::pow(static_cast<float>(term / most), power);
  return most * std::pow(sum, 1 / power);
}

double overlapped(const Bounds& bounds, int resident, const CostModel& model) {
  const double within =
      norm({bounds.issue, bounds.wavefronts, bounds.queueing, bounds.latency}, model.inner_overlap);
  const float growth = powf(static_cast<float>(resident), static_cast<float>(model.overlap_growth));
  return bounds.ramp + norm({within, bounds.last_cache, bounds.memory}, model.overlap * growth);
}

// The host enqueues a kernel while the one before it runs.
double with_launch(double cycles, const CostModel& model) {
  const double running = model.launch + cycles;
  return std::sqrt(model.submission * model.submission + running * running);
}

double missed_share(const Workload& workload, const DeviceLimits& limits) {
  return missed_share(static_cast<double>(workload.grid_blocks) * workload.moved_bytes, limits);
}

int64_t grid_blocks(std::span<const Workload> workloads) {
  int64_t blocks = 0;
  for (const Workload& workload : workloads) blocks += workload.grid_blocks;
  return blocks;
}

// The passes take about equally long, so the one with the fewest tiles has the slowest blocks.
Flow flow_of(std::span<const Workload> workloads, const Design& design,
             const DeviceLimits& limits) {
  const int64_t chunks = workloads[0].chunks;
  const auto awaited = workloads.first(workloads.size() - 1);
  const int64_t fewest = std::ranges::min_element(awaited, {}, &Workload::grid_blocks)->grid_blocks;
  return {grid_blocks(workloads) / chunks,
          static_cast<double>(chunks * design.resident_blocks * limits.multiprocessors) /
              static_cast<double>(fewest * std::ssize(workloads))};
}

// What a relayed byte costs besides. At twice their room, all such bytes cross memory.
double spilling(std::span<const Pass> passes, const Design& design, const DeviceLimits& limits) {
  const double apart = static_cast<double>((std::ssize(passes) - 1) * design.lag) / design.portions;
  // All of a ring stays, and a filter's spectrum takes as much room as one more chunk.
  const double chunks = (passes[0].store.residence == Residence::ring ? design.ring : apart) +
                        (passes[1].multiplies_by_filter() ? 1 : 0);
  const double fill = chunks * static_cast<double>(relayed_bytes(passes[0])) /
                      static_cast<double>(relay_room(limits));
  return fill < 2 ? limits.model.spilled_byte * fill * fill * fill * fill : 1;
}

double cycles_of(std::span<const Pass> passes, std::span<const Workload> workloads,
                 const Design& design, const DeviceLimits& limits) {
  const CostModel& model = limits.model;
  const double missed = missed_share(workloads[0], limits);
  double start = design.blocks > 1 ? model.cluster_launch : 0;
  double relay_price = model.relayed_byte;
  double waiting = 0;
  if (workloads.size() > 1) {
    const double gap = 1 + (design.lag - design.portions);
    const double haste = flow_of(workloads, design, limits).in_flight * design.portions / gap;
    start += model.clearing;
    relay_price += spilling(passes, design, limits);
    waiting = model.waiting * haste * haste;
  }

  Bounds bounds;
  for (const Workload& workload : workloads) {
    add_bounds(workload, demand_of(workload, design, missed, limits), design.resident_blocks,
               missed, relay_price, limits, bounds);
  }
  bounds.latency *= 1 + waiting;
  const double warps =
      1.0 * design.threads * design.resident_blocks / (limits.warp_size * limits.schedulers);
  const double idling =
      warps < limits.wanted_warps ? std::cbrt(limits.wanted_warps / warps) * 1.25 : 1;
  return with_launch(start + idling * overlapped(bounds, design.resident_blocks, model), model);
}

}  // namespace

double least_cycles(const Workload& workload, const DeviceLimits& limits) {
  const CostModel& model = limits.model;
  const int64_t fitting =
      limits.shared_bytes_per_multiprocessor / limits.shared_footprint(workload.shared_bytes);
  const auto resident =
      static_cast<int>(std::clamp<int64_t>(fitting, 1, limits.blocks_per_multiprocessor));
  Bounds bounds;
  add_bounds(workload, least_demand(workload, limits), resident, missed_share(workload, limits),
             model.relayed_byte, limits, bounds);
  return with_launch(overlapped(bounds, resident, model), model);
}

int most_threads(const Workload& workload, const DeviceLimits& limits) {
  return workload.callbacks ? 256 : limits.threads_per_block;
}

std::vector<int> thread_counts(const Workload& workload, const DeviceLimits& limits) {
  std::vector<int> counts;
  counts.reserve(3 * workload.sweeps.size());
  const bool only_copies = std::ranges::none_of(workload.sweeps, &Sweep::has_leg);
  for (const Sweep& sweep : workload.sweeps) {
    if (!sweep.has_leg() && !only_copies) continue;
    const int64_t items = sweep.items * sweep.lines;
    const int64_t fewest = ceil_div(items, most_threads(workload, limits));
    for (const int64_t turns : {fewest, fewest + 1, (sweep.size < 8 ? 4 : 2) * fewest}) {
      counts.push_back(static_cast<int>(round_up(ceil_div(items, turns), limits.warp_size)));
    }
  }
  std::ranges::sort(counts);
  counts.erase(std::unique(counts.begin(), counts.end()), counts.end());
  return counts;
}

std::vector<Design> launch_options(std::span<const Pass> passes,
                                   std::span<const Workload> workloads, int threads,
                                   const DeviceLimits& limits, int wanted_resident) {
  const bool pipeline = workloads.size() > 1;
  // Tickets have 32 bits, and the lag makes at most three times as many as there are tiles.
  if (pipeline && grid_blocks(workloads) > std::numeric_limits<int32_t>::max() / 3) return {};
  const int64_t all = limits.shared_bytes_per_multiprocessor;
  int64_t block_bytes = 0;
  int64_t resident =
      std::min(limits.blocks_per_multiprocessor, limits.threads_per_multiprocessor / threads);
  for (const Workload& workload : workloads) {
    const int64_t by_registers = blocks_by_registers(workload, threads, limits);
    if (workload.shared_bytes > limits.shared_bytes_per_block || by_registers == 0) return {};
    const int64_t bare = limits.shared_footprint(workload.shared_bytes);
    const int64_t padded =
        std::min(all, limits.shared_footprint(workload.shared_bytes + workload.padding_bytes));
    const bool padding_costs_a_block =
        all / padded < std::min({all / bare, resident, by_registers});
    block_bytes =
        std::max(block_bytes, workload.may_swizzle && padding_costs_a_block ? bare : padded);
    // More blocks than the registers are thought to hold can run, with some values spilled.
    const bool may_spill = wanted_resident > 0 && !workload.callbacks;
    resident = std::min({resident, may_spill ? resident : by_registers, all / block_bytes});
  }
  if (wanted_resident > 0) resident = wanted_resident <= resident ? wanted_resident : 0;
  // Fewer blocks leave a larger cache, and loads in flight need room in it.
  std::vector<Design> options;
  const auto& partitions = limits.partitions;
  for (int tries = 0; resident > 0 && tries < 3; ++tries) {
    const auto* fitting = std::ranges::lower_bound(partitions, resident * block_bytes);
    const bool divided = limits.unified_bytes > 0;
    Design design{{},
                  workloads[0].blocks,
                  threads,
                  static_cast<int>(resident),
                  divided && fitting != partitions.end() ? std::min(all, *fitting) : all};
    if (pipeline) set_pace(passes, flow_of(workloads, design, limits), limits, design);
    design.cycles = cycles_of(passes, workloads, design, limits);
    options.push_back(design);
    if (!divided || design.shared_partition <= partitions[2]) break;
    resident = *(fitting - 1) / block_bytes;
  }
  return options;
}

std::vector<Workload> workloads_of(std::span<const Pass> passes, std::span<const Tile> tiles,
                                   int blocks, const DeviceLimits& limits) {
  const size_t count = passes[0].pipeline() != nullptr ? 1 : passes.size();
  std::vector<Workload> workloads;
  for (size_t i = 0; i < passes.size(); i += count) {
    workloads.push_back(
        workload_of(passes.subspan(i, count), tiles.subspan(i, count), blocks, limits));
  }
  return workloads;
}

double estimate_cycles(const Kernel& kernel, const DeviceLimits& limits) {
  const Design& design = kernel.design;
  if (limits.is_cpu()) return cpu_cycles(kernel.passes[0], design.tiles[0], limits);
  return cycles_of(kernel.passes, workloads_of(kernel.passes, design.tiles, design.blocks, limits),
                   design, limits);
}

double copy_cycles(int64_t bytes, const DeviceLimits& limits) {
  const double moved = 2 * static_cast<double>(bytes);
  return with_launch(memory_cycles(moved, missed_share(moved, limits), limits), limits.model);
}

}  // namespace stockade
