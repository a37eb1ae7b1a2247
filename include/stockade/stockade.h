/* Stockade's additions to the rocFFT interface. librocfft exports them. */
#ifndef STOCKADE_H_
#define STOCKADE_H_

#include <stddef.h>

#include "../rocfft/rocfft.h"

#ifdef __cplusplus
extern "C" {
#endif

/** What happens along one axis. docs/transforms.md has the formulas, which are FFTW's. */
typedef enum stockade_axis_kind_e {
  stockade_axis_batch,   /**< Nothing: it counts separate transforms. */
  stockade_axis_complex, /**< A complex DFT. */
  stockade_axis_real,    /**< The DFT between n reals and n / 2 + 1 bins. One axis at most. */
  stockade_axis_dct1,
  stockade_axis_dct2,
  stockade_axis_dct3,
  stockade_axis_dct4,
  stockade_axis_dst1,
  stockade_axis_dst2,
  stockade_axis_dst3,
  stockade_axis_dst4,
  stockade_axis_hartley,
  stockade_axis_r2hc, /**< The DFT of n reals, as n reals in halfcomplex order. */
  stockade_axis_hc2r  /**< Its inverse. */
} stockade_axis_kind;

/** Strides count the elements of their own side, and may be negative: pointers address index 0. */
typedef struct stockade_axis_s {
  stockade_axis_kind kind;
  size_t length; /**< Of a real axis, the number of reals. */
  ptrdiff_t in_stride;
  ptrdiff_t out_stride;
} stockade_axis;

/** How numbers are stored. Arithmetic is double if either side is, and otherwise single. */
typedef enum stockade_format_e {
  stockade_format_single,
  stockade_format_double,
  stockade_format_half,
  stockade_format_bfloat16
} stockade_format;

typedef enum stockade_direction_e { stockade_forward, stockade_inverse } stockade_direction;

typedef enum stockade_scaling_e {
  stockade_scaling_none, /**< As in FFTW and rocFFT. */
  stockade_scaling_ortho /**< As with SciPy's norm="ortho". */
} stockade_scaling;

#define STOCKADE_MAX_AXES 64

/** With a real axis, one side holds reals and the other complex values. With a complex axis and no
 *  real one, both hold complex values. Otherwise both hold reals. */
typedef struct stockade_problem_s {
  size_t axis_count;         /**< Up to STOCKADE_MAX_AXES. */
  const stockade_axis* axes; /**< In any order. */
  rocfft_result_placement placement;
  stockade_direction direction; /**< Of the complex and real axes only. */
  stockade_format in_format;
  stockade_format out_format;
  stockade_scaling scaling;
} stockade_problem;

/** Makes a plan for rocfft_execute. `description` may be null. It can add a scale factor, offsets,
 *  planar array types and what Fusion lists, but no strides, distances, fields or communicator. */
ROCFFT_EXPORT rocfft_status stockade_plan_create(rocfft_plan* plan, const stockade_problem* problem,
                                                 rocfft_plan_description description);

/** The work size of that plan on the current device, without making it. */
ROCFFT_EXPORT rocfft_status stockade_problem_get_work_buffer_size(
    size_t* bytes, const stockade_problem* problem, rocfft_plan_description description);

/* ---- Fusion: docs/fusion.md has the formulas ---- */

/** For stockade_plan_create: the input has only indices first .. first + count - 1 of
 * problem.axes[axis], from its pointer on, and the others count as zero. A count of 0 restores the
 * whole axis. */
ROCFFT_EXPORT rocfft_status stockade_plan_description_set_input_range(
    rocfft_plan_description description, size_t axis, size_t first, size_t count);

/** Likewise, only these indices of the result are stored. */
ROCFFT_EXPORT rocfft_status stockade_plan_description_set_output_range(
    rocfft_plan_description description, size_t axis, size_t first, size_t count);

/** Multiplies the input by a weight for each index that it has along that axis. The weights are in
 * host memory, and are copied. A count of 0 removes them. */
ROCFFT_EXPORT rocfft_status stockade_plan_description_set_window(
    rocfft_plan_description description, size_t axis, const double* weights, size_t count);

/** What is stored of each value of a complex result, after its scaling. */
typedef enum stockade_result_e {
  stockade_result_value,
  stockade_result_magnitude, /**< The output holds reals, and its strides count those. */
  stockade_result_power      /**< The square of the magnitude, likewise. */
} stockade_result;

ROCFFT_EXPORT rocfft_status
stockade_plan_description_set_result(rocfft_plan_description description, stockade_result result);

/** As rocfft_plan_description_set_load_callback, on every platform, from C++ source that defines
 * the device function `name`. If it does not compile, planning fails and stockade_last_failure()
 * has the compiler's message. */
ROCFFT_EXPORT rocfft_status stockade_plan_description_set_load_source(
    rocfft_plan_description description, const char* name, const char* source);
ROCFFT_EXPORT rocfft_status stockade_plan_description_set_store_source(
    rocfft_plan_description description, const char* name, const char* source);

/** How many results an axis has, for a signal of n points and a filter of k. */
typedef enum stockade_mode_e {
  stockade_mode_circular, /**< n */
  stockade_mode_full,     /**< n + k - 1 */
  stockade_mode_same,     /**< n, from the middle of the full result */
  stockade_mode_valid     /**< |n - k| + 1 */
} stockade_mode;

typedef struct stockade_convolution_axis_s {
  stockade_axis_kind kind; /**< Batch, complex, real, or a cosine or sine transform. */
  size_t length;           /**< Of the signal. */
  ptrdiff_t in_stride;
  ptrdiff_t out_stride;
  size_t filter_length; /**< Along a batch axis, 1 for one filter or else `length`. */
} stockade_convolution_axis;

/** Signal, filter and result are complex if there is a complex axis and no real one, and otherwise
 * real. */
typedef struct stockade_convolution_s {
  size_t axis_count;
  const stockade_convolution_axis* axes; /**< In any order; 1 to 3 are no batch axes. */
  rocfft_result_placement placement;
  stockade_mode mode;
  int conjugate; /**< Not 0: a correlation, with the conjugate of the filter's spectrum. */
  stockade_format in_format;
  stockade_format out_format;
} stockade_convolution;

/** Makes a plan for rocfft_execute, which needs a filter first. `description` is as for
 *  stockade_plan_create, without ranges, windows or a result. */
ROCFFT_EXPORT rocfft_status stockade_convolution_plan_create(rocfft_plan* plan,
                                                             const stockade_convolution* problem,
                                                             rocfft_plan_description description);

/** For each axis of a convolution, the length of its transform, to which a filter is padded. A
 * batch axis gets its filter_length. */
ROCFFT_EXPORT rocfft_status stockade_plan_get_transform_lengths(rocfft_plan plan, size_t* lengths);

typedef enum stockade_filter_form_e {
  stockade_filter_signal,  /**< filter_length values along each axis. */
  stockade_filter_spectrum /**< Their forward transform at the transform lengths, in natural order.
                            */
} stockade_filter_form;

typedef struct stockade_filter_s {
  stockade_filter_form form;
  stockade_format format;
  const void* data;         /**< In device memory; complex values are interleaved. */
  const ptrdiff_t* strides; /**< One for each axis of the plan. */
} stockade_filter;

/** Sets or replaces the filter, by work on `stream`, a hipStream_t. After that work the plan has
 * its own copy. Order it against executions on other streams as you would a write to their input.
 */
ROCFFT_EXPORT rocfft_status stockade_plan_set_filter(rocfft_plan plan,
                                                     const stockade_filter* filter, void* stream);

/* ---- Sizes and planning ---- */

/** The shortest length from `least` on at which an axis of that kind is fast. */
ROCFFT_EXPORT rocfft_status stockade_next_fast_length(size_t* length, stockade_axis_kind kind,
                                                      size_t least);

/** What rocfft_plan_get_work_buffer_size would report on the current device for the plan that
 *  rocfft_plan_create makes of the same arguments. It compiles and allocates nothing, and refuses
 *  what that call refuses. With a communicator it is collective. */
ROCFFT_EXPORT rocfft_status stockade_get_work_buffer_size(size_t* bytes,
                                                          rocfft_result_placement placement,
                                                          rocfft_transform_type transform_type,
                                                          rocfft_precision precision, size_t rank,
                                                          const size_t* lengths, size_t batch,
                                                          rocfft_plan_description description);

/** Plans made with this description time their best candidates on the device for about `seconds`,
 * on memory of their own, and the cache keeps the choice for later runs that ask to measure. 4 is
 * enough with 16 cores, and 0 turns it off. It overrules STOCKADE_MEASURE_SECONDS. Work sizes do
 * not change. */
ROCFFT_EXPORT rocfft_status
stockade_plan_description_set_measuring(rocfft_plan_description description, double seconds);

/** A plan runs at once on kernels that are built into the library, and moves to faster ones of its
 *  own when they have been compiled. Its results are the same bits either way. This compiles them
 *  now, as one should before timing a plan. If it fails, the plan still runs. */
ROCFFT_EXPORT rocfft_status stockade_plan_wait_for_kernels(rocfft_plan plan);

/** Sets aside `bytes` of automatic work memory on the current device, so that a shortage shows now.
 *  Executions with this info use it if they are lent no work buffer and need no more. The library
 *  orders those uses, on any streams. It replaces an earlier reservation; 0 bytes ends one. */
ROCFFT_EXPORT rocfft_status stockade_execution_info_reserve_work_memory(rocfft_execution_info info,
                                                                        size_t bytes);

/** The name of a rocfft_status or of a hipfftResult, such as "rocfft_status_invalid_strides". Any
 *  other number gives a text that says so. Neither returns null, and the texts last for ever. */
ROCFFT_EXPORT const char* stockade_status_name(int status);
ROCFFT_EXPORT const char* stockade_hipfft_result_name(int result);

/** Why a call failed, in terms that all the interfaces share. */
typedef enum stockade_cause_e {
  stockade_cause_none,     /**< No call has failed on this thread. */
  stockade_cause_argument, /**< An argument breaks a rule of the interface. */
  stockade_cause_limit,    /**< The problem, or its buffers, are past what the library serves. */
  stockade_cause_memory,   /**< The device or the host is out of memory. */
  stockade_cause_other     /**< The compiler, the runtime, MPI or a setting is at fault. */
} stockade_cause;

/** The sentence that explains this thread's last failed call of any Stockade library, or "" if
 * there was none. A call that succeeds changes nothing. The text is valid until the thread's next
 * failure or its end. */
ROCFFT_EXPORT const char* stockade_last_failure(void);
ROCFFT_EXPORT stockade_cause stockade_last_failure_cause(void);

/** Replaces this thread's last failure, for an interface built on this one that has refusals of its
 *  own. Up to 4095 bytes of `sentence` are copied; null stands for "". */
ROCFFT_EXPORT void stockade_set_last_failure(stockade_cause cause, const char* sentence);

#ifdef __cplusplus
}
#endif

#endif
