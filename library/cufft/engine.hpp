// The functions of librocfft, which the first of these calls opens.
//
// The stand-in is preloaded. If it linked librocfft, then our NVRTC, nvJitLink, MPI and hipfft
// functions would take the place of the program's own, in every process that the program starts.
#pragma once

#include "cufft/result.hpp"

// The function of that name in librocfft, looked up once.
#define STOCKADE_ENGINE(function)                                                             \
  ([] {                                                                                       \
    static const auto found =                                                                 \
        reinterpret_cast<decltype(&(function))>(::stockade::cufft::engine_symbol(#function)); \
    return found;                                                                             \
  }())

namespace stockade::cufft {

void* engine_symbol(const char* name);

// Throws what a failure of the engine is to cuFFT.
void check(hipfftResult result);

}  // namespace stockade::cufft
