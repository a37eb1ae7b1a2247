// The upper 16 bits of a float, with the layout of every vendor's type for them.
#pragma once

#include "kernels/target.hpp"

namespace stockade::kernels {

struct BFloat16 {
  unsigned short bits;

  BFloat16() = default;

  // Rounds to nearest, ties to even. A NaN must not carry into the sign or become infinite.
  STOCKADE_INLINE explicit BFloat16(float x) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
    asm("cvt.rn.bf16.f32 %0, %1;" : "=h"(bits) : "f"(x));
#else
    const unsigned all = bits_of(x);
    const bool is_nan = (all & 0x7fffffff) > 0x7f800000;
    bits = is_nan ? 0x7fff : (all + 0x7fff + (all >> 16 & 1)) >> 16;
#endif
  }

  STOCKADE_INLINE explicit operator float() const { return float_of(unsigned{bits} << 16); }
};

// Between the type of the arithmetic and a stored one. Those of 16 bits go through float.
template <class To, class From>
STOCKADE_INLINE To converted(From x) {
  if constexpr (sizeof(To) == 2 || sizeof(From) == 2) {
    return static_cast<To>(static_cast<float>(x));
  } else {
    return static_cast<To>(x);
  }
}

}  // namespace stockade::kernels
