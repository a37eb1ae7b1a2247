/* The rocFFT interface of Stockade: discrete Fourier transforms of rank 1 to 3 on a GPU.
 *
 * Make a plan once and execute it any number of times. Arrays of lengths and strides list the
 * fastest axis first. Every function returns a status and prints nothing; run with ROCFFT_LAYER=1
 * to read the reason for an error. Arguments are copied, so they may be freed after the call. */
#ifndef ROCFFT_H
#define ROCFFT_H

#include <stddef.h>

#include "rocfft-export.h"
#include "rocfft-version.h"

#ifdef __cplusplus
extern "C" {
#endif

/** A transform, compiled for one device. Any number of threads may execute it at once. */
typedef struct rocfft_plan_t* rocfft_plan;

/** The optional settings of a plan: data layout and scale factor. */
typedef struct rocfft_plan_description_t* rocfft_plan_description;

/** The optional settings of an execution: stream, work buffer and callbacks. */
typedef struct rocfft_execution_info_t* rocfft_execution_info;

/** A box of elements in one buffer on one device. */
typedef struct rocfft_brick_t* rocfft_brick;

/** Bricks that together make up the input or the output of a transform. */
typedef struct rocfft_field_t* rocfft_field;

typedef enum rocfft_status_e ROCFFT_ENUM_BASE {
  rocfft_status_success = 0,
  rocfft_status_failure = 1, /**< No plan or device, no memory, or an error of the runtime. */
  rocfft_status_invalid_arg_value = 2,
  rocfft_status_invalid_dimensions = 3, /**< The rank is not 1, 2 or 3. */
  rocfft_status_invalid_array_type = 4, /**< An array type does not suit the transform. */
  rocfft_status_invalid_strides = 5,
  rocfft_status_invalid_distance = 6,
  rocfft_status_invalid_offset = 7,
  rocfft_status_invalid_work_buffer = 8 /**< The work buffer is null or too small. */
} rocfft_status;

/** Forward transforms use exp(-2 pi i jk / n) and inverse ones its conjugate. Neither divides by n.
 *  The complex side of a real transform holds lengths[0] / 2 + 1 values along the fastest axis. */
typedef enum rocfft_transform_type_e ROCFFT_ENUM_BASE {
  rocfft_transform_type_complex_forward = 0,
  rocfft_transform_type_complex_inverse = 1,
  rocfft_transform_type_real_forward = 2,
  rocfft_transform_type_real_inverse = 3
} rocfft_transform_type;

typedef enum rocfft_precision_e ROCFFT_ENUM_BASE {
  rocfft_precision_single = 0,
  rocfft_precision_double = 1,
  rocfft_precision_half = 2 /**< IEEE binary16 in memory; the arithmetic is single. */
} rocfft_precision;

typedef enum rocfft_result_placement_e ROCFFT_ENUM_BASE {
  rocfft_placement_inplace = 0,
  rocfft_placement_notinplace = 1 /**< The input is left as it is. */
} rocfft_result_placement;

/** Interleaved data is one array of (real, imaginary) pairs; planar data is two arrays.
 *  The hermitian types name the complex side of a real transform. */
typedef enum rocfft_array_type_e ROCFFT_ENUM_BASE {
  rocfft_array_type_complex_interleaved = 0,
  rocfft_array_type_complex_planar = 1,
  rocfft_array_type_real = 2,
  rocfft_array_type_hermitian_interleaved = 3,
  rocfft_array_type_hermitian_planar = 4,
  rocfft_array_type_unset = 5 /**< Real or interleaved, whichever the transform needs. */
} rocfft_array_type;

typedef enum rocfft_comm_type_e ROCFFT_ENUM_BASE {
  rocfft_comm_none = 0,
  rocfft_comm_mpi = 1
} rocfft_comm_type;

/* ---- The library ---- */

/** Optional. Reads the logging variables again, unless an earlier setup is still in force. */
ROCFFT_EXPORT rocfft_status rocfft_setup(void);

/** Ends one rocfft_setup. Plans stay usable, and a surplus call does no harm. */
ROCFFT_EXPORT rocfft_status rocfft_cleanup(void);

/** Writes "major.minor.patch.stockade-<version>" and a NUL. 30 bytes are enough. */
ROCFFT_EXPORT rocfft_status rocfft_get_version_string(char* buffer, size_t buffer_bytes);

/* ---- The kernel cache ---- */

/** Stores in *buffer a blob of the compiled kernels that this process has used or been given. */
ROCFFT_EXPORT rocfft_status rocfft_cache_serialize(void** buffer, size_t* bytes);

/** Frees a blob from rocfft_cache_serialize. NULL is allowed. */
ROCFFT_EXPORT rocfft_status rocfft_cache_buffer_free(void* buffer);

/** Adds a blob's kernels to the cache. Those of another build, compiler or GPU go unused, and a
 *  damaged blob gives rocfft_status_failure. A blob is code: take it only from where you would
 *  take a program. */
ROCFFT_EXPORT rocfft_status rocfft_cache_deserialize(const void* buffer, size_t bytes);

/* ---- Plans ---- */

/** Plans `batch` transforms on the current device, and stores NULL in *plan on failure.
 *  `lengths` holds `rank` sizes, those of the real side for a real transform.
 *  A null `description` means packed data and no scaling. */
ROCFFT_EXPORT rocfft_status rocfft_plan_create(rocfft_plan* plan, rocfft_result_placement placement,
                                               rocfft_transform_type transform_type,
                                               rocfft_precision precision, size_t rank,
                                               const size_t* lengths, size_t batch,
                                               rocfft_plan_description description);

/** Frees a plan. NULL is allowed, here and in the other destroy functions. */
ROCFFT_EXPORT rocfft_status rocfft_plan_destroy(rocfft_plan plan);

/** The bytes of work memory that one execution needs: a multiple of 16, and often 0. */
ROCFFT_EXPORT rocfft_status rocfft_plan_get_work_buffer_size(rocfft_plan plan, size_t* bytes);

/** Prints the problem and its tree of kernels on standard output. */
ROCFFT_EXPORT rocfft_status rocfft_plan_get_print(rocfft_plan plan);

/** Enqueues the transform. `input` and `output` are host arrays of one device pointer, or two
 *  (real, imaginary) for planar data. An in-place plan ignores `output`.
 *  A null `info` means the null stream, automatic work memory and no callbacks. */
ROCFFT_EXPORT rocfft_status rocfft_execute(rocfft_plan plan, void* input[], void* output[],
                                           rocfft_execution_info info);

/* ---- Descriptions ---- */

ROCFFT_EXPORT rocfft_status rocfft_plan_description_create(rocfft_plan_description* description);

ROCFFT_EXPORT rocfft_status rocfft_plan_description_destroy(rocfft_plan_description description);

/** Says where the elements lie: element (i0, i1, ...) of transform b is at
 *  offset + b * distance + i0 * strides[0] + i1 * strides[1] + ...,
 *  counted in that side's own elements, real or complex. A planar side has two offsets.
 *
 *  A null array or a zero distance keeps what was set before. At first that is no offset and packed
 *  data, except that the real rows of an in-place plan are padded to 2 * (lengths[0] / 2 + 1).
 *  Input elements may overlap. Planning refuses output elements that do. */
ROCFFT_EXPORT rocfft_status rocfft_plan_description_set_data_layout(
    rocfft_plan_description description, rocfft_array_type in_type, rocfft_array_type out_type,
    const size_t* in_offsets, const size_t* out_offsets, size_t in_stride_count,
    const size_t* in_strides, size_t in_distance, size_t out_stride_count,
    const size_t* out_strides, size_t out_distance);

/** Multiplies every output by a finite `scale_factor`, at no cost. Planning refuses one that the
 *  precision of the arithmetic cannot hold. */
ROCFFT_EXPORT rocfft_status
rocfft_plan_description_set_scale_factor(rocfft_plan_description description, double scale_factor);

/* ---- Several devices and processes ----
 * A side that has a field ignores the description's strides, distance and offsets, and takes one
 * pointer for each brick (two if planar), in the order they were added. In place, output brick i
 * lies in the buffer of input brick i. The executions of such a plan return
 * when they are complete. The work buffer's size and setter refer to the current device. */

/** Each array has `dimensions` entries: the transform's axes, fastest first, and then the batch,
 *  which may be left out if it is 1. `upper` is exclusive. `strides` address the brick's own
 *  buffer, which starts at `lower`. */
ROCFFT_EXPORT rocfft_status rocfft_brick_create(rocfft_brick* brick, const size_t* lower,
                                                const size_t* upper, const size_t* strides,
                                                size_t dimensions, int device);

ROCFFT_EXPORT rocfft_status rocfft_brick_destroy(rocfft_brick brick);

ROCFFT_EXPORT rocfft_status rocfft_field_create(rocfft_field* field);

ROCFFT_EXPORT rocfft_status rocfft_field_destroy(rocfft_field field);

/** Planning fails unless the bricks cover their side exactly once. */
ROCFFT_EXPORT rocfft_status rocfft_field_add_brick(rocfft_field field, rocfft_brick brick);

/** Either side may have a field without the other. Only the first field of a side counts. */
ROCFFT_EXPORT rocfft_status rocfft_plan_description_add_infield(rocfft_plan_description description,
                                                                rocfft_field field);

ROCFFT_EXPORT rocfft_status
rocfft_plan_description_add_outfield(rocfft_plan_description description, rocfft_field field);

/** Shares the transform among the ranks of the MPI_Comm that `comm` points to. Each adds only its
 *  own bricks. Planning and execution are then collective, and fail on all ranks or on none.
 *  The library must be built with ROCFFT_MPI_ENABLE. */
ROCFFT_EXPORT rocfft_status rocfft_plan_description_set_comm(rocfft_plan_description description,
                                                             rocfft_comm_type type, void* comm);

/* ---- Execution settings ---- */

ROCFFT_EXPORT rocfft_status rocfft_execution_info_create(rocfft_execution_info* info);

/** Allowed as soon as rocfft_execute has returned, even with work still queued. */
ROCFFT_EXPORT rocfft_status rocfft_execution_info_destroy(rocfft_execution_info info);

/** Lends device memory to executions, which otherwise take turns with the library's own.
 *  A size of 0 takes the buffer back. */
ROCFFT_EXPORT rocfft_status rocfft_execution_info_set_work_buffer(rocfft_execution_info info,
                                                                  void* buffer, size_t bytes);

/** `stream` is the hipStream_t itself, not its address. */
ROCFFT_EXPORT rocfft_status rocfft_execution_info_set_stream(rocfft_execution_info info,
                                                             void* stream);

/** Reads each input element, exactly once, through the device function
 *
 *      T load(T* buffer, size_t index, void* data, void* shared);
 *
 *  T is the element type, `buffer` the pointer given to rocfft_execute, and `shared` null.
 *  functions[0] is the function's device address, and data[0] is passed on to it. Null `functions`
 *  removes the callback; null `data` passes null. `shared_bytes` must be 0.
 *  The function must be relocatable device code, and neither side may be planar. With fields,
 *  the arrays have an entry for each brick and must last until the execution. */
ROCFFT_EXPORT rocfft_status rocfft_execution_info_set_load_callback(rocfft_execution_info info,
                                                                    void** functions, void** data,
                                                                    size_t shared_bytes);

/** Writes each scaled output element, exactly once, through the device function
 *
 *      void store(T* buffer, size_t index, T value, void* data, void* shared);
 *
 *  The rest is as for a load callback. */
ROCFFT_EXPORT rocfft_status rocfft_execution_info_set_store_callback(rocfft_execution_info info,
                                                                     void** functions, void** data,
                                                                     size_t shared_bytes);

/** Gives plans made with this description a load callback that is compiled into their kernels.
 * `code` is LTO-IR for NVIDIA's GPUs, and LLVM bitcode or SPIR-V for AMD's. It defines the device
 * function `name`. Both are copied; a null one, or 0 bytes, removes the callback. `shared_bytes`
 * must be 0. */
ROCFFT_EXPORT rocfft_status
rocfft_plan_description_set_load_callback(rocfft_plan_description description, const char* name,
                                          const void* code, size_t bytes, size_t shared_bytes);
ROCFFT_EXPORT rocfft_status
rocfft_plan_description_set_store_callback(rocfft_plan_description description, const char* name,
                                           const void* code, size_t bytes, size_t shared_bytes);

/** The `data` of such a callback: a pointer for each brick, or one without fields. They are copied.
 * A count of 0 passes null. */
ROCFFT_EXPORT rocfft_status rocfft_execution_info_set_load_callback_data(rocfft_execution_info info,
                                                                         void** data, size_t count);
ROCFFT_EXPORT rocfft_status rocfft_execution_info_set_store_callback_data(
    rocfft_execution_info info, void** data, size_t count);

#ifdef __cplusplus
}
#endif

#endif
