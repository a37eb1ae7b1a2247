// Turns the runtime's errors into exceptions.
#pragma once

#include <hip/hip_runtime_api.h>

namespace stockade::platform {

// Throws an Error that says `what` failed, unless the call succeeded.
void check(hipError_t result, const char* what);

int current_device();

}  // namespace stockade::platform
