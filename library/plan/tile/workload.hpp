// What one block of a kernel has to do, whatever its number of threads.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "plan/device_limits.hpp"
#include "plan/pass.hpp"
#include "plan/tile/design.hpp"
#include "plan/tile/steps.hpp"

namespace stockade {

struct Sweep {
  Step step;
  int lines;
  int held;
  bool loads;
  bool exchange;
  bool loads_strided = false;
  double instructions = 0;  // of one item
  double wavefronts = 0;    // of a warp of items

  [[nodiscard]] Deal dealt(int threads) const { return deal(step, lines, threads, held, exchange); }
};

struct Workload {
  std::vector<Sweep> sweeps;
  int blocks = 1;  // in a cluster
  int64_t grid_blocks = 0;
  int64_t chunks = 1;
  size_t rank = 1;    // of its first tile
  double filled = 1;  // the share of its lines that hold data
  int64_t value_bytes = 0;
  int64_t shared_bytes = 0;
  int64_t padding_bytes = 0;  // more, to avoid bank conflicts
  bool fused = false;         // an end has policies, which take registers
  bool bluestein = false;
  bool callbacks = false;

  double moved_bytes = 0;
  double memory_bytes = 0;   // the same, with the price of short and ragged runs
  double relayed_bytes = 0;  // the same, to and from other passes of a pipeline
  double cut_bytes = 0;      // more, for each line whose stores take two turns
  double partial_bytes = 0;  // more, for sectors that wait to be filled, among many tiles
  bool loads_relayed = false;
  bool stores_relayed = false;
  double loaded_lines = 0;  // of the first-level cache, that its accesses touch
  double stored_lines = 0;
  double table_bytes = 0;
  double twiddle_factors = 0;
  int twiddled_passes = 0;
  double exchanged_bytes = 0;  // with the price of ragged runs
};

// Of one pass, or of several in a cluster.
Workload workload_of(std::span<const Pass> passes, std::span<const Tile> tiles, int blocks,
                     const DeviceLimits& limits);

}  // namespace stockade
