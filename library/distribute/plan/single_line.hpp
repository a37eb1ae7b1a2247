// One long transform and no batch: there is no other axis to cut, so the line itself is folded.
#pragma once

#include "distribute/plan/route.hpp"

namespace stockade::distribute {

// Whether the whole array is one line, long enough to be folded.
bool is_single_line(const FieldTransform& problem);

// The route's problem has two axes, and its bricks are pieces of the user's.
Route route_single_line(const FieldProblem& problem);

}  // namespace stockade::distribute
