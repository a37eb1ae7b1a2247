// A transform of several axes is one of some axes, batched over the others, then the reverse.
// The halved axis of a real transform goes first on the way forward and last on the way back.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "problem/problem.hpp"

namespace stockade {

// The batch of each starts with the axes of the other.
struct Halves {
  Problem first;
  Problem second;
};

// The first `cut` axes are one half. The halves meet in memory with these strides.
Halves halves(const Problem& problem, size_t cut, const std::vector<int64_t>& strides,
              Storage storage);

// Gives the halves scales whose product is `scale`, and that keep what lies between them in range.
void share_scale(double scale, Halves& halves);

}  // namespace stockade
