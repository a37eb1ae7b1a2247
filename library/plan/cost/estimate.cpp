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

bool fits_cache(double bytes_moved, const DeviceLimits& limits) {
  return bytes_moved < 0.6 * static_cast<double>(limits.cache_bytes);
}

double memory_cycles(double bytes, bool cached, const DeviceLimits& limits) {
  return bytes / limits.multiprocessors / limits.memory_bytes_per_cycle /
         (cached ? limits.model.cached_speedup : 1);
}

// The least time that each unit needs, and that the blocks' latency allows.
struct Bounds {
  double memory = 0;
  double last_cache = 0;
  double issue = 0;
  double wavefronts = 0;
  double queueing = 0;
  double latency = 0;
};

struct Weights {
  double wavefronts = 1;
  double latency = 1;
};

Weights weights_of(const Workload& workload, const CostModel& model) {
  if (workload.chunks > 1) return {model.pipeline_wavefronts, model.pipeline_latency};
  if (workload.blocks > 1) return {model.cluster_wavefronts, model.cluster_latency};
  if (workload.rank > 1) return {model.plane_wavefronts, model.plane_latency};
  return {};
}

// How many blocks' time each multiprocessor spends. Spare lines take as long as any others.
double turns_of(const Workload& workload, const DeviceLimits& limits) {
  const auto turns = static_cast<double>(ceil_div(workload.grid_blocks, limits.multiprocessors));
  const bool odd = !std::has_single_bit(static_cast<unsigned>(workload.blocks));
  const double idleness = limits.model.cluster_idleness + (odd ? limits.model.odd_cluster : 0);
  return turns * (1 + (workload.blocks - 1) * idleness);
}

void add_bounds(const Workload& workload, const Demand& demand, int resident, bool cached,
                double relay_price, const DeviceLimits& limits, Bounds& bounds) {
  const CostModel& model = limits.model;
  Weights weights = weights_of(workload, model);
  weights.latency *= workload.latency_weight;
  const double bytes =
      workload.filled *
      (workload.memory_bytes + relay_price * workload.relayed_bytes + demand.spare_bytes);
  const double turns = turns_of(workload, limits);
  bounds.memory += memory_cycles(static_cast<double>(workload.grid_blocks) * bytes, cached, limits);
  bounds.last_cache += turns * demand.last_cache;
  bounds.issue += turns * demand.issue;
  bounds.wavefronts += turns * demand.wavefronts * weights.wavefronts;
  bounds.queueing += turns * demand.queueing;
  bounds.latency += std::max(turns / resident * weights.latency, 1.0) * demand.alone;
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
  return norm({within, bounds.last_cache, bounds.memory}, model.overlap * growth);
}

bool is_cached(const Workload& workload, const DeviceLimits& limits) {
  return fits_cache(static_cast<double>(workload.grid_blocks) * workload.moved_bytes, limits);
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
  const bool cached = is_cached(workloads[0], limits);
  double start = model.submission + model.launch;
  double relay_price = model.relayed_byte;
  double waiting = 0;
  if (workloads.size() > 1) {
    // A filter's spectrum takes as much of the cache as one more chunk.
    const int64_t apart =
        ((std::ssize(passes) - 1) * design.lag + (passes[1].multiplies_by_filter() ? 2 : 1)) *
        relayed_bytes(passes[0]);
    const double fill = 3 * static_cast<double>(apart) / static_cast<double>(limits.cache_bytes);
    const double haste = chunks_in_flight(workloads, design, limits) / design.lag;
    start += model.clearing;
    relay_price += model.spilled_byte * fill * fill;
    waiting = model.waiting * haste * haste;
  }

  Bounds bounds;
  for (const Workload& workload : workloads) {
    add_bounds(workload, demand_of(workload, design, cached, limits), design.resident_blocks,
               cached, relay_price, limits, bounds);
  }
  bounds.latency *= 1 + waiting;
  const double warps =
      1.0 * design.threads * design.resident_blocks / (limits.warp_size * limits.schedulers);
  const double idling =
      warps < limits.wanted_warps ? std::cbrt(limits.wanted_warps / warps) * 1.25 : 1;
  return start + idling * overlapped(bounds, design.resident_blocks, model);
}

}  // namespace

double least_cycles(const Workload& workload, const DeviceLimits& limits) {
  const CostModel& model = limits.model;
  const int64_t fitting =
      limits.shared_bytes_per_multiprocessor / limits.shared_footprint(workload.shared_bytes);
  const auto resident =
      static_cast<int>(std::clamp<int64_t>(fitting, 1, limits.blocks_per_multiprocessor));
  Bounds bounds;
  add_bounds(workload, least_demand(workload, limits), resident, is_cached(workload, limits),
             model.relayed_byte, limits, bounds);
  return model.submission + model.launch + overlapped(bounds, resident, model);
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
    if (pipeline) set_pace(passes, chunks_in_flight(workloads, design, limits), design);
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
  return limits.model.submission + limits.model.launch +
         memory_cycles(moved, fits_cache(moved, limits), limits);
}

}  // namespace stockade
