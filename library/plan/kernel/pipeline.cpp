#include "plan/kernel/pipeline.hpp"

#include <algorithm>
#include <cmath>

#include "kernels/arguments.hpp"
#include "plan/factors.hpp"

namespace stockade {
namespace {

constexpr int64_t tiles_in_round = 32;  // about, in one portion of every pass together

// Timed on an H100. The lag is between these multiples of the chunks in flight, and the chunks
// between the passes may overfill relay_room() a little.
constexpr double least_lag = 0.85;
constexpr double most_lag = 1.4;
constexpr double fill_of_lag = 1.125;
constexpr double fill_of_ring = 1.25;

}  // namespace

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

int64_t relay_room(const DeviceLimits& limits) {
  return limits.cache_bytes / (limits.streams ? 3 : 6);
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
    round += ceil_div(cluster_count(passes[i], kernel.design.tiles[i]), kernel.design.portions);
  return round * (passes[0].chunks().length * kernel.design.portions +
                  (std::ssize(passes) - 1) * kernel.design.lag);
}

// A pass seldom waits if the tickets from the end of a chunk to its next pass last a little longer
// than a block. Where the cache has no room for that, some waiting costs less than the misses.
void set_pace(std::span<const Pass> passes, const Flow& flow, const DeviceLimits& limits,
              Design& design) {
  const int64_t chunks = passes[0].chunks().length;
  const int64_t gaps = std::ssize(passes) - 1;
  const int64_t bytes = relayed_bytes(passes[0]);
  // Portions keep one more chunk in the cache for each gap, which three passes cannot afford.
  const int64_t portions = gaps == 1 ? std::max<int64_t>(1, flow.tiles / tiles_in_round) : 1;
  const double room = static_cast<double>(relay_room(limits)) / static_cast<double>(bytes);
  const double gap = std::clamp((fill_of_lag * room - 1) / static_cast<double>(gaps),
                                least_lag * flow.in_flight, most_lag * flow.in_flight);
  int64_t lag = portions - 1 + std::max(1L, std::lround(gap * static_cast<double>(portions)));
  lag = std::min(lag, chunks * portions);
  int64_t ring = chunks;
  if (passes[0].store.residence == Residence::ring) {
    // Large chunks need a few places, even if those pass the allowance.
    const int64_t places =
        std::max((work_allowance - counter_bytes(passes)) / bytes,
                 std::clamp<int64_t>(static_cast<int64_t>(fill_of_ring * room), 3, 3 + gaps));
    lag = std::min(lag, (places - 1) * portions / gaps);
    ring = std::min(ring, ceil_div(gaps * lag, portions) + 1);
  }
  design.portions = static_cast<int>(portions);
  design.lag = static_cast<int>(lag);
  design.ring = static_cast<int>(ring);
}

}  // namespace stockade
