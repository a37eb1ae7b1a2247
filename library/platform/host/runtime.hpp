// What the CPU's HIP runtime offers the engine and the tests beyond the HIP API.
#pragma once

#include <hip/hip_runtime_api.h>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>

#pragma GCC visibility push(default)
namespace stockade::host {

using Work = std::function<hipError_t()>;

// Runs `work` now and returns its result. If the stream is being captured, keeps it instead, to
// run at each launch of the graph: `work` must own whatever it refers to.
hipError_t enqueue(hipStream_t stream, Work work);

// The device that is current in this thread.
int this_device();

// The device that was current when the stream was made, or is now if the stream is built in.
// Nothing for a handle that is no stream.
std::optional<int> device_of(hipStream_t stream);

// A number that no other capture has, if this is a stream that is being captured.
std::optional<uint64_t> capture_number(hipStream_t stream);

// Whether `pointer` lies in an allocation that belongs to another device than this one.
bool is_foreign(const void* pointer, int device);

// A number, never 0, that no other device has and that each reset of this one replaces.
uint64_t context_number(int device);

// That number at the time when the allocation around `pointer` was made, or 0 if there is none.
uint64_t context_number_of(const void* pointer);

// Operations that a test can make fail.
enum class FallibleCall { allocate, compile, launch };

// Counts one operation, and tells whether it is the one chosen by fail_nth.
bool should_fail(FallibleCall operation);

// Makes the n-th operation from now fail, once; 0 is the next. A negative n disarms.
void fail_nth(FallibleCall operation, int64_t n);

// Totals since the process started.
int64_t count(FallibleCall operation);
int64_t null_stream_work();

// Memory from hipMalloc and its kin that is not yet freed, or that a graph still holds.
size_t live_allocations();
size_t live_bytes();

}  // namespace stockade::host
#pragma GCC visibility pop
