#include "platform/platform.hpp"

#include "common/environment.hpp"
#include "common/error.hpp"
#include "plan/tile/generic.hpp"

namespace stockade::platform {
namespace {

using environment::variable;

bool wants_generic_kernels() {
  const std::string_view kind = variable("STOCKADE_KERNELS");
  if (kind.empty()) return !has_compiler();
  if (kind == "generic" || kind == "specialized") return kind == "generic";
  throw Error(Fault::device, "STOCKADE_KERNELS must be specialized or generic");
}

}  // namespace

DeviceLimits device_limits() {
  const std::string_view name = variable("STOCKADE_LIMITS");
  const auto limits = name.empty() ? query_limits() : named_limits(name);
  if (!limits) {
    throw Error(Fault::device, "STOCKADE_LIMITS must be h100, amd-wave64, amd-wave32 or host");
  }
  return wants_generic_kernels() ? for_generic_kernels(*limits) : *limits;
}

}  // namespace stockade::platform
