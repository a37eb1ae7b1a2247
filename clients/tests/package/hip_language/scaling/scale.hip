#include <hip/hip_runtime.h>

#include <algorithm>

#if !defined(__HIPCC__) || !defined(__HIP_PLATFORM_AMD__)
#error "ROCm defines both"
#endif

template <class Body>
__global__ void for_each_index(int count, Body body) {
#ifdef __HIP_DEVICE_COMPILE__
  const int index = hipBlockIdx_x * hipBlockDim_x + hipThreadIdx_x;
  if (index < count) body(index);
#elif defined(__CUDA_ARCH__)
#error "this is the device's pass"
#endif
}

void scale(float2* values, int count, float factor) {
  for_each_index<<<(count + 63) / 64, 64>>>(
      count, [=] __device__(int i) { values[i] *= std::max(factor, 0.0F); });
}
