/* Extensions of the hipFFT interface: half precision, callbacks and several devices. */
#ifndef HIPFFTXT_H_
#define HIPFFTXT_H_

#include "hipfft.h"
#include "hiplibxt.h"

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

typedef hipfftComplex (*hipfftJITCallbackLoadC)(void* buffer, unsigned long long index, void* data,
                                                void* shared);
typedef hipfftDoubleComplex (*hipfftJITCallbackLoadZ)(void* buffer, unsigned long long index,
                                                      void* data, void* shared);
typedef hipfftReal (*hipfftJITCallbackLoadR)(void* buffer, unsigned long long index, void* data,
                                             void* shared);
typedef hipfftDoubleReal (*hipfftJITCallbackLoadD)(void* buffer, unsigned long long index,
                                                   void* data, void* shared);

typedef void (*hipfftJITCallbackStoreC)(void* buffer, unsigned long long index, hipfftComplex value,
                                        void* data, void* shared);
typedef void (*hipfftJITCallbackStoreZ)(void* buffer, unsigned long long index,
                                        hipfftDoubleComplex value, void* data, void* shared);
typedef void (*hipfftJITCallbackStoreR)(void* buffer, unsigned long long index, hipfftReal value,
                                        void* data, void* shared);
typedef void (*hipfftJITCallbackStoreD)(void* buffer, unsigned long long index,
                                        hipfftDoubleReal value, void* data, void* shared);

/** Sets a callback that is compiled into the kernels, on a handle that is not yet planned. `code`
 * is as for rocfft_plan_description_set_load_callback. It and `name` are copied; if they and
 * `bytes` are all empty, the callback is removed. `data` is null or has a pointer for each device,
 * and must outlive the plan. */
HIPFFT_EXPORT hipfftResult hipfftXtSetJITCallback(hipfftHandle plan, const char* name,
                                                  const void* code, size_t bytes,
                                                  hipfftXtCallbackType type, void** data);

/** Sets a callback on a planned handle. functions[0] is its device address, and data[0] is passed
 *  on to it. Null `functions` removes the callback; null `data` passes null. With several devices,
 * each has an entry. */
HIPFFT_EXPORT hipfftResult hipfftXtSetCallback(hipfftHandle plan, void** functions,
                                               hipfftXtCallbackType type, void** data);

HIPFFT_EXPORT hipfftResult hipfftXtClearCallback(hipfftHandle plan, hipfftXtCallbackType type);

/** Callbacks have no shared memory, so only a size of 0 is accepted. */
HIPFFT_EXPORT hipfftResult hipfftXtSetCallbackSharedSize(hipfftHandle plan,
                                                         hipfftXtCallbackType type,
                                                         size_t shared_bytes);

/* ---- Several devices ----
 * The order is hipfftCreate, hipfftXtSetGPUs, hipfftMakePlan*, hipfftXtMalloc, hipfftXtMemcpy,
 * hipfftXtExecDescriptor*. The last two return when they are complete. */

/** How a descriptor shares an array out: by the batch if that is over 1, else by the slowest axis.
 *  The first devices take the remainder, and each piece is row-major. */
typedef enum hipfftXtSubFormat_t HIPFFT_ENUM_BASE {
  HIPFFT_XT_FORMAT_INPUT = 0,
  HIPFFT_XT_FORMAT_OUTPUT = 1,
  HIPFFT_XT_FORMAT_INPLACE = 2,           /**< Real rows are padded to hold their spectra. */
  HIPFFT_XT_FORMAT_INPLACE_SHUFFLED = 3,  /**< The same, by the second slowest axis. */
  HIPFFT_XT_FORMAT_1D_INPUT_SHUFFLED = 4, /**< Not implemented. */
  HIPFFT_FORMAT_UNDEFINED = 5
} hipfftXtSubFormat;

/** Comes before planning. Each work size of this handle is then an array of `count` entries. */
HIPFFT_EXPORT hipfftResult hipfftXtSetGPUs(hipfftHandle plan, int count, int* devices);

HIPFFT_EXPORT hipfftResult hipfftXtMalloc(hipfftHandle plan, hipLibXtDesc** descriptor,
                                          hipfftXtSubFormat format);

/** NULL is allowed. */
HIPFFT_EXPORT hipfftResult hipfftXtFree(hipLibXtDesc* descriptor);

/** A device side is a hipLibXtDesc*. A host side is the whole array, laid out as on one device. */
HIPFFT_EXPORT hipfftResult hipfftXtMemcpy(hipfftHandle plan, void* target, void* source,
                                          hipfftXtCopyType type);

/** The same descriptor twice means in place. A single transform of rank 2 or 3 then turns
 *  HIPFFT_XT_FORMAT_INPLACE into HIPFFT_XT_FORMAT_INPLACE_SHUFFLED, and the reverse. */
HIPFFT_EXPORT hipfftResult hipfftXtExecDescriptor(hipfftHandle plan, hipLibXtDesc* input,
                                                  hipLibXtDesc* output, int direction);
HIPFFT_EXPORT hipfftResult hipfftXtExecDescriptorC2C(hipfftHandle plan, hipLibXtDesc* input,
                                                     hipLibXtDesc* output, int direction);
HIPFFT_EXPORT hipfftResult hipfftXtExecDescriptorZ2Z(hipfftHandle plan, hipLibXtDesc* input,
                                                     hipLibXtDesc* output, int direction);
HIPFFT_EXPORT hipfftResult hipfftXtExecDescriptorR2C(hipfftHandle plan, hipLibXtDesc* input,
                                                     hipLibXtDesc* output);
HIPFFT_EXPORT hipfftResult hipfftXtExecDescriptorD2Z(hipfftHandle plan, hipLibXtDesc* input,
                                                     hipLibXtDesc* output);
HIPFFT_EXPORT hipfftResult hipfftXtExecDescriptorC2R(hipfftHandle plan, hipLibXtDesc* input,
                                                     hipLibXtDesc* output);
HIPFFT_EXPORT hipfftResult hipfftXtExecDescriptorZ2D(hipfftHandle plan, hipLibXtDesc* input,
                                                     hipLibXtDesc* output);

#ifdef __cplusplus
}
#endif

#endif
