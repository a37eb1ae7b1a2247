// The constants of the planner's cost model, in cycles of a multiprocessor unless stated.
#pragma once

#include <compare>

namespace stockade {

struct CostModel {
  double submission = 4000;  // of a kernel by the host
  double launch = 2250;
  double block_start = 20.8;

  // Memory. Besides its own bytes, each piece that a run touches costs as much as this many.
  double load_sector_bytes = 5.83;
  double store_sector_bytes = 43.8;  // those that it shares with another tile
  double sweep_sector_bytes = 12;  // those that it fills in two instructions
  double load_run_bytes = 0.529;
  double store_run_bytes = 11.9;
  double memory_efficiency = 1.06;
  double cached_speedup = 1.02;  // when the data fits the last-level cache

  // Arithmetic, and the unit that serves shared memory and the first-level cache.
  double instruction = 0.153;  // for a warp
  double item_instructions = 1.04;
  double division_instructions = 3.63;
  double mirror_instructions = 45.5;
  double copy_instructions = 2.39;
  double fold_instructions = 33.6;     // for each value
  double chirp_instructions = 20.4;     // for each value
  double exchange_instructions = 6.92;  // for each value
  double factor_lookup = 0.671;
  double wavefront = 0.607;  // 128 bytes
  double load_line_wavefronts = 0.077;
  double store_line_wavefronts = 1.11;
  double odd_conflicts = 0.548;      // extra wavefronts for each, when lines do not fill the banks
  double code_instructions = 7760;  // a kernel longer than this waits for its own instructions
  double code_exponent = 0.773;
  double table_miss_bytes = 0.344;  // of traffic for each byte of tables that outgrow the cache

  // A block that has the multiprocessor to itself.
  double load_latency = 1230;
  double cached_latency = 301;
  double line_residence = 1040;  // how long a load holds its line of the first-level cache
  double factor_latency = 643;
  double step_latency = 239;
  double lone_instruction = 0.749;
  double load_burst = 0.00148;  // for each byte
  double cached_burst = 0.00276;
  double store_burst = 0.00116;

  // Clusters.
  double exchange_latency = 291;
  double exchange_byte = 0.0166;
  double exchange_run_bytes = 66.2;
  double ragged_exchange = 0.068;   // more, when a warp's values go to several blocks
  double cluster_idleness = 0.0185;  // for each block: multiprocessors that no cluster fits
  double cluster_fragments = 0.416;  // the same, for a cluster of few blocks to a multiprocessor

  // Limits overlap imperfectly: their sum is a p-norm with this exponent.
  double overlap = 1.93;

  auto operator<=>(const CostModel&) const = default;
};

}  // namespace stockade
