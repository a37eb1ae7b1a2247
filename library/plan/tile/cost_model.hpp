// The constants of the planner's cost model, in cycles of a multiprocessor unless stated.
// They are fitted together, so each is a weight rather than a property of the hardware: see
// docs/tuning.md.
#pragma once

#include <compare>

namespace stockade {

struct CostModel {
  double submission = 4000;  // of a kernel by the host
  double launch = 2810;

  // Memory. Besides its own bytes, each piece that a run touches costs as much as this many.
  double load_sector_bytes = 29.6;
  double store_sector_bytes = 68.6;  // those that it shares with another tile
  double sweep_sector_bytes = 1.38;  // those that it fills in two instructions, of 16 to an item
  double late_sector_bytes = 44.4;   // more, if those are in different turns

  double store_run_bytes = 10.6;
  double memory_efficiency = 0.999;
  double cached_speedup = 1.24;  // when the data fits the last-level cache

  // The last-level cache.
  double cache_request = 0.932;
  double store_requests = 3.61;  // against those of a load
  double cache_lookup = 3.42;
  double cache_table_byte = 0.0631;

  // Arithmetic, and the unit that serves shared memory and the first-level cache.
  double instruction = 0.186;        // for a warp
  double idle_turn = 0.614;          // of a warp that has no item, against one that has
  double stalled_warps = 4.66;       // of a multiprocessor, which hide no latency of the others
  double prime_flop = 1.11;          // of a radix past 28, against any other
  double digit_instructions = 7.93;  // for each digit of an item that loads or stores
  double mirror_instructions = 29.4;
  double plane_mirror_instructions = 59.6;  // more, for each further axis
  double copy_instructions = 14.1;
  double chirp_instructions = 29.2;     // for each value
  double exchange_instructions = 33.5;  // for each value
  double wavefront = 1.07;              // 128 bytes
  double table_wavefronts = 1.26;       // against an access to shared memory
  double odd_conflicts = 0.386;      // extra wavefronts for each, when lines do not fill the banks
  double code_instructions = 76500;  // a kernel this long takes twice the time for each
  double code_exponent = 0.529;

  // A block that has the multiprocessor to itself.
  double load_latency = 2080;
  double cached_latency = 17.8;
  double line_residence = 1170;  // how long a load holds its line of the first-level cache
  double residence_exponent = 1.49;
  double factor_latency = 1000;
  double twiddle_latency = 73.3;        // for each of the step that loads
  double eager_twiddle_latency = 16.2;  // with a first-level cache of 128 KiB
  double reload = 0.275;                // more latency, for each round of loads after the first
  double step_latency = 139;
  double lone_instruction = 0.691;

  // Clusters.
  double exchange_latency = 40.6;
  double exchange_byte = 0.0365;
  double exchange_run_bytes = 42.4;
  double ragged_sender = 0.0811;     // more, when a block sends parts of lines
  double spectrum_exchange = 1.36;   // more, on the way to a pre-process
  double cluster_idleness = 0.0181;  // for each block: multiprocessors that no cluster fits
  double odd_cluster = 0.137;        // more, when the blocks are not a power of two

  // Rader's algorithm.
  double permuted_conflicts = 0.451;    // extra wavefronts for each access through the permutation
  double permuted_instructions = 17.7;  // for each item
  double cycle_conflicts = 0.145;       // as odd_conflicts

  // Pipelines.
  double relayed_byte = 0.217;  // against one that crosses memory
  double spilled_byte = 0.493;  // more, when the passes are a third of the cache apart
  double relayed_latency = 1380;
  double ticket_latency = 1750;
  double ticket_instructions = 653;
  double waiting = 0.0843;  // more time, when the lag equals the chunks in flight
  double clearing = 11800;  // of the counters

  // Limits overlap imperfectly: their sum is a p-norm with this exponent.
  double overlap = 3.85;

  auto operator<=>(const CostModel&) const = default;
};

}  // namespace stockade
