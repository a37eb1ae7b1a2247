#include "distribute/execute/queues.hpp"

#include <algorithm>
#include <tuple>

#include "platform/on_device.hpp"

namespace stockade::distribute {

using platform::check;

Queues::Queues(const std::vector<Task>& tasks) : tasks_(tasks) {
  for (const Task& task : tasks) {
    if (task.queue.kind != Queue::Kind::network && !streams_.contains(task.queue)) {
      const OnDevice on_device(task.queue.device);
      witnesses_.try_emplace(task.queue.device, 1);
      hipStream_t stream = nullptr;
      // A stream of this kind waits for whatever the user has left on its device's null stream.
      check(hipStreamCreate(&stream), "creating a stream");
      streams_.emplace(task.queue, Owner<hipStream_t>(stream, hipStreamDestroy));
    }
    for (const size_t earlier : task.after) {
      const Queue& queue = tasks[earlier].queue;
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
  for (auto& [task, event] : events_) {
    if (witnesses_.at(tasks_[task].queue.device).is_lost()) std::ignore = event.release();
  }
}

bool Queues::are_lost() const {
  return std::ranges::any_of(witnesses_, [](const auto& entry) { return entry.second.is_lost(); });
}

hipStream_t Queues::stream(const Queue& queue) const {
  return queue.kind == Queue::Kind::network ? nullptr : streams_.at(queue).get();
}

// A task of the network has no event, since it is complete before any later task is issued.
void Queues::begin(size_t task) const {
  const Queue& queue = tasks_[task].queue;
  for (const size_t earlier : tasks_[task].after) {
    const auto event = events_.find(earlier);
    if (event == events_.end()) continue;
    check(queue.kind == Queue::Kind::network
              ? hipEventSynchronize(event->second.get())
              : hipStreamWaitEvent(stream(queue), event->second.get(), 0),
          "waiting for a task");
  }
}

void Queues::end(size_t task) const {
  const auto event = events_.find(task);
  if (event == events_.end()) return;
  check(hipEventRecord(event->second.get(), stream(tasks_[task].queue)), "recording an event");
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
