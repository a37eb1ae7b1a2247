// An AMD device is its own context.
#include "platform/context.hpp"

#include "platform/check.hpp"

namespace stockade::platform {

Context context_of(hipStream_t /*stream*/) { return {static_cast<uint64_t>(current_device())}; }

Context owner_of(const void* /*memory*/) noexcept { return {}; }

bool InContext::enter(const Context& /*context*/) noexcept { return false; }

void InContext::leave() noexcept {}

}  // namespace stockade::platform
