#include "distribute/execute/queues.hpp"

#include <algorithm>
#include <tuple>

#include "execute/on_device.hpp"

namespace stockade::distribute {

using platform::check;

Queues::Queues(const std::vector<Step>& steps) : steps_(steps) {
  for (const Step& step : steps) {
    if (step.queue.kind != Queue::Kind::network && !streams_.contains(step.queue)) {
      const OnDevice on_device(step.queue.device);
      witnesses_.try_emplace(step.queue.device, 1);
      hipStream_t stream = nullptr;
      // A stream of this kind waits for whatever the user has left on its device's null stream.
      check(hipStreamCreate(&stream), "creating a stream");
      streams_.emplace(step.queue, Owner<hipStream_t>(stream, hipStreamDestroy));
    }
    for (const size_t earlier : step.after) {
      const Queue& queue = steps[earlier].queue;
      if (queue.kind == Queue::Kind::network || events_.contains(earlier)) continue;
      const OnDevice on_device(queue.device);
      hipEvent_t event = nullptr;
      check(hipEventCreateWithFlags(&event, hipEventDisableTiming), "creating an event");
      events_.emplace(earlier, Owner<hipEvent_t>(event, hipEventDestroy));
    }
  }
}

Queues::~Queues() {
  for (auto& [queue, stream] : streams_) {
    if (witnesses_.at(queue.device).is_lost()) std::ignore = stream.release();
  }
  for (auto& [step, event] : events_) {
    if (witnesses_.at(steps_[step].queue.device).is_lost()) std::ignore = event.release();
  }
}

bool Queues::are_lost() const {
  return std::ranges::any_of(witnesses_, [](const auto& entry) { return entry.second.is_lost(); });
}

hipStream_t Queues::stream(const Queue& queue) const {
  return queue.kind == Queue::Kind::network ? nullptr : streams_.at(queue).get();
}

// A step of the network has no event, since it is complete before any later step is issued.
void Queues::begin(size_t step) const {
  const Queue& queue = steps_[step].queue;
  for (const size_t earlier : steps_[step].after) {
    const auto event = events_.find(earlier);
    if (event == events_.end()) continue;
    check(queue.kind == Queue::Kind::network
              ? hipEventSynchronize(event->second.get())
              : hipStreamWaitEvent(stream(queue), event->second.get(), 0),
          "waiting for a step");
  }
}

void Queues::end(size_t step) const {
  const auto event = events_.find(step);
  if (event == events_.end()) return;
  check(hipEventRecord(event->second.get(), stream(steps_[step].queue)), "recording an event");
}

void Queues::wait() const {
  hipError_t first_error = hipSuccess;
  for (const auto& [queue, stream] : streams_) {
    const hipError_t result = hipStreamSynchronize(stream.get());
    if (first_error == hipSuccess) first_error = result;
  }
  check(first_error, "waiting for the transform");
}

}  // namespace stockade::distribute
