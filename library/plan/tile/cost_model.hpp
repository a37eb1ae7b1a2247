// The constants of the planner's cost model, in cycles of a multiprocessor unless stated.
// They are fitted together, so each is a weight rather than a property of the hardware: see
// docs/tuning.md.
#pragma once

#include <compare>

namespace stockade {

struct CostModel {
  double submission = 4000;  // of a kernel by the host
  double launch = 2720;

  // Memory. Besides its own bytes, each piece that a run touches costs as much as this many.
  double load_sector_bytes = 31.1;
  double store_sector_bytes = 72.8;  // those that it shares with another tile
  double sweep_sector_bytes = 1.69;  // those that it fills in two instructions, of 16 to an item
  double late_sector_bytes = 33.4;   // more, if those are in different turns
  double store_run_bytes = 10.5;
  double memory_efficiency = 1;
  double cached_speedup = 1.24;  // when the data fits the last-level cache

  // The last-level cache.
  double cache_request = 0.944;
  double store_requests = 3.45;  // against those of a load
  double cache_lookup = 3.39;
  double cache_table_byte = 0.0625;

  // Arithmetic, and the unit that serves shared memory and the first-level cache.
  double instruction = 0.198;        // for a warp
  double idle_turn = 0.631;          // of a warp that has no item, against one that has
  double stalled_warps = 2.73;       // of a multiprocessor, which hide no latency of the others
  double digit_instructions = 6.62;  // for each digit of an item that loads or stores
  double mirror_instructions = 24.6;
  double plane_mirror_instructions = 56.1;  // more, for each further axis
  double copy_instructions = 13.8;
  double chirp_instructions = 28.1;     // for each value
  double exchange_instructions = 29.7;  // for each value
  double wavefront = 0.929;             // 128 bytes
  double lockstep = 0.637;              // more for each, when no other block fills the pauses
  double table_wavefronts = 1.07;       // against an access to shared memory
  double odd_conflicts = 0.369;      // extra wavefronts for each, when lines do not fill the banks
  double code_instructions = 43300;  // a kernel this long takes twice the time for each
  double code_exponent = 0.558;

  // A block that has the multiprocessor to itself.
  double thread_start = 0.968;
  double load_latency = 1890;
  double cached_latency = 10.8;
  double line_residence = 530;  // how long a load holds its line of the first-level cache
  double factor_latency = 935;
  double twiddle_latency = 88.5;      // for each of the step that loads
  double eager_twiddle_latency = 11;  // with a first-level cache of 128 KiB
  double reload = 0.403;              // more latency, for each round of loads after the first
  double step_latency = 143;
  double lone_instruction = 0.844;

  // Clusters.
  double exchange_latency = 23.2;
  double exchange_byte = 0.0302;
  double exchange_run_bytes = 44.3;
  double ragged_sender = 0.061;     // more, when a block sends parts of lines
  double spectrum_exchange = 1.35;  // more, on the way to a pre-process
  double cluster_idleness = 0.019;  // for each block: multiprocessors that no cluster fits
  double odd_cluster = 0.14;        // more, when the blocks are not a power of two

  // Rader's algorithm.
  double permuted_conflicts = 0.465;    // extra wavefronts for each access through the permutation
  double permuted_instructions = 16.4;  // for each item
  double cycle_conflicts = 0.12;        // as odd_conflicts

  // Pipelines.
  double relayed_byte = 0.224;  // against one that crosses memory
  double spilled_byte = 0.498;  // more, when the passes are a third of the cache apart
  double relayed_latency = 978;
  double ticket_latency = 2160;
  double ticket_instructions = 596;
  double waiting = 0.127;  // more time, when the lag equals the chunks in flight
  double clearing = 2900;  // of the counters

  // Limits overlap imperfectly: their sum is a p-norm with this exponent.
  double overlap = 3.76;

  auto operator<=>(const CostModel&) const = default;
};

}  // namespace stockade
