#include "platform/device_memory.hpp"

namespace stockade {

using platform::check;

DeviceMemory::DeviceMemory(int64_t bytes, Place place) : place_(place) {
  static_cast<void>(current_context());
  const OutsideCapture outside_capture;
  void* memory = nullptr;
  if (place == Place::device) {
    check(hipMalloc(&memory, bytes), "allocating device memory");
  } else {
    check(hipHostMalloc(&memory, bytes, hipHostMallocDefault), "pinning host memory");
  }
  data_ = static_cast<std::byte*>(memory);
  owner_ = platform::owner_of(memory);
}

// The address of lost memory may be someone else's by now.
DeviceMemory::~DeviceMemory() {
  if (is_lost()) return;
  const platform::InContext in_context(owner_);
  const OutsideCapture outside_capture;
  static_cast<void>(place_ == Place::device ? hipFree(data_) : hipHostFree(data_));
}

PrivateStream::PrivateStream() {
  check(hipStreamCreateWithFlags(&stream_, hipStreamNonBlocking), "creating a stream");
}

PrivateStream::~PrivateStream() {
  static_cast<void>(hipStreamSynchronize(stream_));
  static_cast<void>(hipStreamDestroy(stream_));
}

void PrivateStream::wait() const { check(hipStreamSynchronize(stream_), "making a table"); }

}  // namespace stockade
