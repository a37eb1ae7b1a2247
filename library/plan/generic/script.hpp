// Spells out a kernel of a generic design: a name that only the precision and callbacks decide,
// and the rest as arguments.
#pragma once

#include "kernels/arguments.hpp"
#include "plan/device_limits.hpp"
#include "plan/node.hpp"
#include "plan/tile/recipe.hpp"

namespace stockade {

Recipe generic_recipe(const Kernel& kernel, const DeviceLimits& limits);

// Sets the script, and the formats of both sides.
void write_script(const Kernel& kernel, kernels::Arguments& arguments);

}  // namespace stockade
