// Owners of device memory and streams.
#pragma once

#include <hip/hip_runtime_api.h>

#include <cstddef>
#include <cstdint>

#include "platform/capture.hpp"
#include "platform/check.hpp"
#include "platform/context.hpp"

namespace stockade {

using platform::current_context;
using platform::current_device;
using platform::OutsideCapture;

// Memory of the current context. Freeing it waits for the kernels that use it.
class DeviceMemory {
 public:
  enum class Place { device, pinned_host };

  explicit DeviceMemory(int64_t bytes, Place place = Place::device);
  ~DeviceMemory();
  DeviceMemory(const DeviceMemory&) = delete;
  DeviceMemory& operator=(const DeviceMemory&) = delete;

  [[nodiscard]] std::byte* data() const { return data_; }

  // Whether a reset or the end of its context took it, and with it every stream and event there.
  [[nodiscard]] bool is_lost() const { return platform::owner_of(data_).id != owner_.id; }

 private:
  std::byte* data_ = nullptr;
  Place place_;
  platform::Context owner_;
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

}  // namespace stockade
