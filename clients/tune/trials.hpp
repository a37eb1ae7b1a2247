// Times the candidates for one problem on the current device.
#pragma once

#include <cstddef>
#include <vector>

#include "clients/common/problem.hpp"
#include "clients/tune/candidates.hpp"

namespace stockade::tune {

struct Timed {
  Candidate candidate;
  double ms = 0;  // the median of the trials
};

struct Verdict {
  // The fastest of many is partly lucky, so these two come from trials of their own.
  Timed planned;
  Timed best;
  std::vector<Timed> all;
};

// Throws if a candidate's result differs from that of the planner's choice.
Verdict find_fastest(const clients::Problem& problem, const std::vector<Family>& families,
                     size_t trials);

}  // namespace stockade::tune
