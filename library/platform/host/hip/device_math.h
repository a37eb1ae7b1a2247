// The mathematical functions that a GPU's kernels have and the C library lacks. They are templates,
// so that a program's own take precedence, as do std::min and those that newer C libraries add.
// Included by hip_runtime.h.
#pragma once

#include <math.h>

#ifdef __cplusplus
extern "C++" {
#include <type_traits>

template <class A, class B>
using StockadeCommonNumber =
    typename std::enable_if<std::is_arithmetic<A>::value && std::is_arithmetic<B>::value,
                            typename std::common_type<A, B>::type>::type;

// As fmin and fmax do, these prefer a number to a NaN. The brackets keep macros away.
template <class A, class B, class Number = StockadeCommonNumber<A, B>>
Number(min)(A a, B b) {
  return (Number)b < (Number)a || a != a ? (Number)b : (Number)a;
}

template <class A, class B, class Number = StockadeCommonNumber<A, B>>
Number(max)(A a, B b) {
  return (Number)b > (Number)a || a != a ? (Number)b : (Number)a;
}

// x is reduced exactly before it meets pi, so a large x loses no accuracy.
template <class = void>
void sincospi(double x, double* sine, double* cosine) {
  int quarter_turns = 0;
  const double angle = 3.14159265358979323846 * remquo(x, 0.5, &quarter_turns);
  const double s = sin(angle), c = cos(angle);
  const double sines[4] = {s, c, 0 - s, 0 - c};  // 0, 1, 2 and 3 quarter turns further on
  *sine = sines[quarter_turns & 3];
  *cosine = sines[(quarter_turns + 1) & 3];
}

template <class = void>
void sincospif(float x, float* sine, float* cosine) {
  double s, c;
  sincospi(x, &s, &c);
  *sine = (float)s;
  *cosine = (float)c;
}

template <class = void>
void sincospi(float x, float* sine, float* cosine) {
  sincospif(x, sine, cosine);
}

template <class = void>
double sinpi(double x) {
  double sine, cosine;
  sincospi(x, &sine, &cosine);
  return sine;
}

template <class = void>
double cospi(double x) {
  double sine, cosine;
  sincospi(x, &sine, &cosine);
  return cosine;
}

template <class = void>
double rsqrt(double x) {
  return 1 / sqrt(x);
}

template <class = void>
float sinpif(float x) {
  return (float)sinpi(x);
}

template <class = void>
float cospif(float x) {
  return (float)cospi(x);
}

template <class = void>
float rsqrtf(float x) {
  return (float)rsqrt(x);
}
}
#endif
