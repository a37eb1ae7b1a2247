// Device memory that frees itself, and HIP errors as exceptions.
#pragma once

#include <hip/hip_runtime_api.h>

#include <cstddef>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

namespace stockade::clients {

// A buffer is larger than the free memory.
struct OutOfDeviceMemory : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// The runtime refused to allocate, fill or copy.
struct MemoryCallFailed : std::runtime_error {
  using std::runtime_error::runtime_error;
};

template <class Failure = std::runtime_error>
void check(hipError_t error, const char* call) {
  if (error != hipSuccess) throw Failure(std::string(call) + ": " + hipGetErrorString(error));
}

void synchronize();

int device_count();
inline bool have_device() { return device_count() > 0; }
size_t free_device_bytes();

class DeviceMemory {
 public:
  DeviceMemory() = default;
  explicit DeviceMemory(size_t bytes);

  template <class T>
  explicit DeviceMemory(const std::vector<T>& values) : DeviceMemory(values.size() * sizeof(T)) {
    upload(std::as_bytes(std::span(values)));
  }

  // Null if the size is 0.
  template <class T = std::byte>
  [[nodiscard]] T* data() const {
    return reinterpret_cast<T*>(memory_.get());
  }
  [[nodiscard]] size_t bytes() const { return bytes_; }
  [[nodiscard]] std::span<std::byte> span() const { return {data(), bytes_}; }

  // These three wait for all work on the device, and are complete when they return.
  void fill(std::byte value) const;
  void upload(std::span<const std::byte> source) const;
  template <class T = std::byte>
  [[nodiscard]] std::vector<T> download() const {
    std::vector<T> values(bytes_ / sizeof(T));
    copy(std::as_writable_bytes(std::span(values)), data(), hipMemcpyDeviceToHost);
    return values;
  }

 private:
  struct Free {
    void operator()(std::byte* memory) const { static_cast<void>(hipFree(memory)); }
  };

  static void copy(std::span<std::byte> target, const std::byte* source, hipMemcpyKind kind);

  std::unique_ptr<std::byte, Free> memory_;
  size_t bytes_ = 0;
};

}  // namespace stockade::clients
