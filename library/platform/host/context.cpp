// A device of the CPU's runtime is one context from each reset to the next.
#include "platform/context.hpp"

#include "platform/check.hpp"
#include "platform/host/runtime.hpp"

namespace stockade::platform {

Context context_of(hipStream_t /*stream*/) { return {host::context_number(current_device())}; }

Context owner_of(const void* memory) noexcept { return {host::context_number_of(memory)}; }

bool InContext::enter(const Context& /*context*/) noexcept { return false; }

void InContext::leave() noexcept {}

}  // namespace stockade::platform
