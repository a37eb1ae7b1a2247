// The constants of the planner's cost model, in cycles of a multiprocessor unless stated.
#pragma once

#include <compare>

namespace stockade {

struct CostModel {
  double launch = 5000;
  double block_start = 60;

  // Memory. Besides its sectors, each run of consecutive bytes costs as much as this many bytes.
  double load_run_bytes = 6;
  double store_run_bytes = 8;
  double partial_store_bytes = 16;  // more, for a run that shares a sector with another tile
  double partial_sweep_bytes = 3;   // the same within a tile, from one instruction to the next
  double cached_speedup = 1.8;      // when the data fits the last-level cache

  // Arithmetic, and the unit that serves shared memory and the first-level cache.
  double instruction = 0.29;  // for a warp
  double item_instructions = 14;
  double division_instructions = 22;
  double mirror_instructions = 20;
  double wavefront = 1.2;  // 128 bytes
  double run_wavefronts = 1;
  double odd_conflicts = 0.25;      // extra wavefronts for each, when lines do not fill the banks
  double code_instructions = 6000;  // a kernel longer than this waits for its own instructions

  // A block that has the multiprocessor to itself.
  double load_latency = 1100;
  double step_latency = 120;
  double lone_instruction = 1.6;
  double burst_bytes = 48;  // for each cycle

  // Clusters.
  double exchange_latency = 1500;
  double exchange_bytes = 24;      // for each cycle
  double cluster_idleness = 0.01;  // for each block: multiprocessors that no cluster fits

  // Limits overlap imperfectly: their sum is a p-norm with this exponent.
  double overlap = 4;

  auto operator<=>(const CostModel&) const = default;
};

}  // namespace stockade
