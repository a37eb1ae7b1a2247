// HIP's short vectors, and the function qualifiers, which mean nothing on the CPU.
#pragma once

#define __host__
#define __device__
#define __global__
#define __constant__
#define __launch_bounds__(...)
#define __forceinline__ inline __attribute__((always_inline))

#define STOCKADE_VECTORS(name, T)                                  \
  typedef struct __attribute__((aligned(2 * sizeof(T)))) name##2 { \
    T x, y;                                                        \
  }                                                                \
  name##2;                                                         \
  typedef struct name##3 {                                         \
    T x, y, z;                                                     \
  }                                                                \
  name##3;                                                         \
  typedef struct __attribute__((aligned(4 * sizeof(T)))) name##4 { \
    T x, y, z, w;                                                  \
  }                                                                \
  name##4;                                                         \
  static inline name##2 make_##name##2(T x, T y) {                 \
    const name##2 vector = {x, y};                                 \
    return vector;                                                 \
  }                                                                \
  static inline name##3 make_##name##3(T x, T y, T z) {            \
    const name##3 vector = {x, y, z};                              \
    return vector;                                                 \
  }                                                                \
  static inline name##4 make_##name##4(T x, T y, T z, T w) {       \
    const name##4 vector = {x, y, z, w};                           \
    return vector;                                                 \
  }

STOCKADE_VECTORS(short, short)
STOCKADE_VECTORS(int, int)
STOCKADE_VECTORS(uint, unsigned)
STOCKADE_VECTORS(float, float)
STOCKADE_VECTORS(double, double)
#undef STOCKADE_VECTORS

typedef struct dim3 {
  unsigned x, y, z;
#ifdef __cplusplus
  constexpr dim3(unsigned nx = 1, unsigned ny = 1, unsigned nz = 1) : x(nx), y(ny), z(nz) {}
#endif
} dim3;

#include <hip/vector_operators.h>
