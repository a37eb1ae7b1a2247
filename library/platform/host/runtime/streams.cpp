#include "platform/host/runtime/streams.hpp"

#include <atomic>
#include <map>
#include <mutex>
#include <thread>
#include <utility>

#include "platform/host/runtime/handles.hpp"

struct ihipStream_t {
  bool blocking;  // waits for the null stream
  int device = stockade::host::this_device();
};

namespace stockade::host {

struct Capture {
  static inline std::atomic<uint64_t> count = 0;

  hipStream_t origin;
  hipStreamCaptureMode mode;
  std::thread::id thread = std::this_thread::get_id();
  hipStreamCaptureStatus status = hipStreamCaptureStatusActive;
  std::vector<Work> work = {};
  uint64_t number = ++count;
};

namespace {

// hipStreamPerThread names a different stream in each thread.
using StreamKey = std::pair<hipStream_t, std::thread::id>;

StreamKey key_of(hipStream_t stream) {
  return {stream, stream == hipStreamPerThread ? std::this_thread::get_id() : std::thread::id()};
}

struct Member {
  std::shared_ptr<Capture> capture;
  bool blocking;
};

struct Captures {
  std::mutex mutex;  // guards the members and their captures
  std::map<StreamKey, Member> members;
};

Captures& captures() { return immortal<Captures>(); }
Handles<ihipStream_t>& streams() { return immortal<Handles<ihipStream_t>>(); }

thread_local hipStreamCaptureMode thread_mode = hipStreamCaptureModeGlobal;
std::atomic<int64_t> work_on_null_stream = 0;

bool is_builtin(hipStream_t stream) { return stream == nullptr || stream == hipStreamPerThread; }
bool is_blocking(hipStream_t stream) {
  return is_builtin(stream) || streams().find(stream)->blocking;
}

// Fails with `error` if the current call conflicts with any captured stream, spoiling its capture.
template <class Predicate>
void require_no_conflict(hipError_t error, const Predicate& conflicts) {
  const std::lock_guard lock(captures().mutex);
  bool allowed = true;
  for (const auto& [key, member] : captures().members) {
    if (!conflicts(member)) continue;
    member.capture->status = hipStreamCaptureStatusInvalidated;
    allowed = false;
  }
  require(allowed, error);
}

void require_null_stream_usable() {
  require_no_conflict(hipErrorStreamCaptureImplicit,
                      [](const Member& member) { return member.blocking; });
}

}  // namespace

std::shared_ptr<Capture> capture_of(hipStream_t stream) {
  if (!is_builtin(stream)) streams().find(stream);
  const std::lock_guard lock(captures().mutex);
  const auto member = captures().members.find(key_of(stream));
  return member == captures().members.end() ? nullptr : member->second.capture;
}

void join_capture(hipStream_t stream, const std::shared_ptr<Capture>& capture) {
  require(stream != nullptr, hipErrorStreamCaptureUnsupported);
  const Member member{capture, is_blocking(stream)};
  const std::lock_guard lock(captures().mutex);
  if (capture->status == hipStreamCaptureStatusNone) return;
  const auto entry = captures().members.emplace(key_of(stream), member).first;
  require(entry->second.capture == capture, hipErrorIllegalState);
}

std::vector<Work> end_capture(hipStream_t stream) {
  const auto capture = capture_of(stream);
  require(capture != nullptr, hipErrorIllegalState);
  require(capture->origin == stream, hipErrorStreamCaptureUnmatched);
  std::vector<Work> work;  // outlives the lock: destroying work may call the runtime
  const std::lock_guard lock(captures().mutex);
  work.swap(capture->work);
  std::erase_if(captures().members,
                [&](const auto& entry) { return entry.second.capture == capture; });
  const auto status = std::exchange(capture->status, hipStreamCaptureStatusNone);
  require(status == hipStreamCaptureStatusActive, hipErrorStreamCaptureInvalidated);
  return work;
}

void require_safe_during_capture() {
  if (thread_mode == hipStreamCaptureModeRelaxed) return;
  require_no_conflict(hipErrorStreamCaptureUnsupported, [](const Member& member) {
    const Capture& capture = *member.capture;
    if (capture.thread == std::this_thread::get_id())
      return capture.mode != hipStreamCaptureModeRelaxed;
    return capture.mode == hipStreamCaptureModeGlobal && thread_mode == hipStreamCaptureModeGlobal;
  });
}

void submit(hipStream_t stream, Work work) {
  if (stream == nullptr) {
    ++work_on_null_stream;
    require_null_stream_usable();
  }
  if (const auto capture = capture_of(stream)) {
    const std::lock_guard lock(captures().mutex);
    require(capture->status == hipStreamCaptureStatusActive, hipErrorStreamCaptureInvalidated);
    capture->work.push_back(std::move(work));
  } else {
    check(work());
  }
}

hipError_t enqueue(hipStream_t stream, Work work) {
  try {
    submit(stream, std::move(work));
    return hipSuccess;
  } catch (const Failure& failure) {
    return failure.error;
  }
}

std::optional<int> device_of(hipStream_t stream) {
  try {
    return is_builtin(stream) ? this_device() : streams().find(stream)->device;
  } catch (const Failure&) {
    return std::nullopt;
  }
}

std::optional<uint64_t> capture_number(hipStream_t stream) {
  const std::lock_guard lock(captures().mutex);
  const auto member = captures().members.find(key_of(stream));
  if (member == captures().members.end()) return std::nullopt;
  return member->second.capture->number;
}

int64_t null_stream_work() { return work_on_null_stream; }

}  // namespace stockade::host

