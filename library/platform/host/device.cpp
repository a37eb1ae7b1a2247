#include "common/environment.hpp"
#include "platform/platform.hpp"

namespace stockade::platform {

const bool runs_any_limits = true;

DeviceLimits query_limits() { return named_limits("host").value(); }

// Kernels that look for races are code of another kind, so they count as another architecture.
std::string architecture(int /*device*/) {
  return environment::variable("STOCKADE_HOST_CHECK") == "1" ? "checked" : "cpu";
}

}  // namespace stockade::platform
