// Callbacks that change nothing, for timing what having callbacks costs.
#pragma once

#include "clients/common/plan.hpp"
#include "clients/common/problem.hpp"

namespace stockade::bench {

// Null unless the problem asks for callbacks. Throws for half precision.
clients::Callbacks pass_through_callbacks(const clients::Problem& problem);

}  // namespace stockade::bench
