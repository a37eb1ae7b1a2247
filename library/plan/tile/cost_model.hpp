// The weights by which the search ranks designs; plan/cost applies them. They are fitted together,
// so none is a property of the hardware: see docs/tuning.md. A device's profile has their values.
#pragma once

#include <compare>

namespace stockade {

// A name that ends in _bytes is a price in bytes of traffic, and one that ends in _instructions is
// in instructions. The others are in cycles of a multiprocessor, unless they are called a factor.
struct CostModel {
  double submission;  // for the host to enqueue a kernel
  double launch;      // for the device to start it
  double ramp;        // factor on the time of a block alone, which a kernel takes besides
  double last_wave;   // factor on the places that the last blocks leave empty

  // Memory. A run of consecutive bytes costs its length, and these besides.
  double load_sector_bytes;   // for each sector that a load uses only in part
  double store_sector_bytes;  // for each sector that a store shares with another tile
  double late_sector_bytes;   // for each sector filled in two turns, with items of 16 values
  double load_run_bytes;      // for each run loaded
  double store_run_bytes;     // for each run stored
  double load_line_bytes;     // for each cache line that a warp uses only in part
  double crowded_byte;        // factor on all traffic, added when the first cache has 64 KiB
  double cached_speedup;      // factor on the bandwidth, when the data fits the last cache
  double cache_fading;        // factor on that cache's size, from which on all traffic misses it

  // These grow with the bytes that a multiprocessor's tiles move together, and hold at 256 KiB.
  double scattered_byte;          // factor on all traffic, added
  double scattered_sector_bytes;  // for each sector that a store shares with another tile
  double split_sector_bytes;      // for each sector that two instructions fill

  // The last-level cache.
  double cache_lookup;      // for each twiddle factor between passes
  double cache_table_byte;  // for each byte of a table that misses the first cache

  // Arithmetic, and the unit that serves shared memory and the first-level cache.
  double instruction;                // to issue one for a warp
  double item_instructions;          // for each item
  double digit_instructions;         // for each digit of an item that loads or stores
  double half_instructions;          // for each value converted from or to 16 bits
  double plane_mirror_instructions;  // for each item of a pre- or post-process, and further axis
  double twin_instructions;          // for each such item, when it has a twin
  double exchange_instructions;      // for each value sent within a cluster
  double dividing_instructions;      // besides, when no shift finds its block
  double cached_instructions;        // the length of a kernel that misses half its instructions
  double instruction_fetch;          // for each instruction missed
  double wavefront;                  // for one turn of that unit, which moves 128 bytes
  double line_wavefronts;            // turns for each cache line that a global access touches
  double table_wavefronts;           // factor for a table's entry, against shared memory
  double odd_conflicts;              // extra turns per access, when the items do not fill the banks

  // The time of a block that has the multiprocessor to itself.
  double thread_start;           // for each of its threads
  double load_latency;           // for the first round of loads
  double reload_latency;         // for each later round
  double load_interval;          // for each load of a thread
  double twiddle_latency;        // for each twiddle that a thread reads after its loads
  double line_residence;         // for each cache line loaded, when the first cache has 64 KiB
  double crowding_exponent;      // that time grows as (64 KiB / the cache's size) to this power
  double line_drain;             // for each cache line of the last round of stores
  double line_burst;             // for each cache line stored, times the values of an item
  double table_byte_latency;     // for each byte of a table that misses the first cache
  double factor_latency;         // to make the twiddle factors between passes
  double step_latency;           // for each round of a sweep that does not load
  double later_twiddle_latency;  // for each item with twiddles in such a sweep

  // Clusters.
  double exchange_byte;          // for each byte sent to another block
  double exchange_sector_bytes;  // for each sector that a run fills only in part
  double cluster_launch;         // for the device to start clusters, besides
  double cluster_idleness;       // factor added for clusters of more than two blocks
  double large_cluster;          // added to that for those of more than half the most
  double empty_places;           // added to that, times the share of places that no cluster fits

  // Rader's algorithm.
  double permuted_conflicts;  // extra turns per access through the permutation
  double cycle_conflicts;     // in place of odd_conflicts

  // Pipelines.
  double relayed_byte;             // factor for a byte between passes, against one in memory
  double spilled_byte;             // added to that when they fill relay_room()
  double relayed_latency;          // factor on the latency of loads between passes
  double relayed_load_line_bytes;  // for each cache line that a warp loads only in part
  double announcing;               // to tell the next pass that a tile is stored
  double ticket_latency;           // for a block to get its ticket
  double ticket_counting;          // of the last-level cache, for each ticket
  double waiting;                  // factor on latency, added when lag = chunks in flight
  double clearing;                 // to clear the counters

  // Factors on the bounds from issue, wavefronts and latency, against a kernel of one axis and one
  // pass.
  double plane_wavefronts;
  double plane_latency;
  double cluster_issue;
  double cluster_wavefronts;
  double cluster_latency;
  double pipeline_issue;
  double pipeline_wavefronts;
  double pipeline_latency;
  double bluestein_latency;

  // Bounds overlap imperfectly, so they add up as a p-norm with these exponents.
  double inner_overlap;   // for the bounds within a multiprocessor
  double overlap;         // for those and memory, with one resident block
  double overlap_growth;  // `overlap` grows as the resident blocks to this power

  auto operator<=>(const CostModel&) const = default;
};

}  // namespace stockade
