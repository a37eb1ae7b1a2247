// Owners of device memory and streams.
#pragma once

#include <hip/hip_runtime_api.h>

#include <cstddef>
#include <cstdint>

namespace stockade {

// While this lives, the thread may allocate and wait even if a stream is being captured.
class OutsideCapture {
 public:
  OutsideCapture();
  ~OutsideCapture();
  OutsideCapture(const OutsideCapture&) = delete;
  OutsideCapture& operator=(const OutsideCapture&) = delete;

 private:
  hipStreamCaptureMode mode_ = hipStreamCaptureModeRelaxed;
};

// Freeing it waits for the kernels that use it.
class DeviceMemory {
 public:
  explicit DeviceMemory(int64_t bytes);
  ~DeviceMemory();
  DeviceMemory(const DeviceMemory&) = delete;
  DeviceMemory& operator=(const DeviceMemory&) = delete;

  [[nodiscard]] std::byte* data() const { return data_; }

 private:
  std::byte* data_ = nullptr;
};

// Allocated and freed in the order of a stream, with no waiting.
class StreamMemory {
 public:
  StreamMemory(int64_t bytes, hipStream_t stream);
  ~StreamMemory();
  StreamMemory(const StreamMemory&) = delete;
  StreamMemory& operator=(const StreamMemory&) = delete;

  [[nodiscard]] std::byte* data() const { return data_; }

 private:
  std::byte* data_ = nullptr;
  hipStream_t stream_;
};

// For work at plan time, which must stay off the null stream and the user's.
class PrivateStream {
 public:
  PrivateStream();
  ~PrivateStream();
  PrivateStream(const PrivateStream&) = delete;
  PrivateStream& operator=(const PrivateStream&) = delete;

  [[nodiscard]] hipStream_t get() const { return stream_; }
  void wait() const;

 private:
  hipStream_t stream_ = nullptr;
};

int current_device();

}  // namespace stockade
