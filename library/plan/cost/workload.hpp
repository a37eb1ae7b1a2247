// What one block of a kernel has to do, whatever its number of threads.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "plan/kernel/steps.hpp"

namespace stockade {

struct SweepWork : Sweep {
  bool loads_strided = false;
  double instructions = 0;  // of one item
  double wavefronts = 0;  // 128-byte turns of shared memory or the first cache, for a warp of items
};

// Irregular traffic is priced in bytes: a run that is short or ragged counts as a longer one.
struct Workload {
  std::vector<SweepWork> sweeps;
  int blocks = 1;  // in a cluster
  int64_t grid_blocks = 0;
  int64_t chunks = 1;
  size_t rank = 1;    // of its first tile
  double filled = 1;  // the share of its lines that hold data
  Precision arithmetic = Precision::f32;
  int64_t shared_bytes = 0;
  int64_t padding_bytes = 0;    // of shared memory besides, to avoid bank conflicts
  bool may_swizzle = false;     // in place of that
  bool has_operations = false;  // that take registers
  bool callbacks = false;
  double latency_weight = 1;  // of its method

  double moved_bytes = 0;      // loaded and stored
  double memory_bytes = 0;     // the price of those that cross memory
  double relayed_bytes = 0;    // the price of those that go between the passes of a pipeline
  double cut_bytes = 0;        // the price of each line whose stores take two turns
  double partial_bytes = 0;    // the price of sectors that wait in the cache to be filled
  double exchanged_bytes = 0;  // the price of those that go between the blocks of a cluster
  bool loads_relayed = false;
  bool stores_relayed = false;
  double loaded_cache_lines = 0;
  double stored_cache_lines = 0;
  double table_bytes = 0;
  double twiddle_factors = 0;
  int twiddled_passes = 0;
};

// Of one pass, or of several in a cluster.
Workload workload_of(std::span<const Pass> passes, std::span<const Tile> tiles, int blocks,
                     const DeviceLimits& limits);

}  // namespace stockade
