/* FFTW's interface, in double (fftw_) and single (fftwf_) precision. A program may include this or
 * FFTW's own fftw3.h, and link libhipfftw. Arrays may lie in host or device memory. */
#ifndef HIPFFTW_H_
#define HIPFFTW_H_

#include <stddef.h>
#include <stdio.h>

#include "hipfft-export.h"

#define FFTW_FORWARD (-1)
#define FFTW_BACKWARD (+1)

/* No flag changes a plan. Planning never touches the arrays, and input is always preserved. */
#define FFTW_MEASURE (0U)
#define FFTW_DESTROY_INPUT (1U << 0)
#define FFTW_UNALIGNED (1U << 1)
#define FFTW_CONSERVE_MEMORY (1U << 2)
#define FFTW_EXHAUSTIVE (1U << 3)
#define FFTW_PRESERVE_INPUT (1U << 4)
#define FFTW_PATIENT (1U << 5)
#define FFTW_ESTIMATE (1U << 6)
#define FFTW_WISDOM_ONLY (1U << 21)
#define FFTW_NO_TIMELIMIT (-1.0)

#ifdef __cplusplus
extern "C" {
#endif

typedef enum hipfftw_r2r_kind_e {
  FFTW_R2HC,
  FFTW_HC2R,
  FFTW_DHT,
  FFTW_REDFT00,
  FFTW_REDFT01,
  FFTW_REDFT10,
  FFTW_REDFT11,
  FFTW_RODFT00,
  FFTW_RODFT01,
  FFTW_RODFT10,
  FFTW_RODFT11
} hipfftw_r2r_kind;

/** One axis: its length, and its strides in the input and the output. */
typedef struct hipfftw_iodim_s {
  int n, is, os;
} hipfftw_iodim;

typedef struct hipfftw_iodim64_s {
  ptrdiff_t n, is, os;
} hipfftw_iodim64;

/* A C program that has included <complex.h> gets its complex types. */
#if !defined(__cplusplus) && !defined(FFTW_NO_Complex) && defined(_Complex_I) && defined(complex)
typedef double _Complex fftw_complex;
typedef float _Complex fftwf_complex;
#else
typedef double fftw_complex[2];
typedef float fftwf_complex[2];
#endif

/* P is the prefix and R the real type. The arguments after `name` follow those of the shape. */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define HIPFFTW_GURU(P, name, ...)                                                              \
  HIPFFT_EXPORT P##plan P##plan_guru_##name(int rank, const P##iodim* dims, int batch_rank,     \
                                            const P##iodim* batch_dims, __VA_ARGS__);           \
  HIPFFT_EXPORT P##plan P##plan_guru64_##name(int rank, const P##iodim64* dims, int batch_rank, \
                                              const P##iodim64* batch_dims, __VA_ARGS__);

#define HIPFFTW_ANY_RANK(P, name, In, Out, ...)                                                \
  HIPFFT_EXPORT P##plan P##plan_##name(int rank, const int* n, In* in, Out* out, __VA_ARGS__); \
  HIPFFT_EXPORT P##plan P##plan_many_##name(                                                   \
      int rank, const int* n, int batch, In* in, const int* inembed, int istride, int idist,   \
      Out* out, const int* onembed, int ostride, int odist, __VA_ARGS__);                      \
  HIPFFTW_GURU(P, name, In* in, Out* out, __VA_ARGS__)                                         \
  HIPFFT_EXPORT void P##execute_##name(P##plan plan, In* in, Out* out);

#define HIPFFTW_DFT(P, name, In, Out, ...)                                                  \
  HIPFFT_EXPORT P##plan P##plan_##name##_1d(int n0, In* in, Out* out, __VA_ARGS__);         \
  HIPFFT_EXPORT P##plan P##plan_##name##_2d(int n0, int n1, In* in, Out* out, __VA_ARGS__); \
  HIPFFT_EXPORT P##plan P##plan_##name##_3d(int n0, int n1, int n2, In* in, Out* out,       \
                                            __VA_ARGS__);                                   \
  HIPFFTW_ANY_RANK(P, name, In, Out, __VA_ARGS__)

#define HIPFFTW_SPLIT(P, name, ...)                  \
  HIPFFTW_GURU(P, name, __VA_ARGS__, unsigned flags) \
  HIPFFT_EXPORT void P##execute_##name(P##plan plan, __VA_ARGS__);

