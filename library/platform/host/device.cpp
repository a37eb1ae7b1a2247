#include "common/environment.hpp"
#include "platform/host/instruction_set.hpp"
#include "platform/platform.hpp"

namespace stockade::platform {

const bool runs_any_limits = true;

DeviceLimits query_limits() { return usual_limits(architecture(0)); }

// The kernels of GPUs are code of another kind, and so are those that look for races in them.
std::string architecture(int /*device*/) {
  if (environment::variable("STOCKADE_HOST_CHECK") == "1") return "checked";
  if (!environment::variable("STOCKADE_LIMITS").empty()) return "unchecked";
  return std::string(instruction_set().name);
}

}  // namespace stockade::platform
