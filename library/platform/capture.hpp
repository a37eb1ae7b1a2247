// Streams that are being captured in a graph.
#pragma once

#include <hip/hip_runtime_api.h>

#include <cstdint>
#include <memory>
#include <optional>

namespace stockade::platform {

// A number that no other capture has, if the stream is being captured.
std::optional<uint64_t> capture_of(hipStream_t stream);

// Gives a share of `resource` to the graph being captured, and to its copies and executables.
void keep_with_graph(hipStream_t stream, std::shared_ptr<const void> resource);

// While this lives, the thread may allocate and wait even if a stream is being captured.
class OutsideCapture {
 public:
  OutsideCapture() { static_cast<void>(hipThreadExchangeStreamCaptureMode(&mode_)); }
  ~OutsideCapture() { static_cast<void>(hipThreadExchangeStreamCaptureMode(&mode_)); }
  OutsideCapture(const OutsideCapture&) = delete;
  OutsideCapture& operator=(const OutsideCapture&) = delete;

 private:
  hipStreamCaptureMode mode_ = hipStreamCaptureModeRelaxed;
};

}  // namespace stockade::platform
