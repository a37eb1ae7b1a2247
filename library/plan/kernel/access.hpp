// How a tile lies in global memory, which decides the order of its threads and what it costs.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "plan/kernel/steps.hpp"

namespace stockade {

// The tile's axes and kernels::line_axis, from the densest in memory to the sparsest.
std::vector<int> memory_order(const Pass& pass, End end);

// Whether neighbouring threads should take neighbouring lines at this end.
bool lines_come_first(const Pass& pass, End end);

// Whether neighbouring lines are neighbours in memory, at either end.
bool has_columns(const Pass& pass);

// Whether the pass gets rows from the other blocks of its cluster; see kernels::Arrived.
bool arrives_in_rows(const Pass& pass);

// Whether the end holds reals, two to a complex value of the tile.
bool holds_pairs(const Pass& pass, const Tile& tile, End end);

// Whether a copy through shared memory could do the work of the end's Pick.
bool may_pick_in_tile(const Pass& pass, const Tile& tile, End end);

// Whether the end accesses single reals where a Pick finds them.
bool picks_in_memory(const Pass& pass, const Tile& tile, End end);

// Whether each access of the end moves one real.
bool takes_single_reals(const Pass& pass, const Tile& tile, End end);

// Whether both parts of each value are adjacent and keep the alignment of the first value.
bool is_interleaved(const Pass& pass, const Tile& tile, End end);

// Consecutive bytes of memory.
struct Run {
  double bytes;
  double alignment;  // it begins and ends on multiples of this many bytes

  // How many aligned pieces of `size` bytes it touches, on average.
  [[nodiscard]] double pieces(double size) const {
    return (bytes + size - (alignment < size ? alignment : size)) / size;
  }

  // How many more of those it touches than it fills.
  [[nodiscard]] double spare_pieces(double size) const { return pieces(size) - bytes / size; }
};

struct Access {
  double bytes;       // of the whole tile
  double lane_bytes;  // that a thread moves in one instruction
  Run in_tile;        // the longest run that the tile has
  Run in_sweep;       // the longest that consecutive threads touch in one instruction
  CacheUnits units;

  // The longest that a warp touches in one instruction.
  [[nodiscard]] Run in_warp() const {
    return {std::min(in_sweep.bytes, 32 * lane_bytes), in_sweep.alignment};
  }

  // How many more sectors, or cache lines, the tile touches than it fills, in runs like this.
  [[nodiscard]] double spare_sectors(const Run& run) const {
    return bytes / run.bytes * run.spare_pieces(units.sector_bytes);
  }

  [[nodiscard]] double spare_cache_lines(const Run& run) const {
    return bytes / run.bytes * run.pieces(units.line_bytes) - bytes / units.line_bytes;
  }

  // Whether some sectors that the tile covers take more than one instruction.
  [[nodiscard]] bool splits_sectors() const {
    return in_sweep.bytes < in_tile.bytes && in_sweep.alignment < units.sector_bytes;
  }
};

// The Tile::overlap that spares a kernel all stores of partial sectors, or 0 if there is none.
int aligning_overlap(std::span<const Pass> passes, const Tile& last_tile, CacheUnits units);
// Whether that can be other than 0 for any tile.
bool may_overlap(std::span<const Pass> passes);

// `sweep` is the one that loads or stores.
Access access_of(const Pass& pass, const Tile& tile, End end, const Sweep& sweep, CacheUnits units);

}  // namespace stockade
