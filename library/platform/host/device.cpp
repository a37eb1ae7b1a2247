#include <cstdlib>
#include <string_view>

#include "platform/platform.hpp"

namespace stockade::platform {

DeviceLimits query_limits(int /*device*/) { return named_limits("host").value(); }

// Kernels that look for races are code of another kind, so they count as another architecture.
std::string architecture(int /*device*/) {
  const char* checked = std::getenv("STOCKADE_HOST_CHECK");
  return checked != nullptr && std::string_view(checked) == "1" ? "checked" : "cpu";
}

}  // namespace stockade::platform
