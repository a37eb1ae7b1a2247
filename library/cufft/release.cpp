// What differs between the two sonames. STOCKADE_CUFFT_MAJOR is 11 for CUDA 12, and 12 for CUDA 13.
#include "cufft/plan.hpp"

using namespace stockade::cufft;

#if STOCKADE_CUFFT_MAJOR == 11

const int stockade::cufft::version = 11400;

STOCKADE_CUFFT cufftXtSetJITCallback(Handle plan, const void* code, size_t bytes,
                                     hipfftXtCallbackType type, void** data) {
  return with_plan(STOCKADE_CALL(plan, code, bytes, type, data), plan,
                   [&](Plan& found) { found.set_callback(nullptr, code, bytes, type, data); });
}

#else

const int stockade::cufft::version = first_version_of_cuda_13;

STOCKADE_CUFFT cufftXtSetJITCallback(Handle plan, const char* name, const void* code, size_t bytes,
                                     hipfftXtCallbackType type, void** data) {
  return with_plan(STOCKADE_CALL(plan, name, code, bytes, type, data), plan,
                   [&](Plan& found) { found.set_callback(name, code, bytes, type, data); });
}

#endif
