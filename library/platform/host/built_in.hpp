// The kernels that serve every size are part of the library, so that it runs with no compiler.
#pragma once

#include <string_view>

#include "kernels/arguments.hpp"

namespace stockade::platform {

// Null if no kernel of that name is built in.
kernels::HostEntry* built_in_entry(std::string_view name);

}  // namespace stockade::platform
