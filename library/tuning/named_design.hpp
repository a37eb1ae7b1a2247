// From the name of a design back to the design.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "plan/kernel/design.hpp"

namespace stockade {

// The design that to_string() gave this name, if it can run, whether or not a search would find it.
std::optional<Design> design_named(const std::string& name, std::span<const Pass> passes,
                                   const DeviceLimits& limits);

}  // namespace stockade
