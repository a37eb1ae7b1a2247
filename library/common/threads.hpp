// How the library spreads its own work over threads.
#pragma once

#include <future>

namespace stockade {

// For std::async: a thread of its own or, if none can be started, the one that asks for the result.
inline constexpr std::launch in_parallel = std::launch::async | std::launch::deferred;

}  // namespace stockade
