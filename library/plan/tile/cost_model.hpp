// The constants of the planner's cost model, in cycles of a multiprocessor unless stated.
// They are fitted together, so each is a weight rather than a property of the hardware: see
// docs/tuning.md.
#pragma once

#include <compare>

namespace stockade {

struct CostModel {
  double submission = 4000;  // of a kernel by the host
  double launch = 2520;
  double block_start = 7.9;

  // Memory. Besides its own bytes, each piece that a run touches costs as much as this many.
  double load_sector_bytes = 14.1;
  double store_sector_bytes = 78.7;  // those that it shares with another tile
  double sweep_sector_bytes = 1.75;  // those that it fills in two instructions
  double store_run_bytes = 10.7;
  double memory_efficiency = 1.04;
  double cached_speedup = 1.16;  // when the data fits the last-level cache

  // The last-level cache.
  double cache_request = 0.592;
  double store_requests = 4.75;  // against those of a load
  double cache_lookup = 1.12;
  double cache_table_byte = 0.0412;

  // Arithmetic, and the unit that serves shared memory and the first-level cache.
  double instruction = 0.135;        // for a warp
  double idle_turn = 0.546;          // of a warp that has no item, against one that has
  double digit_instructions = 5.36;  // for each digit of an item that loads or stores
  double mirror_instructions = 33.9;
  double plane_mirror_instructions = 90.5;  // more, for each further axis
  double copy_instructions = 11.8;
  double fold_instructions = 5.96;      // for each value
  double chirp_instructions = 28.8;     // for each value
  double exchange_instructions = 14.2;  // for each value
  double wavefront = 0.58;              // 128 bytes
  double table_wavefronts = 1.56;       // against an access to shared memory
  double odd_conflicts = 0.5;        // extra wavefronts for each, when lines do not fill the banks
  double code_instructions = 12000;  // a kernel this long takes twice the time for each
  double code_exponent = 0.381;

  // A block that has the multiprocessor to itself.
  double load_latency = 1040;
  double cached_latency = 8.15;
  double line_residence = 1300;  // how long a load holds its line of the first-level cache
  double factor_latency = 893;
  double first_table_latency = 114;  // for each further item of the step that loads
  double table_latency = 54.3;       // for each item of the others
  double step_latency = 182;
  double lone_instruction = 0.92;

  // Clusters.
  double exchange_latency = 43.5;
  double exchange_byte = 0.027;
  double exchange_run_bytes = 48.1;
  double ragged_exchange = 0.418;    // more, when a warp's values go to several blocks
  double ragged_sender = 0.596;      // more, when they fill parts of lines there
  double spectrum_exchange = 1.47;   // more, on the way to a pre-process
  double cluster_idleness = 0.0176;  // for each block: multiprocessors that no cluster fits
  double cluster_fragments = 0.011;  // the same, for a cluster of few blocks to a multiprocessor

  // Rader's algorithm.
  double permuted_conflicts = 0.623;    // extra wavefronts for each access through the permutation
  double permuted_instructions = 18.1;  // for each item
  double cycle_conflicts = 0.207;       // as odd_conflicts

  // Pipelines.
  double relayed_byte = 0.212;  // against one that crosses memory
  double spilled_byte = 0.423;  // more, when the passes are a third of the cache apart
  double relayed_latency = 941;
  double ticket_latency = 808;
  double ticket_instructions = 316;
  double waiting = 0.112;  // more time, when the lag equals the chunks in flight
  double clearing = 2880;  // of the counters

  // Limits overlap imperfectly: their sum is a p-norm with this exponent.
  double overlap = 2.32;

  auto operator<=>(const CostModel&) const = default;
};

}  // namespace stockade
