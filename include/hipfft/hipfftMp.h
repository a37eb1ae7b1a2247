/* hipFFT across MPI ranks, in a library built with ROCFFT_MPI_ENABLE.
 *
 * These calls come before planning. Planning and execution are then collective, and the usual
 * hipfftExec functions take the pointers to this rank's two bricks. */
#ifndef HIPFFT_MP_H
#define HIPFFT_MP_H

#include "hipfftXt.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum hipfftMpCommType_t HIPFFT_ENUM_BASE {
  HIPFFT_COMM_MPI = 0,
  HIPFFT_COMM_NONE = 1
} hipfftMpCommType;

/** `comm` points to an MPI_Comm, which planning and size queries duplicate. */
HIPFFT_EXPORT hipfftResult hipfftMpAttachComm(hipfftHandle plan, hipfftMpCommType type, void* comm);

/** Gives this rank's brick of the input and of the output, both on the current device. Each array
 *  has `rank` entries, slowest axis first; upper bounds are exclusive. The batch must be 1. */
HIPFFT_EXPORT hipfftResult hipfftXtSetDistribution(
    hipfftHandle plan, int rank, const long long* input_lower, const long long* input_upper,
    const long long* output_lower, const long long* output_upper, const long long* input_strides,
    const long long* output_strides);

/** Returns HIPFFT_NOT_IMPLEMENTED: across ranks, only hipfftXtSetDistribution sets the layout. */
HIPFFT_EXPORT hipfftResult hipfftXtSetSubformatDefault(hipfftHandle plan, hipfftXtSubFormat forward,
                                                       hipfftXtSubFormat inverse);

#ifdef __cplusplus
}
#endif

#endif
