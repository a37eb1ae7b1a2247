// The limits of a well-known device of each architecture.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "plan/device_limits.hpp"

namespace stockade {

// By the name of its architecture, such as "gfx942" or "sm_80", or by one of profile_names().
std::optional<DeviceLimits> named_limits(std::string_view name);

// A CPU with vectors of that size. Its cores do not count, so the bits depend on nothing else.
DeviceLimits cpu_profile(int vector_bytes);

// For messages.
std::string profile_names();

// For any name that starts with "gfx" or "sm_": its own profile, or that of its nearest relative.
DeviceLimits nearest_profile(std::string_view architecture);

}  // namespace stockade
