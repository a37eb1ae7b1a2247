// The kernels that serve every size are part of the library, so that it runs with no compiler.
#pragma once

#include <string_view>

#include "kernels/arguments.hpp"

namespace stockade::platform {

// See STOCKADE_ENTRY in kernels/targets/host.hpp.
using Entry = const char*(const kernels::Byte* launch, kernels::Int64 first, kernels::Int64 last,
                          bool checked);

// Null if no kernel of that name is built in.
Entry* built_in_entry(std::string_view name);

}  // namespace stockade::platform
