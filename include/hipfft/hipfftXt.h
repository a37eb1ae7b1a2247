/* Extensions of the hipFFT interface: plans described by data types, half precision, callbacks. */
#ifndef HIPFFTXT_H_
#define HIPFFTXT_H_

#include "hipfft.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Plans described by data types ---- */

/** As hipfftMakePlanMany64. The three types share one precision (16F, 32F or 64F);
 *  `execution_type` is complex, and at most one of the other two is real. */
HIPFFT_EXPORT hipfftResult hipfftXtMakePlanMany(
    hipfftHandle plan, int rank, long long* n, long long* inembed, long long istride,
    long long idist, hipDataType input_type, long long* onembed, long long ostride, long long odist,
    hipDataType output_type, long long batch, size_t* work_size, hipDataType execution_type);

/** As hipfftGetSizeMany64, with the types of hipfftXtMakePlanMany. */
HIPFFT_EXPORT hipfftResult hipfftXtGetSizeMany(
    hipfftHandle plan, int rank, long long* n, long long* inembed, long long istride,
    long long idist, hipDataType input_type, long long* onembed, long long ostride, long long odist,
    hipDataType output_type, long long batch, size_t* work_size, hipDataType execution_type);

/** Executes a plan of any type. Pass HIPFFT_FORWARD from real data and HIPFFT_BACKWARD to it. */
HIPFFT_EXPORT hipfftResult hipfftXtExec(hipfftHandle plan, void* input, void* output,
                                        int direction);

/* ---- Callbacks ----
 * Device functions that read each input element, or write each scaled output element, exactly once.
 * `buffer` is the pointer given to the execution, `index` counts elements from it, and `shared` is
 * null. They must be compiled as relocatable device code. */

/** LD is a load and ST a store; the rest names the element type of that side. */
typedef enum hipfftXtCallbackType_t HIPFFT_ENUM_BASE {
  HIPFFT_CB_LD_COMPLEX = 0,
  HIPFFT_CB_LD_COMPLEX_DOUBLE = 1,
  HIPFFT_CB_LD_REAL = 2,
  HIPFFT_CB_LD_REAL_DOUBLE = 3,
  HIPFFT_CB_ST_COMPLEX = 4,
  HIPFFT_CB_ST_COMPLEX_DOUBLE = 5,
  HIPFFT_CB_ST_REAL = 6,
  HIPFFT_CB_ST_REAL_DOUBLE = 7,
  HIPFFT_CB_UNDEFINED = 8
} hipfftXtCallbackType;

typedef hipfftComplex (*hipfftCallbackLoadC)(void* buffer, size_t index, void* data, void* shared);
typedef hipfftDoubleComplex (*hipfftCallbackLoadZ)(void* buffer, size_t index, void* data,
                                                   void* shared);
typedef hipfftReal (*hipfftCallbackLoadR)(void* buffer, size_t index, void* data, void* shared);
typedef hipfftDoubleReal (*hipfftCallbackLoadD)(void* buffer, size_t index, void* data,
                                                void* shared);

typedef void (*hipfftCallbackStoreC)(void* buffer, size_t index, hipfftComplex value, void* data,
                                     void* shared);
typedef void (*hipfftCallbackStoreZ)(void* buffer, size_t index, hipfftDoubleComplex value,
                                     void* data, void* shared);
typedef void (*hipfftCallbackStoreR)(void* buffer, size_t index, hipfftReal value, void* data,
                                     void* shared);
typedef void (*hipfftCallbackStoreD)(void* buffer, size_t index, hipfftDoubleReal value, void* data,
                                     void* shared);

/** Sets a callback on a planned handle. functions[0] is its device address, and data[0] is passed
 *  on to it. Null `functions` removes the callback; null `data` passes null. */
HIPFFT_EXPORT hipfftResult hipfftXtSetCallback(hipfftHandle plan, void** functions,
                                               hipfftXtCallbackType type, void** data);

HIPFFT_EXPORT hipfftResult hipfftXtClearCallback(hipfftHandle plan, hipfftXtCallbackType type);

/** Callbacks have no shared memory, so only a size of 0 is accepted. */
HIPFFT_EXPORT hipfftResult hipfftXtSetCallbackSharedSize(hipfftHandle plan,
                                                         hipfftXtCallbackType type,
                                                         size_t shared_bytes);

#ifdef __cplusplus
}
#endif

#endif
