// The constants of the planner's cost model, in cycles of a multiprocessor unless stated.
// They are fitted together, so each is a weight rather than a property of the hardware: see
// docs/tuning.md.
#pragma once

#include <compare>

namespace stockade {

struct CostModel {
  double submission = 4000;  // of a kernel by the host
  double launch = 2250;

  // Memory. Besides its own bytes, each piece that a run touches costs as much as this many.
  double load_sector_bytes = 24.2;
  double store_sector_bytes = 67.8;  // those that it shares with another tile
  double late_sector_bytes = 14.1;   // those that it fills in two turns, of 16 values to an item
  double load_run_bytes = 8.76;
  double store_run_bytes = 7.33;
  double load_line_bytes = 0.494;  // each line that a warp touches beyond those it fills
  double crowded_byte = 0.0203;    // more, with a first-level cache of 64 KiB
  double memory_efficiency = 1.02;
  double cached_speedup = 1.2;  // when the data fits the last-level cache

  // More, when a multiprocessor's tiles move 256 KiB together.
  double scattered_byte = 0.0137;
  double scattered_sector_bytes = 29.7;  // shared with another tile
  double split_sector_bytes = 8.59;      // filled by two instructions
  double mirrored_row_bytes = 42.1;      // a plane's row, whose halves two distant items store

  // The last-level cache.
  double cache_lookup = 3.11;
  double cache_table_byte = 0.0916;

  // Arithmetic, and the unit that serves shared memory and the first-level cache.
  double instruction = 0.131;  // for a warp
  double idle_turn = 1.03;     // of a warp that has no item, against one that has
  double item_instructions = 22.5;
  double digit_instructions = 1.14;  // for each digit of an item that loads or stores
  double half_instructions = 2.48;   // for each value converted
  double mirror_instructions = 25.8;
  double plane_mirror_instructions = 94.3;  // more, for each further axis
  double copy_instructions = 3.58;
  double chirp_instructions = 27.2;     // for each value
  double exchange_instructions = 12.2;  // for each value
  double cached_instructions = 2640;    // a kernel this long misses half of them
  double instruction_fetch = 0.364;
  double long_code = 0.1;           // more time for each instruction of a kernel that long
  double wavefront = 0.931;         // 128 bytes
  double line_wavefronts = 0.444;   // for each line of global memory that an access touches
  double table_wavefronts = 0.767;  // against an access to shared memory
  double odd_conflicts = 0.357;     // extra wavefronts for each, when lines do not fill the banks

  // A block that has the multiprocessor to itself.
  double thread_start = 0.828;
  double load_latency = 879;
  double reload_latency = 2270;        // for each round of loads after the first
  double load_interval = 55.6;         // for each load of a thread
  double twiddle_latency = 125;        // for each that a thread reads after its loads
  double cached_latency = 0.0339;      // against all these
  double line_residence = 0.162;       // of a load in a first-level cache of 64 KiB
  double crowding_exponent = 4.44;     // how that grows as the cache shrinks
  double line_drain = 1.34;            // for each line stored
  double line_burst = 0.0378;          // more, for each value of an item
  double table_byte_latency = 0.0608;  // of those that miss the first-level cache
  double factor_latency = 1010;
  double step_latency = 171;
  double later_twiddle_latency = 56.4;  // for each item of a step that does not load
  double lone_instruction = 1.07;

  // Clusters.
  double exchange_byte = 0.0331;
  double exchange_run_bytes = 8.86;
  double exchange_sector_bytes = 143;  // each that a run touches beyond those it fills
  double ragged_sender = 0.302;        // more, when a block sends parts of lines
  double spectrum_exchange = 0.203;    // more, on the way to a pre-process
  double cluster_idleness = 0.0163;    // for each block: multiprocessors that no cluster fits
  double odd_cluster = 0.011;          // more for each, when they are not a power of two

  // Rader's algorithm.
  double permuted_conflicts = 1.46;     // extra wavefronts for each access through the permutation
  double permuted_instructions = 2.08;  // for each item
  double cycle_conflicts = 0.276;       // as odd_conflicts

  // Pipelines.
  double relayed_byte = 0.173;             // against one that crosses memory
  double spilled_byte = 0.377;             // more, when the passes are a third of the cache apart
  double relayed_latency = 0.715;          // as cached_latency
  double relayed_load_line_bytes = 12.1;   // each line that a warp touches beyond those it fills
  double relayed_store_line_bytes = 47.4;  // each line that a tile does
  double announcing = 2510;                // that a tile is stored
  double ticket_latency = 1950;
  double ticket_counting = 1400;  // in the last-level cache
  double waiting = 0.0825;        // more time, when the lag equals the chunks in flight
  double clearing = 2900;         // of the counters

  // The weights of two limits, against those in a kernel of one axis and one pass.
  double plane_wavefronts = 0.772;
  double plane_latency = 0.921;
  double cluster_wavefronts = 0.747;
  double cluster_latency = 1.33;
  double pipeline_wavefronts = 1.18;
  double pipeline_latency = 0.867;
  double bluestein_latency = 0.7;

  // Limits overlap imperfectly: their sum is a p-norm with these exponents.
  double inner_overlap = 1.9;     // those within a multiprocessor
  double overlap = 3.54;          // they and memory, with one resident block
  double overlap_growth = 0.253;  // a power of the resident blocks

  auto operator<=>(const CostModel&) const = default;
};

}  // namespace stockade
