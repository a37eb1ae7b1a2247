// The constants of the planner's cost model, in cycles of a multiprocessor unless stated.
// They are fitted together, so each is a weight rather than a property of the hardware: see
// docs/tuning.md.
#pragma once

#include <compare>

namespace stockade {

struct CostModel {
  double submission = 4000;  // of a kernel by the host
  double launch = 2420;
  double block_start = 21.9;

  // Memory. Besides its own bytes, each piece that a run touches costs as much as this many.
  double load_sector_bytes = 9.77;
  double store_sector_bytes = 57.2;  // those that it shares with another tile
  double sweep_sector_bytes = 13.5;  // those that it fills in two instructions
  double store_run_bytes = 9.68;
  double memory_efficiency = 1.05;
  double cached_speedup = 1.11;  // when the data fits the last-level cache

  // The last-level cache.
  double cache_byte = 0.0039;
  double cache_request = 1.16;
  double store_requests = 1.69;  // against those of a load
  double cache_lookup = 0.576;
  double cache_table_byte = 0.0384;

  // Arithmetic, and the unit that serves shared memory and the first-level cache.
  double instruction = 0.118;  // for a warp
  double idle_turn = 0.749;      // of a warp that has no item, against one that has
  double division_instructions = 1.93;
  double mirror_instructions = 68.3;
  double copy_instructions = 27.9;
  double fold_instructions = 13.9;      // for each value
  double chirp_instructions = 39.2;     // for each value
  double exchange_instructions = 14.2;  // for each value
  double factor_lookup = 0.384;
  double wavefront = 0.667;       // 128 bytes
  double table_wavefronts = 0.794;  // against an access to shared memory
  double store_line_wavefronts = 0.219;
  double odd_conflicts = 0.625;      // extra wavefronts for each, when lines do not fill the banks
  double code_instructions = 12200;  // a kernel this long takes twice the time for each
  double code_exponent = 0.321;
  double table_miss = 0.000748;  // for each byte of tables that outgrow the first-level cache

  // A block that has the multiprocessor to itself.
  double load_latency = 1180;
  double cached_latency = 76.3;
  double line_residence = 1250;  // how long a load holds its line of the first-level cache
  double factor_latency = 614;
  double step_latency = 200;
  double lone_instruction = 0.832;

  // Clusters.
  double exchange_latency = 213;
  double exchange_byte = 0.0187;
  double exchange_run_bytes = 70.8;
  double ragged_exchange = 0.564;    // more, when a warp's values go to several blocks
  double cluster_idleness = 0.0218;  // for each block: multiprocessors that no cluster fits
  double cluster_fragments = 0.0745;  // the same, for a cluster of few blocks to a multiprocessor

  // Rader's algorithm.
  double permuted_conflicts = 0.702;     // extra wavefronts for each access through the permutation
  double permuted_instructions = 24.8;  // for each item
  double cycle_conflicts = 0.265;      // as odd_conflicts

  // Pipelines.
  double relayed_byte = 0.253;  // against one that crosses memory
  double spilled_byte = 0.404;   // more, when the passes are a third of the cache apart
  double relayed_latency = 705;
  double ticket_latency = 605;
  double ticket_instructions = 112;
  double waiting = 0.16;    // more time, when the lag equals the chunks in flight
  double clearing = 3090;  // of the counters

  // Limits overlap imperfectly: their sum is a p-norm with this exponent.
  double overlap = 2.23;

  auto operator<=>(const CostModel&) const = default;
};

}  // namespace stockade