#define HIPFFTW_INTERFACE(P, R)                                                                   \
  typedef struct P##plan_s* P##plan;                                                              \
  typedef hipfftw_iodim P##iodim;                                                                 \
  typedef hipfftw_iodim64 P##iodim64;                                                             \
  typedef hipfftw_r2r_kind P##r2r_kind;                                                           \
  typedef void (*P##write_char_func)(char c, void* data);                                         \
  typedef int (*P##read_char_func)(void* data);                                                   \
                                                                                                  \
  HIPFFTW_DFT(P, dft, P##complex, P##complex, int sign, unsigned flags)                           \
  HIPFFTW_DFT(P, dft_r2c, R, P##complex, unsigned flags)                                          \
  HIPFFTW_DFT(P, dft_c2r, P##complex, R, unsigned flags)                                          \
  HIPFFTW_SPLIT(P, split_dft, R* ri, R* ii, R* ro, R* io)                                         \
  HIPFFTW_SPLIT(P, split_dft_r2c, R* in, R* ro, R* io)                                            \
  HIPFFTW_SPLIT(P, split_dft_c2r, R* ri, R* ii, R* out)                                           \
  HIPFFTW_ANY_RANK(P, r2r, R, R, const P##r2r_kind* kinds, unsigned flags)                        \
  HIPFFT_EXPORT P##plan P##plan_r2r_1d(int n0, R* in, R* out, P##r2r_kind kind0, unsigned flags); \
  HIPFFT_EXPORT P##plan P##plan_r2r_2d(int n0, int n1, R* in, R* out, P##r2r_kind kind0,          \
                                       P##r2r_kind kind1, unsigned flags);                        \
  HIPFFT_EXPORT P##plan P##plan_r2r_3d(int n0, int n1, int n2, R* in, R* out, P##r2r_kind kind0,  \
                                       P##r2r_kind kind1, P##r2r_kind kind2, unsigned flags);     \
  HIPFFT_EXPORT void P##execute(P##plan plan);                                                    \
  HIPFFT_EXPORT void P##destroy_plan(P##plan plan);                                               \
  HIPFFT_EXPORT void P##print_plan(P##plan plan);                                                 \
  HIPFFT_EXPORT void P##fprint_plan(P##plan plan, FILE* file);                                    \
  HIPFFT_EXPORT char* P##sprint_plan(P##plan plan);                                               \
  HIPFFT_EXPORT void P##flops(P##plan plan, double* additions, double* products, double* fused);  \
  HIPFFT_EXPORT double P##cost(P##plan plan);                                                     \
  HIPFFT_EXPORT double P##estimate_cost(P##plan plan);                                            \
                                                                                                  \
  HIPFFT_EXPORT void* P##malloc(size_t bytes);                                                    \
  HIPFFT_EXPORT R* P##alloc_real(size_t count);                                                   \
  HIPFFT_EXPORT P##complex* P##alloc_complex(size_t count);                                       \
  HIPFFT_EXPORT void P##free(void* memory);                                                       \
  HIPFFT_EXPORT int P##alignment_of(R* pointer);                                                  \
                                                                                                  \
  HIPFFT_EXPORT void P##cleanup(void);                                                            \
  HIPFFT_EXPORT void P##set_timelimit(double seconds);                                            \
  HIPFFT_EXPORT int P##init_threads(void);                                                        \
  HIPFFT_EXPORT void P##cleanup_threads(void);                                                    \
  HIPFFT_EXPORT void P##plan_with_nthreads(int threads);                                          \
  HIPFFT_EXPORT int P##planner_nthreads(void);                                                    \
  HIPFFT_EXPORT void P##make_planner_thread_safe(void);                                           \
  HIPFFT_EXPORT void P##threads_set_callback(                                                     \
      void (*loop)(void* (*work)(char*), char* jobs, size_t job_bytes, int count, void* data),    \
      void* data);                                                                                \
                                                                                                  \
  HIPFFT_EXPORT void P##forget_wisdom(void);                                                      \
  HIPFFT_EXPORT void P##export_wisdom(P##write_char_func write_char, void* data);                 \
  HIPFFT_EXPORT void P##export_wisdom_to_file(FILE* file);                                        \
  HIPFFT_EXPORT int P##export_wisdom_to_filename(const char* path);                               \
  HIPFFT_EXPORT char* P##export_wisdom_to_string(void);                                           \
  HIPFFT_EXPORT int P##import_wisdom(P##read_char_func read_char, void* data);                    \
  HIPFFT_EXPORT int P##import_wisdom_from_file(FILE* file);                                       \
  HIPFFT_EXPORT int P##import_wisdom_from_filename(const char* path);                             \
  HIPFFT_EXPORT int P##import_wisdom_from_string(const char* text);                               \
  HIPFFT_EXPORT int P##import_system_wisdom(void);                                                \
                                                                                                  \
  HIPFFT_EXPORT extern const char P##version[];                                                   \
  HIPFFT_EXPORT extern const char P##cc[];                                                        \
  HIPFFT_EXPORT extern const char P##codelet_optim[];
/* NOLINTEND(bugprone-macro-parentheses) */

HIPFFTW_INTERFACE(fftw_, double)
HIPFFTW_INTERFACE(fftwf_, float)

#ifdef __cplusplus
}
#endif

#endif
