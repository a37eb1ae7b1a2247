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

/** Makes a plan for rocfft_execute. `description` may be null. It can add a scale factor, offsets
 *  and planar array types, but no strides, distances, fields or communicator. */
ROCFFT_EXPORT rocfft_status stockade_plan_create(rocfft_plan* plan, const stockade_problem* problem,
                                                 rocfft_plan_description description);

/** The work size of that plan on the current device, without making it. */
ROCFFT_EXPORT rocfft_status stockade_problem_get_work_buffer_size(
    size_t* bytes, const stockade_problem* problem, rocfft_plan_description description);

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
