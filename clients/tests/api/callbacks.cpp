#include "clients/tests/api/callbacks.hpp"

#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>

#include <cstdint>
#include <utility>

#include "clients/common/device.hpp"

namespace stockade::clients {
namespace {

__device__ void increment(unsigned& counter) {
#ifdef __CUDA_ARCH__
  atomicAdd(&counter, 1);
#else
  __atomic_fetch_add(&counter, 1, __ATOMIC_RELAXED);
#endif
}

template <class T>
__device__ T& visit(T* buffer, size_t index, void* data, void* shared) {
  const Detour& detour = *static_cast<Detour*>(data);
  const bool valid = reinterpret_cast<std::byte*>(buffer) == detour.expected_buffer &&
                     index < detour.count && shared == nullptr;
  increment(detour.visits[valid ? index : detour.count]);
  return reinterpret_cast<T*>(detour.elements)[valid ? index : 0];
}

template <class T>
struct Detoured {
  static __device__ T load(T* buffer, size_t index, void* data, void* shared) {
    return visit(buffer, index, data, shared);
  }
  static __device__ void store(T* buffer, size_t index, T value, void* data, void* shared) {
    visit(buffer, index, data, shared) = value;
  }
};

__device__ float widen(float* buffer, size_t index, void* data, void* /*shared*/) {
  return data == nullptr ? static_cast<float>(reinterpret_cast<int16_t*>(buffer)[index]) : 0.0F;
}

// Volatile reads keep their order, so all the first reads are live before any is used.
template <size_t... I>
__device__ float2 times_one(float2 value, const volatile float* ones,
                            std::index_sequence<I...> /*indices*/) {
  const float held[] = {ones[I]...};  // NOLINT(modernize-avoid-c-arrays): device code
  float sum = 0;
  ((sum = sum * ones[I] + held[sizeof...(I) - 1 - I]), ...);
  return sum == hungry_values ? value : make_float2(0, 0);
}

struct Hungry {
  static __device__ float2 load(float2* buffer, size_t index, void* data, void* /*shared*/) {
    return times_one(buffer[index], static_cast<float*>(data),
                     std::make_index_sequence<hungry_values>());
  }
  static __device__ void store(float2* buffer, size_t index, float2 value, void* data,
                               void* /*shared*/) {
    buffer[index] =
        times_one(value, static_cast<float*>(data), std::make_index_sequence<hungry_values>());
  }
};

template <class Callbacks>
__global__ void find_pair(CallbackPair* pair) {
  *pair = {reinterpret_cast<void*>(&Callbacks::load), reinterpret_cast<void*>(&Callbacks::store)};
}

__global__ void find_widen(CallbackPair* pair) {
  *pair = {reinterpret_cast<void*>(&widen), nullptr};
}

CallbackPair found_by(void (*kernel)(CallbackPair*)) {
  const DeviceMemory pair(sizeof(CallbackPair));
  hipLaunchKernelGGL(kernel, dim3(1), dim3(1), 0, nullptr, pair.data<CallbackPair>());
  check(hipGetLastError(), "hipLaunchKernelGGL");
  return pair.download<CallbackPair>()[0];
}

template <class Real, class Complex>
CallbackPair detour_pair(bool real) {
  return found_by(real ? find_pair<Detoured<Real>> : find_pair<Detoured<Complex>>);
}

}  // namespace

CallbackPair detour_callbacks(rocfft_precision precision, bool real) {
  if (precision == rocfft_precision_half) return detour_pair<__half, __half2>(real);
  if (precision == rocfft_precision_single) return detour_pair<float, float2>(real);
  return detour_pair<double, double2>(real);
}

void* widening_load() { return found_by(find_widen).load; }

CallbackPair hungry_callbacks() { return found_by(find_pair<Hungry>); }

}  // namespace stockade::clients
