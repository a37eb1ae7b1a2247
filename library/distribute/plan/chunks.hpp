// How a phase's parts are cut up to leave. Every process finds the same cuts.
#pragma once

#include "distribute/plan/route.hpp"

namespace stockade::distribute {

// The rounds of the redistribution between two phases.
int64_t round_count(const Phase& from, const Phase& to, int64_t chunk_bytes);

// Slices of a part that are transformed one at a time.
struct ChunkGrid {
  size_t axis = batch_axis;
  int64_t count = 1;  // at most one for each round

  // Those from `first` up to `end`, of the part as it arrives or as it leaves.
  [[nodiscard]] Box range(const Box& part, int64_t first, int64_t end) const {
    return part.with_range(axis, part.slice(axis, first, count).lower[axis],
                           part.slice(axis, end, count).lower[axis]);
  }
};

ChunkGrid chunks_of(const Part& part, const Phase& from, const Phase& to, int64_t rounds);

}  // namespace stockade::distribute
