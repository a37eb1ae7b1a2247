// Half precision, from the compiler's _Float16 (g++ 12, clang 15 and newer).
#pragma once

__extension__ typedef _Float16 __half;

typedef struct __attribute__((aligned(4))) __half2 {
  __half x, y;
} __half2;

typedef __half2 _Float16_2;

static inline __half __float2half(float value) { return (__half)value; }
static inline float __half2float(__half value) { return (float)value; }
