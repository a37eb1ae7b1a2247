// The order of a pass's lines where each has its own part of a table, such as a chirp or a
// spectrum, which a whole batch of transforms shares.
#pragma once

#include "plan/device_limits.hpp"
#include "plan/kernel/pass.hpp"

namespace stockade {

// A large table would leave the cache before the next transform needs it. This takes one slice of
// it through the batch, and then the next. The batch is tidy, and the pass is alone in its kernel.
void reuse_table(Pass& pass, const DeviceLimits& limits);

}  // namespace stockade
