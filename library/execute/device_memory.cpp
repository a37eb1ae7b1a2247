#include "execute/device_memory.hpp"

#include "platform/platform.hpp"

namespace stockade {

using platform::check;

OutsideCapture::OutsideCapture() { static_cast<void>(hipThreadExchangeStreamCaptureMode(&mode_)); }

OutsideCapture::~OutsideCapture() { static_cast<void>(hipThreadExchangeStreamCaptureMode(&mode_)); }

DeviceMemory::DeviceMemory(int64_t bytes) {
  check(hipMalloc(reinterpret_cast<void**>(&data_), bytes), "allocating device memory");
}

DeviceMemory::~DeviceMemory() {
  const OutsideCapture outside_capture;
  static_cast<void>(hipFree(data_));
}

StreamMemory::StreamMemory(int64_t bytes, hipStream_t stream) : stream_(stream) {
  if (bytes == 0) return;
  check(hipMallocAsync(reinterpret_cast<void**>(&data_), bytes, stream), "allocating work memory");
}

StreamMemory::~StreamMemory() {
  if (data_ != nullptr) static_cast<void>(hipFreeAsync(data_, stream_));
}

PrivateStream::PrivateStream() {
  check(hipStreamCreateWithFlags(&stream_, hipStreamNonBlocking), "creating a stream");
}

PrivateStream::~PrivateStream() {
  static_cast<void>(hipStreamSynchronize(stream_));
  static_cast<void>(hipStreamDestroy(stream_));
}

void PrivateStream::wait() const { check(hipStreamSynchronize(stream_), "making a table"); }

int current_device() {
  int device = 0;
  check(hipGetDevice(&device), "finding the device");
  return device;
}

}  // namespace stockade
