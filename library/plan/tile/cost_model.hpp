// The constants of the planner's cost model, in cycles of a multiprocessor unless stated.
// They are fitted together, so each is a weight rather than a property of the hardware: see
// docs/tuning.md.
#pragma once

#include <compare>

namespace stockade {

struct CostModel {
  double submission = 4000;  // of a kernel by the host
  double launch = 2570;
  double block_start = 45.2;

  // Memory. Besides its own bytes, each piece that a run touches costs as much as this many.
  double load_sector_bytes = 12.9;
  double store_sector_bytes = 67.4;  // those that it shares with another tile
  double sweep_sector_bytes = 11.8;  // those that it fills in two instructions
  double store_run_bytes = 11.1;
  double memory_efficiency = 1.04;
  double cached_speedup = 1.13;  // when the data fits the last-level cache

  // The last-level cache.
  double cache_request = 0.87;
  double store_requests = 2.67;  // against those of a load
  double cache_lookup = 1.06;
  double cache_table_byte = 0.0404;

  // Arithmetic, and the unit that serves shared memory and the first-level cache.
  double instruction = 0.126;  // for a warp
  double idle_turn = 0.687;    // of a warp that has no item, against one that has
  double mirror_instructions = 85.4;
  double copy_instructions = 6.8;
  double chirp_instructions = 32.8;     // for each value
  double exchange_instructions = 13.7;  // for each value
  double wavefront = 0.706;             // 128 bytes
  double table_wavefronts = 0.867;      // against an access to shared memory
  double odd_conflicts = 0.551;      // extra wavefronts for each, when lines do not fill the banks
  double code_instructions = 13200;  // a kernel this long takes twice the time for each
  double code_exponent = 0.354;

  // A block that has the multiprocessor to itself.
  double load_latency = 1210;
  double cached_latency = 11.1;
  double line_residence = 1270;  // how long a load holds its line of the first-level cache
  double factor_latency = 884;
  double first_table_latency = 110;  // for each further item of the step that loads
  double table_latency = 78.9;       // for each item of the others
  double step_latency = 109;
  double lone_instruction = 0.937;

  // Clusters.
  double exchange_latency = 90.7;
  double exchange_byte = 0.024;
  double exchange_run_bytes = 54.3;
  double ragged_exchange = 0.369;     // more, when a warp's values go to several blocks
  double ragged_sender = 0.586;       // more, when they fill parts of lines there
  double spectrum_exchange = 1.56;    // more, on the way to a pre-process
  double cluster_idleness = 0.0176;   // for each block: multiprocessors that no cluster fits
  double cluster_fragments = 0.0261;  // the same, for a cluster of few blocks to a multiprocessor

  // Rader's algorithm.
  double permuted_conflicts = 0.618;    // extra wavefronts for each access through the permutation
  double permuted_instructions = 15.7;  // for each item
  double cycle_conflicts = 0.139;       // as odd_conflicts

  // Pipelines.
  double relayed_byte = 0.219;  // against one that crosses memory
  double spilled_byte = 0.407;  // more, when the passes are a third of the cache apart
  double relayed_latency = 965;
  double ticket_latency = 678;
  double ticket_instructions = 325;
  double waiting = 0.133;  // more time, when the lag equals the chunks in flight
  double clearing = 2370;  // of the counters

  // Limits overlap imperfectly: their sum is a p-norm with this exponent.
  double overlap = 2.26;

  auto operator<=>(const CostModel&) const = default;
};

}  // namespace stockade
