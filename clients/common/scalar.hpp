// Reads and writes numbers of any precision, on the host and on the device.
#pragma once

#include <hip/hip_runtime_api.h>
#include <stockade/stockade.h>

#include <cmath>
#include <cstddef>
#include <cstdint>

namespace stockade::clients {

// A stockade_format has the number of the rocfft_precision that it matches, and this one has none.
inline constexpr auto bf16 = rocfft_precision(stockade_format_bfloat16);

// IEEE binary16 has a sign, 5 bits of exponent and 10 of fraction. Compilers share no type for it.
inline constexpr int half_sign = 0x8000;
inline constexpr int half_infinity = 0x7c00;
inline constexpr int half_nan = 0x7e00;

__host__ __device__ inline double from_half(uint16_t bits) {
  const int exponent = (bits & half_infinity) >> 10;
  const int fraction = bits & 1023;
  double magnitude = ldexp(1.0 * fraction, -24);
  if (exponent > 0) magnitude = ldexp(1024.0 + fraction, exponent - 25);
  if (exponent == 31) magnitude = fraction == 0 ? INFINITY : NAN;
  return (bits & half_sign) != 0 ? -magnitude : magnitude;
}

// Rounds to nearest, ties to even. A carry out of the fraction lands in the exponent.
__host__ __device__ inline uint16_t to_half(double value) {
  const int sign = copysign(1.0, value) < 0 ? half_sign : 0;
  const double magnitude = fabs(value);
  if (magnitude >= 65520) return static_cast<uint16_t>(sign | half_infinity);
  if (!(magnitude >= 0)) return half_nan;
  const int exponent = ilogb(fmax(magnitude, 0x1p-14));
  const int significand = static_cast<int>(rint(ldexp(magnitude, 10 - exponent)));
  return static_cast<uint16_t>(sign | (((exponent + 14) << 10) + significand));
}

// The upper half of a float.
__host__ __device__ inline double from_bfloat16(uint16_t bits) {
  const uint32_t all = uint32_t{bits} << 16;
  float value = 0;
  __builtin_memcpy(&value, &all, sizeof value);
  return value;
}

__host__ __device__ inline uint16_t to_bfloat16(double value) {
  const int last_bit = ilogb(fmin(fmax(fabs(value), 0x1p-126), 0x1p128)) - 7;
  const auto nearest = static_cast<float>(ldexp(rint(ldexp(value, -last_bit)), last_bit));
  uint32_t all = 0;
  __builtin_memcpy(&all, &nearest, sizeof all);
  return static_cast<uint16_t>(all >> 16);
}

__host__ __device__ constexpr size_t scalar_bytes(rocfft_precision precision) {
  if (precision == rocfft_precision_half || precision == bf16) return 2;
  return precision == rocfft_precision_single ? 4 : 8;
}

__host__ __device__ inline double rounded(double value, rocfft_precision precision) {
  if (precision == rocfft_precision_half) return from_half(to_half(value));
  if (precision == bf16) return from_bfloat16(to_bfloat16(value));
  return precision == rocfft_precision_single ? static_cast<float>(value) : value;
}

__host__ __device__ inline double load_scalar(const std::byte* at, rocfft_precision precision) {
  if (precision == rocfft_precision_half) return from_half(*reinterpret_cast<const uint16_t*>(at));
  if (precision == bf16) return from_bfloat16(*reinterpret_cast<const uint16_t*>(at));
  if (precision == rocfft_precision_single) return *reinterpret_cast<const float*>(at);
  return *reinterpret_cast<const double*>(at);
}

__host__ __device__ inline void store_scalar(std::byte* at, rocfft_precision precision,
                                             double value) {
  if (precision == rocfft_precision_half) {
    *reinterpret_cast<uint16_t*>(at) = to_half(value);
  } else if (precision == bf16) {
    *reinterpret_cast<uint16_t*>(at) = to_bfloat16(value);
  } else if (precision == rocfft_precision_single) {
    *reinterpret_cast<float*>(at) = static_cast<float>(value);
  } else {
    *reinterpret_cast<double*>(at) = value;
  }
}

}  // namespace stockade::clients
