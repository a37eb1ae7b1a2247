// The constants of the planner's cost model, in cycles of a multiprocessor unless stated.
// They are fitted together, so each is a weight rather than a property of the hardware: see
// docs/tuning.md.
#pragma once

#include <compare>

namespace stockade {

struct CostModel {
  double submission = 4000;  // of a kernel by the host
  double launch = 2560;
  double block_start = 45.9;

  // Memory. Besides its own bytes, each piece that a run touches costs as much as this many.
  double load_sector_bytes = 13;
  double store_sector_bytes = 67.2;  // those that it shares with another tile
  double sweep_sector_bytes = 11.6;  // those that it fills in two instructions
  double store_run_bytes = 11.1;
  double memory_efficiency = 1.05;
  double cached_speedup = 1.13;  // when the data fits the last-level cache

  // The last-level cache.
  double cache_byte = 0.000891;
  double cache_request = 0.858;
  double store_requests = 2.66;  // against those of a load
  double cache_lookup = 0.982;
  double cache_table_byte = 0.0403;

  // Arithmetic, and the unit that serves shared memory and the first-level cache.
  double instruction = 0.126;  // for a warp
  double idle_turn = 0.689;      // of a warp that has no item, against one that has
  double division_instructions = 0.496;
  double mirror_instructions = 85.7;
  double copy_instructions = 6.54;
  double fold_instructions = 1.03;      // for each value
  double chirp_instructions = 33;     // for each value
  double exchange_instructions = 13.8;  // for each value
  double factor_lookup = 0.0549;
  double wavefront = 0.704;       // 128 bytes
  double table_wavefronts = 0.876;  // against an access to shared memory
  double store_line_wavefronts = 0.0237;
  double odd_conflicts = 0.555;      // extra wavefronts for each, when lines do not fill the banks
  double code_instructions = 13500;  // a kernel this long takes twice the time for each
  double code_exponent = 0.357;
  double table_miss = 9.52e-05;  // for each byte of tables that outgrow the first-level cache

  // A block that has the multiprocessor to itself.
  double load_latency = 1220;
  double cached_latency = 13.6;
  double line_residence = 1270;  // how long a load holds its line of the first-level cache
  double factor_latency = 868;
  double first_table_latency = 112;  // for each further item of the step that loads
  double table_latency = 79.3;  // for each item of the others
  double step_latency = 109;
  double lone_instruction = 0.941;

  // Clusters.
  double exchange_latency = 104;
  double exchange_byte = 0.0237;
  double exchange_run_bytes = 54.8;
  double ragged_exchange = 0.376;    // more, when a warp's values go to several blocks
  double ragged_sender = 0.587;  // more, when they fill parts of lines there
  double spectrum_exchange = 1.57;  // more, on the way to a pre-process
  double cluster_idleness = 0.0176;  // for each block: multiprocessors that no cluster fits
  double cluster_fragments = 0.0314;  // the same, for a cluster of few blocks to a multiprocessor

  // Rader's algorithm.
  double permuted_conflicts = 0.601;     // extra wavefronts for each access through the permutation
  double permuted_instructions = 16;  // for each item
  double cycle_conflicts = 0.142;      // as odd_conflicts

  // Pipelines.
  double relayed_byte = 0.217;  // against one that crosses memory
  double spilled_byte = 0.409;   // more, when the passes are a third of the cache apart
  double relayed_latency = 975;
  double ticket_latency = 676;
  double ticket_instructions = 326;
  double waiting = 0.13;    // more time, when the lag equals the chunks in flight
  double clearing = 2300;  // of the counters

  // Limits overlap imperfectly: their sum is a p-norm with this exponent.
  double overlap = 2.26;

  auto operator<=>(const CostModel&) const = default;
};

}  // namespace stockade
