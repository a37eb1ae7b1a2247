// HIP's complex numbers: x is the real part and y the imaginary part.
#pragma once

#include <hip/hip_vector_types.h>
#include <math.h>

typedef float2 hipFloatComplex;
typedef float2 hipComplex;
typedef double2 hipDoubleComplex;

// The double-precision functions have no suffix; the single-precision ones end in f.
#define STOCKADE_COMPLEX_FUNCTIONS(Complex, Real, f)                                          \
  __host__ __device__ static inline Complex make_##Complex(Real x, Real y) {                  \
    const Complex z = {x, y};                                                                 \
    return z;                                                                                 \
  }                                                                                           \
  __host__ __device__ static inline Real hipCreal##f(Complex z) { return z.x; }               \
  __host__ __device__ static inline Real hipCimag##f(Complex z) { return z.y; }               \
  __host__ __device__ static inline Real hipCabs##f(Complex z) { return hypot##f(z.x, z.y); } \
  __host__ __device__ static inline Complex hipConj##f(Complex z) {                           \
    return make_##Complex(z.x, -z.y);                                                         \
  }                                                                                           \
  __host__ __device__ static inline Complex hipCadd##f(Complex a, Complex b) {                \
    return make_##Complex(a.x + b.x, a.y + b.y);                                              \
  }                                                                                           \
  __host__ __device__ static inline Complex hipCsub##f(Complex a, Complex b) {                \
    return make_##Complex(a.x - b.x, a.y - b.y);                                              \
  }                                                                                           \
  __host__ __device__ static inline Complex hipCmul##f(Complex a, Complex b) {                \
    return make_##Complex(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);                      \
  }                                                                                           \
  __host__ __device__ static inline Complex hipCdiv##f(Complex a, Complex b) {                \
    const Real size = hipCabs##f(b);                                                          \
    const Complex turned = hipCmul##f(a, make_##Complex(b.x / size, -b.y / size));            \
    return make_##Complex(turned.x / size, turned.y / size);                                  \
  }

STOCKADE_COMPLEX_FUNCTIONS(hipFloatComplex, float, f)
STOCKADE_COMPLEX_FUNCTIONS(hipDoubleComplex, double, )
#undef STOCKADE_COMPLEX_FUNCTIONS

__host__ __device__ static inline hipComplex make_hipComplex(float x, float y) {
  return make_hipFloatComplex(x, y);
}

__host__ __device__ static inline hipFloatComplex hipComplexDoubleToFloat(hipDoubleComplex z) {
  return make_hipFloatComplex((float)z.x, (float)z.y);
}

__host__ __device__ static inline hipDoubleComplex hipComplexFloatToDouble(hipFloatComplex z) {
  return make_hipDoubleComplex(z.x, z.y);
}
