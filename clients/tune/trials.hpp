// Times the candidates for one problem on the current device.
#pragma once

#include <cstddef>
#include <vector>

#include "clients/common/problem.hpp"
#include "execute/candidates.hpp"

namespace stockade::tune {

// Throws if a candidate's result differs from that of the planner's choice.
Verdict find_fastest(const clients::Problem& problem, const std::vector<Family>& families,
                     size_t trials);

}  // namespace stockade::tune
