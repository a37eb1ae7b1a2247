/* Stockade's additions to the hipFFT interface. libhipfft and librocfft both export them. */
#ifndef STOCKADE_HIPFFT_H_
#define STOCKADE_HIPFFT_H_

#include "../hipfft/hipfft.h"

#ifdef __cplusplus
extern "C" {
#endif

/** stockade_plan_wait_for_kernels, for both placements and directions of a planned handle. */
HIPFFT_EXPORT hipfftResult stockade_hipfft_wait_for_kernels(hipfftHandle plan);

#ifdef __cplusplus
}
#endif

#endif
