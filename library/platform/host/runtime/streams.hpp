// Stream capture, with a GPU's rules on what is forbidden meanwhile. All of these throw Failure.
#pragma once

#include <memory>
#include <vector>

#include "platform/host/runtime.hpp"

namespace stockade::host {

struct Capture;

// As enqueue.
void submit(hipStream_t stream, Work work);

// Comes before a call that allocates or waits. Such a call fails, and spoils the captures in
// progress, unless the calling thread's capture mode allows it.
void require_safe_during_capture();

// The capture that `stream` is part of, or null.
std::shared_ptr<Capture> capture_of(hipStream_t stream);

// Makes `stream` part of `capture`, if that is still in progress.
void join_capture(hipStream_t stream, const std::shared_ptr<Capture>& capture);

// The recorded work. Call order respects every dependency, so a list serves as the graph.
std::vector<Work> end_capture(hipStream_t stream);

}  // namespace stockade::host
