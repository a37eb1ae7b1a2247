// Events: a time, or under capture the link by which another stream joins the capture.
#include <chrono>
#include <optional>

#include "platform/host/runtime/handles.hpp"
#include "platform/host/runtime/streams.hpp"

using namespace stockade::host;

namespace stockade::host {

using Clock = std::chrono::steady_clock;

struct Record {
  std::optional<Clock::time_point> time;
  std::shared_ptr<Capture> capture;
};

}  // namespace stockade::host

struct ihipEvent_t {
  int device = this_device();
  bool timed = true;
  std::mutex mutex;
  Record record;
};

namespace {

Handles<ihipEvent_t>& events() { return immortal<Handles<ihipEvent_t>>(); }

Record last_record(hipEvent_t handle) {
  const auto event = events().find(handle);
  const std::lock_guard lock(event->mutex);
  return event->record;
}

}  // namespace

hipError_t hipEventCreateWithFlags(hipEvent_t* event, unsigned flags) {
  return to_error([&] {
    require(event != nullptr);
    auto created = std::make_shared<ihipEvent_t>();
    created->timed = (flags & hipEventDisableTiming) == 0;
    *event = events().add(std::move(created));
  });
}

hipError_t hipEventCreate(hipEvent_t* event) {
  return hipEventCreateWithFlags(event, hipEventDefault);
}

hipError_t hipEventDestroy(hipEvent_t event) {
  return to_error([&] { events().remove(event); });
}

hipError_t hipEventRecord(hipEvent_t event, hipStream_t stream) {
  return to_error([&] {
    const auto target = events().find(event);
    require(device_of(stream) == target->device, hipErrorInvalidHandle);
    submit(stream, [] { return hipSuccess; });  // a record obeys the rules of any other work
    Record record{std::nullopt, capture_of(stream)};
    if (target->timed && !record.capture) record.time = Clock::now();
    const std::lock_guard lock(target->mutex);
    target->record = record;
  });
}

hipError_t hipStreamWaitEvent(hipStream_t stream, hipEvent_t event, unsigned /*flags*/) {
  return to_error([&] {
    if (const auto capture = last_record(event).capture) join_capture(stream, capture);
    submit(stream, [] { return hipSuccess; });
  });
}

hipError_t hipEventSynchronize(hipEvent_t event) {
  return to_error([&] {
    require(!last_record(event).capture, hipErrorStreamCaptureUnsupported);
    require_safe_during_capture();
  });
}

hipError_t hipEventElapsedTime(float* milliseconds, hipEvent_t start, hipEvent_t stop) {
  return to_error([&] {
    require(milliseconds != nullptr);
    const auto from = last_record(start).time;
    const auto to = last_record(stop).time;
    require(from && to, hipErrorInvalidHandle);
    *milliseconds = std::chrono::duration<float, std::milli>(*to - *from).count();
  });
}
