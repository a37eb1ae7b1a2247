/* The hipFFT interface of Stockade: discrete Fourier transforms in the style of cuFFT.
 *
 * Sizes list the slowest axis first. For a real transform they are the sizes of the real side, and
 * the complex side holds n / 2 + 1 values along the last axis. No transform divides by its size.
 * One plan serves both placements and, if complex, both directions. A handle has one stream and one
 * work area, so each thread needs its own. Run with ROCFFT_LAYER=1 to read the reason for an error.
 */
#ifndef HIPFFT_H_
#define HIPFFT_H_

#include <hip/hip_complex.h>
#include <hip/hip_runtime_api.h>
#include <hip/library_types.h>
#include <stddef.h>

#include "hipfft-export.h"
#include "hipfft-version.h"
#include "hipfft-warnings.h"

#ifdef __cplusplus
extern "C" {
#endif

/** The sign of the exponent. */
#define HIPFFT_FORWARD (-1)
#define HIPFFT_BACKWARD 1

typedef enum hipfftResult_t HIPFFT_ENUM_BASE {
  HIPFFT_SUCCESS = 0,
  HIPFFT_INVALID_PLAN = 1, /**< The handle is null, or its state or type does not suit the call. */
  HIPFFT_ALLOC_FAILED = 2, /**< The device or the host is out of memory. */
  HIPFFT_INVALID_TYPE = 3,
  HIPFFT_INVALID_VALUE = 4,
  HIPFFT_INTERNAL_ERROR = 5, /**< The runtime refused a call outside planning and execution. */
  HIPFFT_EXEC_FAILED = 6,    /**< The transform could not be enqueued. */
  HIPFFT_SETUP_FAILED = 7,
  HIPFFT_INVALID_SIZE = 8, /**< A length, embed or batch is under 1, or past the limits. */
  HIPFFT_UNALIGNED_DATA = 9,
  HIPFFT_INCOMPLETE_PARAMETER_LIST = 10,
  HIPFFT_INVALID_DEVICE = 11,
  HIPFFT_PARSE_ERROR = 12, /**< No plan could be made. */
  HIPFFT_NO_WORKSPACE = 13,
  HIPFFT_NOT_IMPLEMENTED = 14, /**< The transform type or data type is unknown. */
  HIPFFT_NOT_SUPPORTED = 16
} hipfftResult;

/** R and C are single-precision real and complex; D and Z are their double-precision forms. */
typedef enum hipfftType_t HIPFFT_ENUM_BASE {
  HIPFFT_R2C = 0x2a,
  HIPFFT_C2R = 0x2c,
  HIPFFT_C2C = 0x29,
  HIPFFT_D2Z = 0x6a,
  HIPFFT_Z2D = 0x6c,
  HIPFFT_Z2Z = 0x69
} hipfftType;

typedef enum hipfftLibraryPropertyType_t HIPFFT_ENUM_BASE {
  HIPFFT_MAJOR_VERSION = 0,
  HIPFFT_MINOR_VERSION = 1,
  HIPFFT_PATCH_LEVEL = 2
} hipfftLibraryPropertyType;

typedef struct hipfftHandle_t* hipfftHandle;
typedef hipComplex hipfftComplex;
typedef hipDoubleComplex hipfftDoubleComplex;
typedef float hipfftReal;
typedef double hipfftDoubleReal;

/* ---- Handles ---- */

/** Makes a handle that has no plan yet. */
HIPFFT_EXPORT hipfftResult hipfftCreate(hipfftHandle* plan);

/** Frees a handle and its automatic work area. NULL is allowed. */
HIPFFT_EXPORT hipfftResult hipfftDestroy(hipfftHandle plan);

/** Multiplies every output, in both directions, by a finite factor. Call it before planning. */
HIPFFT_EXPORT hipfftResult hipfftExtPlanScaleFactor(hipfftHandle plan, double scale_factor);

/** With 0, planning allocates no work area. Until one is set, executions use the library's. */
HIPFFT_EXPORT hipfftResult hipfftSetAutoAllocation(hipfftHandle plan, int allocate);

/** Replaces the work area by device memory of at least the size that hipfftGetSize reports. */
HIPFFT_EXPORT hipfftResult hipfftSetWorkArea(hipfftHandle plan, void* work_area);

/** The same with one area for each device given to hipfftXtSetGPUs. */
HIPFFT_EXPORT hipfftResult hipfftXtSetWorkArea(hipfftHandle plan, void** work_areas);

/** Sets the stream of later executions, before or after planning. */
HIPFFT_EXPORT hipfftResult hipfftSetStream(hipfftHandle plan, hipStream_t stream);

/* ---- Planning on a handle, for the current device ----
 * `work_size` receives the bytes of the work area and may be null. After a failure the handle is
 * unchanged and may be planned again. Data is packed, except that in place each real row is padded
 * to 2 * (n / 2 + 1) values. */

HIPFFT_EXPORT hipfftResult hipfftMakePlan1d(hipfftHandle plan, int nx, hipfftType type, int batch,
                                            size_t* work_size);
HIPFFT_EXPORT hipfftResult hipfftMakePlan2d(hipfftHandle plan, int nx, int ny, hipfftType type,
                                            size_t* work_size);
HIPFFT_EXPORT hipfftResult hipfftMakePlan3d(hipfftHandle plan, int nx, int ny, int nz,
                                            hipfftType type, size_t* work_size);

/** Element (i, j, k) of transform b is at b * dist + stride * ((i * embed[1] + j) * embed[2] + k),
 *  counted in that side's own elements, in either placement. A dist of 0 puts each transform right
 *  after the last. If both embeds are null, the strides and dists are ignored. */
HIPFFT_EXPORT hipfftResult hipfftMakePlanMany(hipfftHandle plan, int rank, int* n, int* inembed,
                                              int istride, int idist, int* onembed, int ostride,
                                              int odist, hipfftType type, int batch,
                                              size_t* work_size);
HIPFFT_EXPORT hipfftResult hipfftMakePlanMany64(hipfftHandle plan, int rank, long long* n,
                                                long long* inembed, long long istride,
                                                long long idist, long long* onembed,
                                                long long ostride, long long odist, hipfftType type,
                                                long long batch, size_t* work_size);

/* ---- hipfftCreate and planning in one call ----
 * The handle is stored even if planning fails, and must then be destroyed too. */

HIPFFT_EXPORT hipfftResult hipfftPlan1d(hipfftHandle* plan, int nx, hipfftType type, int batch);
HIPFFT_EXPORT hipfftResult hipfftPlan2d(hipfftHandle* plan, int nx, int ny, hipfftType type);
HIPFFT_EXPORT hipfftResult hipfftPlan3d(hipfftHandle* plan, int nx, int ny, int nz,
                                        hipfftType type);
HIPFFT_EXPORT hipfftResult hipfftPlanMany(hipfftHandle* plan, int rank, int* n, int* inembed,
                                          int istride, int idist, int* onembed, int ostride,
                                          int odist, hipfftType type, int batch);

/* ---- Work sizes ---- */

/** The bytes of the handle's work area; 0 before planning. */
HIPFFT_EXPORT hipfftResult hipfftGetSize(hipfftHandle plan, size_t* work_size);

/* The exact size that planning would report, found without compiling or allocating.
 * `plan` may be null, and matters only if it has several devices or ranks. */
HIPFFT_EXPORT hipfftResult hipfftGetSize1d(hipfftHandle plan, int nx, hipfftType type, int batch,
                                           size_t* work_size);
HIPFFT_EXPORT hipfftResult hipfftGetSize2d(hipfftHandle plan, int nx, int ny, hipfftType type,
                                           size_t* work_size);
HIPFFT_EXPORT hipfftResult hipfftGetSize3d(hipfftHandle plan, int nx, int ny, int nz,
                                           hipfftType type, size_t* work_size);
HIPFFT_EXPORT hipfftResult hipfftGetSizeMany(hipfftHandle plan, int rank, int* n, int* inembed,
                                             int istride, int idist, int* onembed, int ostride,
                                             int odist, hipfftType type, int batch,
                                             size_t* work_size);
HIPFFT_EXPORT hipfftResult hipfftGetSizeMany64(hipfftHandle plan, int rank, long long* n,
                                               long long* inembed, long long istride,
                                               long long idist, long long* onembed,
                                               long long ostride, long long odist, hipfftType type,
                                               long long batch, size_t* work_size);
HIPFFT_EXPORT hipfftResult hipfftEstimate1d(int nx, hipfftType type, int batch, size_t* work_size);
HIPFFT_EXPORT hipfftResult hipfftEstimate2d(int nx, int ny, hipfftType type, size_t* work_size);
HIPFFT_EXPORT hipfftResult hipfftEstimate3d(int nx, int ny, int nz, hipfftType type,
                                            size_t* work_size);
HIPFFT_EXPORT hipfftResult hipfftEstimateMany(int rank, int* n, int* inembed, int istride,
                                              int idist, int* onembed, int ostride, int odist,
                                              hipfftType type, int batch, size_t* work_size);

/* ---- Execution ----
 * Each enqueues a plan of its own type on the handle's stream, and refuses any other. Equal
 * pointers mean in place; otherwise only the output is written.
 * `direction` is HIPFFT_FORWARD or HIPFFT_BACKWARD. */

HIPFFT_EXPORT hipfftResult hipfftExecC2C(hipfftHandle plan, hipfftComplex* input,
                                         hipfftComplex* output, int direction);
HIPFFT_EXPORT hipfftResult hipfftExecR2C(hipfftHandle plan, hipfftReal* input,
                                         hipfftComplex* output);
HIPFFT_EXPORT hipfftResult hipfftExecC2R(hipfftHandle plan, hipfftComplex* input,
                                         hipfftReal* output);
HIPFFT_EXPORT hipfftResult hipfftExecZ2Z(hipfftHandle plan, hipfftDoubleComplex* input,
                                         hipfftDoubleComplex* output, int direction);
HIPFFT_EXPORT hipfftResult hipfftExecD2Z(hipfftHandle plan, hipfftDoubleReal* input,
                                         hipfftDoubleComplex* output);
HIPFFT_EXPORT hipfftResult hipfftExecZ2D(hipfftHandle plan, hipfftDoubleComplex* input,
                                         hipfftDoubleReal* output);

/* ---- Version ---- */

/** The rocFFT version, as major * 10000 + minor * 100 + patch. */
HIPFFT_EXPORT hipfftResult hipfftGetVersion(int* version);

/** One field of that version. */
HIPFFT_EXPORT hipfftResult hipfftGetProperty(hipfftLibraryPropertyType property, int* value);

#ifdef __cplusplus
}
#endif

#endif
