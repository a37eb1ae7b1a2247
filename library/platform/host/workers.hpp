// The threads that run a launch. They are OpenMP's.
#pragma once

#include <cstdint>
#include <functional>

#include "kernels/arguments.hpp"

namespace stockade::platform {

// That the calling thread may have now, itself included.
int64_t most_workers();

// A thread has one piece of memory for each of these.
enum class Scratch { shared, work };

// Takes numbers first .. last - 1, on memory that is its thread's own.
using Share = std::function<void(int64_t first, int64_t last, kernels::Byte* memory)>;

// Shares out the numbers below `count` among at most `workers` threads. Throws what they do.
void share_out(int64_t count, int64_t workers, Scratch scratch, int64_t bytes, const Share& share);

}  // namespace stockade::platform
