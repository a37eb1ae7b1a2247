// The weights by which the search ranks designs; plan/cost applies them. They are fitted together,
// so none is a property of the hardware: see docs/tuning.md.
#pragma once

#include <compare>

namespace stockade {

// A name that ends in _bytes is a price in bytes of traffic, and one that ends in _instructions is
// in instructions. The others are in cycles of a multiprocessor, unless they are called a factor.
struct CostModel {
  double submission = 4000;  // for the host to enqueue a kernel
  double launch = 2250;      // for the device to start it

  // Memory. A run of consecutive bytes costs its length, and these besides.
  double load_sector_bytes = 24.2;   // for each sector that a load uses only in part
  double store_sector_bytes = 67.8;  // for each sector that a store shares with another tile
  double late_sector_bytes = 14.1;   // for each sector filled in two turns, with items of 16 values
  double load_run_bytes = 8.76;      // for each run loaded
  double store_run_bytes = 7.33;     // for each run stored
  double load_line_bytes = 0.494;    // for each cache line that a warp uses only in part
  double crowded_byte = 0.0203;      // factor on all traffic, added when the first cache has 64 KiB
  double memory_efficiency = 1.02;   // factor on the bandwidth
  double cached_speedup = 1.2;       // factor on the bandwidth, when the data fits the last cache

  // These grow with the bytes that a multiprocessor's tiles move together, and hold at 256 KiB.
  double scattered_byte = 0.0137;        // factor on all traffic, added
  double scattered_sector_bytes = 29.7;  // for each sector that a store shares with another tile
  double split_sector_bytes = 8.59;      // for each sector that two instructions fill
  double mirrored_row_bytes = 42.1;      // for each row of a plane whose halves distant items store

  // The last-level cache.
  double cache_lookup = 3.11;        // for each twiddle factor between passes
  double cache_table_byte = 0.0916;  // for each byte of a table that misses the first cache

  // Arithmetic, and the unit that serves shared memory and the first-level cache.
  double instruction = 0.131;         // to issue one for a warp
  double idle_turn = 1.03;            // factor for a warp that has no item, against one that has
  double item_instructions = 22.5;    // for each item
  double digit_instructions = 1.14;   // for each digit of an item that loads or stores
  double half_instructions = 2.48;    // for each value converted from or to 16 bits
  double mirror_instructions = 25.8;  // for each item of a pre- or post-process
  double plane_mirror_instructions = 94.3;  // added to those for each further axis
  double copy_instructions = 3.58;          // for each item of a sweep that only copies
  double chirp_instructions = 27.2;         // for each value, in a convolution of several passes
  double exchange_instructions = 12.2;      // for each value sent within a cluster
  double cached_instructions = 2640;  // the length of a kernel that misses half its instructions
  double instruction_fetch = 0.364;   // for each instruction missed
  double long_code = 0.1;             // factor on issuing, added in a kernel of that length
  double wavefront = 0.931;           // for one turn of that unit, which moves 128 bytes
  double line_wavefronts = 0.444;     // turns for each cache line that a global access touches
  double table_wavefronts = 0.767;    // factor for a table's entry, against shared memory
  double odd_conflicts = 0.357;  // extra turns per access, when the items do not fill the banks

  // The time of a block that has the multiprocessor to itself.
  double thread_start = 0.828;      // for each of its threads
  double load_latency = 879;        // for the first round of loads
  double reload_latency = 2270;     // for each later round
  double load_interval = 55.6;      // for each load of a thread
  double twiddle_latency = 125;     // for each twiddle that a thread reads after its loads
  double cached_latency = 0.0339;   // factor on those four, when the data fits the last cache
  double line_residence = 0.162;    // for each cache line loaded, when the first cache has 64 KiB
  double crowding_exponent = 4.44;  // that time grows as (64 KiB / the cache's size) to this power
  double line_drain = 1.34;         // for each cache line of the last round of stores
  double line_burst = 0.0378;       // for each cache line stored, times the values of an item
  double table_byte_latency = 0.0608;   // for each byte of a table that misses the first cache
  double factor_latency = 1010;         // to make the twiddle factors between passes
  double step_latency = 171;            // for each round of a sweep that does not load
  double later_twiddle_latency = 56.4;  // for each item with twiddles in such a sweep
  double lone_instruction = 1.07;       // for each instruction of one thread

  // Clusters.
  double exchange_byte = 0.0331;       // for each byte sent to another block
  double exchange_run_bytes = 8.86;    // for each run sent
  double exchange_sector_bytes = 143;  // for each sector that a run fills only in part
  double ragged_sender = 0.302;        // factor added when a block sends parts of cache lines
  double spectrum_exchange = 0.203;    // factor added when the receiver starts with a pre-process
  double cluster_idleness = 0.0163;    // factor added for each block of a cluster
  double odd_cluster = 0.011;          // added to that when the blocks are not a power of two

  // Rader's algorithm.
  double permuted_conflicts = 1.46;     // extra turns per access through the permutation
  double permuted_instructions = 2.08;  // for each item that goes through it
  double cycle_conflicts = 0.276;       // in place of odd_conflicts

  // Pipelines.
  double relayed_byte = 0.173;     // factor for a byte between passes, against one in memory
  double spilled_byte = 0.377;     // added to that when passes are a third of the cache apart
  double relayed_latency = 0.715;  // in place of cached_latency, for loads between passes
  double relayed_load_line_bytes = 12.1;   // for each cache line that a warp loads only in part
  double relayed_store_line_bytes = 47.4;  // for each cache line that a tile stores only in part
  double announcing = 2510;                // to tell the next pass that a tile is stored
  double ticket_latency = 1950;            // for a block to get its ticket
  double ticket_counting = 1400;           // of the last-level cache, for each ticket
  double waiting = 0.0825;                 // factor on latency, added when lag = chunks in flight
  double clearing = 2900;                  // to clear the counters

  // Factors on the bounds from wavefronts and latency, against a kernel of one axis and one pass.
  double plane_wavefronts = 0.772;
  double plane_latency = 0.921;
  double cluster_wavefronts = 0.747;
  double cluster_latency = 1.33;
  double pipeline_wavefronts = 1.18;
  double pipeline_latency = 0.867;
  double bluestein_latency = 0.7;

  // Bounds overlap imperfectly, so they add up as a p-norm with these exponents.
  double inner_overlap = 1.9;     // for the bounds within a multiprocessor
  double overlap = 3.54;          // for those and memory, with one resident block
  double overlap_growth = 0.253;  // `overlap` grows as the resident blocks to this power

  auto operator<=>(const CostModel&) const = default;
};

}  // namespace stockade
