// The constants of the planner's cost model, in cycles of a multiprocessor unless stated.
// They are fitted together, so each is a weight rather than a property of the hardware: see
// docs/tuning.md.
#pragma once

#include <compare>

namespace stockade {

struct CostModel {
  double submission = 4000;  // of a kernel by the host
  double launch = 2380;
  double block_start = 9.9;

  // Memory. Besides its own bytes, each piece that a run touches costs as much as this many.
  double load_sector_bytes = 10;
  double store_sector_bytes = 54.9;  // those that it shares with another tile
  double sweep_sector_bytes = 12.6;  // those that it fills in two instructions
  double store_run_bytes = 12;
  double memory_efficiency = 1.04;
  double cached_speedup = 1.06;  // when the data fits the last-level cache

  // The last-level cache.
  double cache_byte = 0.01;
  double cache_request = 1;
  double store_requests = 1;  // against those of a load
  double cache_lookup = 0.3;
  double cache_table_byte = 0.01;

  // Arithmetic, and the unit that serves shared memory and the first-level cache.
  double instruction = 0.143;  // for a warp
  double division_instructions = 2.28;
  double mirror_instructions = 53.9;
  double copy_instructions = 9.41;
  double fold_instructions = 18.9;      // for each value
  double chirp_instructions = 26.3;     // for each value
  double exchange_instructions = 11.2;  // for each value
  double factor_lookup = 0.742;
  double wavefront = 0.657;  // 128 bytes
  double store_line_wavefronts = 1.02;
  double odd_conflicts = 0.633;      // extra wavefronts for each, when lines do not fill the banks
  double code_instructions = 11400;  // a kernel this long takes twice the time for each
  double code_exponent = 0.49;
  double table_miss = 0.00276;  // for each byte of tables that outgrow the first-level cache

  // A block that has the multiprocessor to itself.
  double load_latency = 1210;
  double cached_latency = 145;
  double line_residence = 1180;  // how long a load holds its line of the first-level cache
  double factor_latency = 574;
  double step_latency = 224;
  double lone_instruction = 0.943;

  // Clusters.
  double exchange_latency = 363;
  double exchange_byte = 0.00823;
  double exchange_run_bytes = 145;
  double ragged_exchange = 0.406;    // more, when a warp's values go to several blocks
  double cluster_idleness = 0.0219;  // for each block: multiprocessors that no cluster fits
  double cluster_fragments = 0.116;  // the same, for a cluster of few blocks to a multiprocessor

  // Rader's algorithm.
  double permuted_conflicts = 2;     // extra wavefronts for each access through the permutation
  double permuted_instructions = 6;  // for each item
  double cycle_conflicts = 0.4;      // as odd_conflicts

  // Pipelines.
  double relayed_byte = 0.15;  // against one that crosses memory
  double spilled_byte = 0.5;   // more, when the passes are a third of the cache apart
  double relayed_latency = 800;
  double ticket_latency = 1000;
  double ticket_instructions = 60;
  double waiting = 0.2;    // more time, when the lag equals the chunks in flight
  double clearing = 4000;  // of the counters

  // Limits overlap imperfectly: their sum is a p-norm with this exponent.
  double overlap = 2.13;

  auto operator<=>(const CostModel&) const = default;
};

}  // namespace stockade
