#include "plan/kernel/pipeline.hpp"

#include <algorithm>

#include "kernels/arguments.hpp"
#include "plan/factors.hpp"

namespace stockade {

std::vector<Kernel> parts_of(const Kernel& kernel) {
  if (kernel.passes[0].pipeline() == nullptr) return {kernel};
  std::vector<Kernel> parts;
  for (size_t i = 0; i < kernel.passes.size(); ++i) {
    parts.push_back({{kernel.passes[i]}, kernel.design});
    parts.back().design.tiles = {kernel.design.tiles[i]};
  }
  return parts;
}

int64_t relayed_bytes(const Pass& first) {
  if (first.store.residence == Residence::ring) {
    return first.chunks().out.stride * complex_bytes(first.store.storage.precision);
  }
  int64_t values = volume(first.batch);
  for (size_t i = 0; i < first.axes.size(); ++i) values *= length_at(first, End::store, i);
  return values * scalar_bytes(first.store.storage.precision) * (first.store.real ? 1 : 2);
}

int64_t counter_bytes(std::span<const Pass> passes) {
  if (passes[0].pipeline() == nullptr) return 0;
  const int64_t counters =
      kernels::first_progress_counter + passes[0].chunks().length * std::ssize(passes);
  return round_up(counters * int64_t{sizeof(unsigned)}, ring_alignment);
}

int64_t ring_bytes(const Kernel& kernel) {
  const Pass& first = kernel.passes[0];
  return first.store.residence == Residence::ring ? kernel.design.ring * relayed_bytes(first) : 0;
}

int64_t launch_size(const Kernel& kernel) {
  const std::vector<Pass>& passes = kernel.passes;
  if (kernel.design.built_in && kernel.design.tiles[0].lanes == 0)
    return volume(box_axes(passes[0], kernel.design.tiles[0]));
  if (passes[0].pipeline() == nullptr) return cluster_count(passes[0], kernel.design.tiles[0]);
  int64_t round = 0;
  for (size_t i = 0; i < passes.size(); ++i)
    round += cluster_count(passes[i], kernel.design.tiles[i]);
  return round * (passes[0].chunks().length + (std::ssize(passes) - 1) * kernel.design.lag);
}

// A pass seldom waits if it lags by a little more than the blocks in flight. A longer lag, or a
// longer ring, only fills the cache.
void set_pace(std::span<const Pass> passes, double in_flight, Design& design) {
  const int64_t chunks = passes[0].chunks().length;
  const int64_t gaps = std::ssize(passes) - 1;
  const int64_t fitting = (work_allowance - counter_bytes(passes)) / relayed_bytes(passes[0]);
  const auto wanted = static_cast<int64_t>(1.3 * in_flight + 1);
  const int64_t lag = std::max<int64_t>(1, std::min({wanted, (fitting - 1) / gaps, chunks}));
  const int64_t ring = std::max(gaps * lag + 1, std::min(fitting, gaps * lag + 1 + lag / 2));
  design.lag = static_cast<int>(lag);
  design.ring = static_cast<int>(
      passes[0].store.residence == Residence::ring ? std::min(ring, chunks) : chunks);
}

}  // namespace stockade
