// Two or three passes over a large batch cross memory only once if they take it a transform at a
// time, because what lies between them then stays in the last-level cache.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "plan/contest.hpp"

namespace stockade {

// The passes that make up a transform, and where the data lies between them.
struct Chain {
  std::vector<Pass> passes;
  Role between;
  int64_t temporary_bytes;
};

using ChainOf = std::function<Chain(const Problem&)>;

// Enters one kernel for the passes that `chain_of` gives for a chunk of the problem's batch.
void try_pipeline(Contest& contest, const ChainOf& chain_of);

// Where the cache is too small for all three passes of a chain, it may still hold the first two.
// Enters those as one kernel, and the third as another.
void try_pipeline_of_two(Contest& contest, const std::string& algorithm, const ChainOf& chain_of);

}  // namespace stockade
