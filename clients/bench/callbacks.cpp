// Compiled as relocatable device code.
#include "clients/bench/callbacks.hpp"

#include <hip/hip_runtime.h>
#include <hip/hip_vector_types.h>

#include <stdexcept>

#include "clients/common/device.hpp"

namespace stockade::bench {
namespace {

using namespace clients;

template <class Element>
__device__ Element load(Element* buffer, size_t index, void* /*data*/, void* /*shared*/) {
  return buffer[index];
}

template <class Element>
__device__ void store(Element* buffer, size_t index, Element value, void* /*data*/,
                      void* /*shared*/) {
  buffer[index] = value;
}

// Only device code can take the address of a device function.
template <class Element>
__global__ void take_addresses(Callbacks* callbacks) {
  *callbacks = {reinterpret_cast<void*>(load<Element>), reinterpret_cast<void*>(store<Element>)};
}

template <class Element>
Callbacks addresses() {
  const DeviceMemory memory(sizeof(Callbacks));
  auto* const callbacks = memory.data<Callbacks>();
  hipLaunchKernelGGL(take_addresses<Element>, 1, 1, 0, nullptr, callbacks);
  check(hipGetLastError(), "a kernel launch");
  return memory.download<Callbacks>().front();
}

Callbacks addresses(const Side& side) {
  if (side.precision == f32) return side.real() ? addresses<float>() : addresses<float2>();
  return side.real() ? addresses<double>() : addresses<double2>();
}

}  // namespace

Callbacks pass_through_callbacks(const Problem& problem) {
  if (!problem.callbacks) return {};
  if (scalar_bytes(problem.precision) == 2) {
    throw std::invalid_argument("rocfft-bench has callbacks for single and double precision only");
  }
  return {addresses(input_side(problem)).load, addresses(output_side(problem)).store};
}

}  // namespace stockade::bench
