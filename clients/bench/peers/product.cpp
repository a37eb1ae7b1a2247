// Compiled as device code.
#include "clients/bench/peers/product.hpp"

#include <hip/hip_runtime.h>
#include <hip/hip_vector_types.h>

#include "clients/common/device.hpp"

namespace stockade::bench {
namespace {

// A thread takes one bin of this many spectra, so that it has enough loads in flight.
constexpr size_t spectra_per_thread = 4;

template <class Value>
__global__ void product_kernel(Value* spectra, const Value* filter, size_t bins, size_t batch) {
  const size_t thread = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  const size_t first = thread / bins * spectra_per_thread;
  const size_t bin = thread % bins;
  const Value h = filter[bin];
  Value x[spectra_per_thread] = {};
  for (size_t i = 0; i < spectra_per_thread; ++i) {
    if (first + i < batch) x[i] = spectra[(first + i) * bins + bin];
  }
  for (size_t i = 0; i < spectra_per_thread; ++i) {
    const Value product{x[i].x * h.x - x[i].y * h.y, x[i].x * h.y + x[i].y * h.x};
    if (first + i < batch) spectra[(first + i) * bins + bin] = product;
  }
}

template <class Value>
void launch_product(void* spectra, const void* filter, size_t bins, size_t batch) {
  constexpr unsigned threads = 256;
  const size_t groups = (batch + spectra_per_thread - 1) / spectra_per_thread;
  const auto blocks = static_cast<unsigned>((groups * bins + threads - 1) / threads);
  hipLaunchKernelGGL(product_kernel<Value>, blocks, threads, 0, nullptr,
                     static_cast<Value*>(spectra), static_cast<const Value*>(filter), bins, batch);
  clients::check(hipGetLastError(), "a kernel launch");
}

}  // namespace

void multiply_spectra(rocfft_precision precision, void* spectra, const void* filter, size_t bins,
                      size_t batch) {
  if (precision == rocfft_precision_double) {
    launch_product<double2>(spectra, filter, bins, batch);
  } else {
    launch_product<float2>(spectra, filter, bins, batch);
  }
}

}  // namespace stockade::bench