using namespace stockade::host;

hipError_t hipStreamCreateWithFlags(hipStream_t* stream, unsigned flags) {
  return to_error([&] {
    require(stream != nullptr && flags <= hipStreamNonBlocking);
    *stream =
        streams().add(std::make_shared<ihipStream_t>(ihipStream_t{flags == hipStreamDefault}));
  });
}

hipError_t hipStreamCreate(hipStream_t* stream) {
  return hipStreamCreateWithFlags(stream, hipStreamDefault);
}

hipError_t hipStreamDestroy(hipStream_t stream) {
  return to_error([&] {
    const auto capture = capture_of(stream);
    if (capture && capture->origin == stream) {
      to_error([&] { end_capture(stream); });
    }
    streams().remove(stream);
    const std::lock_guard lock(captures().mutex);
    captures().members.erase(key_of(stream));
  });
}

hipError_t hipStreamSynchronize(hipStream_t stream) {
  return to_error([&] {
    const auto capture = capture_of(stream);
    require_no_conflict(hipErrorStreamCaptureUnsupported,
                        [&](const Member& member) { return member.capture == capture; });
    if (stream == nullptr) require_null_stream_usable();
    require_safe_during_capture();
  });
}

hipError_t hipStreamQuery(hipStream_t stream) { return hipStreamSynchronize(stream); }

hipError_t hipDeviceSynchronize() {
  return to_error([] {
    require_no_conflict(hipErrorStreamCaptureUnsupported, [](const Member&) { return true; });
  });
}

hipError_t hipStreamBeginCapture(hipStream_t stream, hipStreamCaptureMode mode) {
  return to_error([&] { join_capture(stream, std::make_shared<Capture>(Capture{stream, mode})); });
}

hipError_t hipStreamIsCapturing(hipStream_t stream, hipStreamCaptureStatus* status) {
  return to_error([&] {
    require(status != nullptr);
    const auto capture = capture_of(stream);
    const std::lock_guard lock(captures().mutex);
    *status = capture ? capture->status : hipStreamCaptureStatusNone;
  });
}

hipError_t hipThreadExchangeStreamCaptureMode(hipStreamCaptureMode* mode) {
  return to_error([&] {
    require(mode != nullptr);
    std::swap(*mode, thread_mode);
  });
}
