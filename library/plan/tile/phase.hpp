// Spells one pass of a kernel out as a list of steps.
#pragma once

#include <string>
#include <vector>

#include "plan/tile/layout.hpp"
#include "plan/tile/recipe.hpp"
#include "plan/tile/steps.hpp"

namespace stockade {

struct Phase {
  const Pass& pass;
  const Tile& tile;
  std::vector<Step> steps;
  Layout layout;
  TwiddleFactors factors;
  int threads = 0;
  int registers = 0;   // of each thread
  bool loads = false;  // from global memory
  int first_factor_slot = 0;
  int counter_slot = 0;  // not 0: it ends in an exchange, which counts here

  [[nodiscard]] bool convolves() const {
    return tile.bluestein || pass.kind == PassKind::convolution;
  }
};

// Adds what the steps look up to `tables`.
std::vector<std::string> spell(const Phase& phase, std::string source, std::string sink,
                               Tables& tables);

// The sink that puts the results of `phase` where the next phase of a cluster keeps them.
std::string scatter(const Phase& phase, const Phase& next);

}  // namespace stockade
