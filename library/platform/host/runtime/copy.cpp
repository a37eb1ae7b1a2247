// Copies and fills. The blocking forms are work on the null stream.
#include <cstddef>
#include <cstring>

#include "platform/host/runtime/errors.hpp"
#include "platform/host/runtime/streams.hpp"

using namespace stockade::host;

hipError_t hipMemcpy2DAsync(void* to, size_t to_pitch, const void* from, size_t from_pitch,
                            size_t width, size_t height, hipMemcpyKind /*kind*/,
                            hipStream_t stream) {
  return to_error([&] {
    if (width == 0 || height == 0) return;
    require(to != nullptr && from != nullptr);
    require(width <= to_pitch && width <= from_pitch, hipErrorInvalidPitchValue);
    submit(stream, [=] {
      for (size_t row = 0; row < height; ++row) {
        std::memmove(static_cast<std::byte*>(to) + row * to_pitch,
                     static_cast<const std::byte*>(from) + row * from_pitch, width);
      }
      return hipSuccess;
    });
  });
}

hipError_t hipMemcpy2D(void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t width,
                       size_t height, hipMemcpyKind kind) {
  return hipMemcpy2DAsync(to, to_pitch, from, from_pitch, width, height, kind, nullptr);
}

hipError_t hipMemcpyAsync(void* to, const void* from, size_t bytes, hipMemcpyKind kind,
                          hipStream_t stream) {
  return hipMemcpy2DAsync(to, bytes, from, bytes, bytes, 1, kind, stream);
}

hipError_t hipMemcpyPeerAsync(void* to, int to_device, const void* from, int from_device,
                              size_t bytes, hipStream_t stream) {
  if (is_foreign(to, to_device) || is_foreign(from, from_device))
    return remember(hipErrorInvalidValue);
  return hipMemcpyAsync(to, from, bytes, hipMemcpyDeviceToDevice, stream);
}

hipError_t hipMemcpy(void* to, const void* from, size_t bytes, hipMemcpyKind kind) {
  return hipMemcpyAsync(to, from, bytes, kind, nullptr);
}

hipError_t hipMemcpyHtoD(hipDeviceptr_t to, const void* from, size_t bytes) {
  return hipMemcpy(to, from, bytes, hipMemcpyHostToDevice);
}

hipError_t hipMemcpyDtoH(void* to, hipDeviceptr_t from, size_t bytes) {
  return hipMemcpy(to, from, bytes, hipMemcpyDeviceToHost);
}

hipError_t hipMemcpyDtoD(hipDeviceptr_t to, hipDeviceptr_t from, size_t bytes) {
  return hipMemcpy(to, from, bytes, hipMemcpyDeviceToDevice);
}

hipError_t hipMemcpyHtoDAsync(hipDeviceptr_t to, const void* from, size_t bytes,
                              hipStream_t stream) {
  return hipMemcpyAsync(to, from, bytes, hipMemcpyHostToDevice, stream);
}

hipError_t hipMemcpyDtoHAsync(void* to, hipDeviceptr_t from, size_t bytes, hipStream_t stream) {
  return hipMemcpyAsync(to, from, bytes, hipMemcpyDeviceToHost, stream);
}

hipError_t hipMemcpyDtoDAsync(hipDeviceptr_t to, hipDeviceptr_t from, size_t bytes,
                              hipStream_t stream) {
  return hipMemcpyAsync(to, from, bytes, hipMemcpyDeviceToDevice, stream);
}

hipError_t hipMemcpyFromSymbol(void* to, const void* symbol, size_t bytes, size_t offset,
                               hipMemcpyKind kind) {
  if (symbol == nullptr) return remember(hipErrorInvalidSymbol);
  return hipMemcpy(to, static_cast<const std::byte*>(symbol) + offset, bytes, kind);
}

hipError_t hipMemcpyToSymbol(const void* symbol, const void* from, size_t bytes, size_t offset,
                             hipMemcpyKind kind) {
  if (symbol == nullptr) return remember(hipErrorInvalidSymbol);
  return hipMemcpy(static_cast<std::byte*>(const_cast<void*>(symbol)) + offset, from, bytes, kind);
}

hipError_t hipMemsetAsync(void* to, int value, size_t bytes, hipStream_t stream) {
  return to_error([&] {
    if (bytes == 0) return;
    require(to != nullptr);
    submit(stream, [=] {
      std::memset(to, value, bytes);
      return hipSuccess;
    });
  });
}

hipError_t hipMemset(void* to, int value, size_t bytes) {
  return hipMemsetAsync(to, value, bytes, nullptr);
}
