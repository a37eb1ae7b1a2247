// The constants of the planner's cost model, in cycles of a multiprocessor unless stated.
#pragma once

#include <compare>

namespace stockade {

struct CostModel {
  double submission = 4000;  // of a kernel by the host
  double launch = 2500;
  double block_start = 60;

  // Memory. Besides its own bytes, each piece that a run touches costs as much as this many.
  double load_sector_bytes = 4;
  double store_sector_bytes = 16;  // those that it shares with another tile
  double sweep_sector_bytes = 3;   // those that it fills in two instructions
  double load_run_bytes = 4;
  double store_run_bytes = 6;
  double cached_speedup = 1.8;  // when the data fits the last-level cache

  // Arithmetic, and the unit that serves shared memory and the first-level cache.
  double instruction = 0.29;  // for a warp
  double item_instructions = 14;
  double division_instructions = 22;
  double mirror_instructions = 20;
  double fused_instructions = 5;  // for each value that is folded or chirped
  double wavefront = 1.2;         // 128 bytes
  double load_line_wavefronts = 1;
  double store_line_wavefronts = 1;
  double odd_conflicts = 0.25;      // extra wavefronts for each, when lines do not fill the banks
  double code_instructions = 6000;  // a kernel longer than this waits for its own instructions
  double table_miss_bytes = 0.3;    // of traffic for each byte of tables that outgrow the cache

  // A block that has the multiprocessor to itself.
  double load_latency = 1100;
  double cached_latency = 500;
  double line_residence = 700;  // how long a load holds its line of the first-level cache
  double step_latency = 120;
  double lone_instruction = 1.6;
  double load_burst = 0.02;  // for each byte
  double cached_burst = 0.02;
  double store_burst = 0.02;
  double prefetch_traffic = 0.02;  // the share that is fetched in vain

  // Clusters.
  double exchange_latency = 1500;
  double exchange_byte = 0.04;
  double ragged_exchange = 0.5;    // more, when a warp's values go to several blocks
  double cluster_idleness = 0.01;  // for each block: multiprocessors that no cluster fits
  double cluster_fragments = 0.5;  // the same, for a cluster of few blocks to a multiprocessor

  // Limits overlap imperfectly: their sum is a p-norm with this exponent.
  double overlap = 4;

  auto operator<=>(const CostModel&) const = default;
};

}  // namespace stockade
