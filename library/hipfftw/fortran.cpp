// FFTW's legacy Fortran interface: arguments come by address, and arrays list the fastest axis
// first. Fortran 2003 programs call the C functions themselves.
#include <algorithm>
#include <array>
#include <cstdio>

#include "hipfftw/precision.hpp"

namespace {

// Past this many axes the planner refuses the rank, and reads none of them.
template <class Value>
using PerAxis = std::array<Value, STOCKADE_MAX_AXES>;

int axes_to_read(const int* rank) { return *rank > STOCKADE_MAX_AXES ? 0 : std::max(*rank, 0); }

template <class Value>
PerAxis<Value> reversed(const int* rank, const Value* values) {
  PerAxis<Value> result{};
  std::reverse_copy(values, values + axes_to_read(rank), result.begin());
  return result;
}

// The guru calls keep their order.
PerAxis<hipfftw_iodim> dimensions(const int* rank, const int* n, const int* is, const int* os) {
  PerAxis<hipfftw_iodim> result{};
  for (int i = 0; i < axes_to_read(rank); ++i) result[i] = {n[i], is[i], os[i]};
  return result;
}

using Kind = const hipfftw_r2r_kind*;
using Int = const int*;

}  // namespace

#define SUBROUTINE(name) extern "C" HIPFFT_EXPORT void FORTRAN(name)
#define LIST(...) __VA_ARGS__

// `parameters` follow those of the shape, and `arguments` pass them on.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define GURU_SUBROUTINE(name, parameters, arguments)                                           \
  SUBROUTINE(plan_guru_##name)                                                                 \
  (Handle * plan, Int rank, Int n, Int is, Int os, Int batch_rank, Int batch_n, Int batch_is,  \
   Int batch_os, LIST parameters) {                                                            \
    *plan = FFTW(plan_guru_##name)(*rank, dimensions(rank, n, is, os).data(), *batch_rank,     \
                                   dimensions(batch_rank, batch_n, batch_is, batch_os).data(), \
                                   LIST arguments);                                            \
  }

#define ANY_RANK_SUBROUTINES(name, In, Out, parameters, arguments)                               \
  SUBROUTINE(plan_##name)(Handle * plan, Int rank, Int n, In * in, Out * out, LIST parameters) { \
    *plan = FFTW(plan_##name)(*rank, reversed(rank, n).data(), in, out, LIST arguments);         \
  }                                                                                              \
  SUBROUTINE(plan_many_##name)                                                                   \
  (Handle * plan, Int rank, Int n, Int batch, In * in, Int inembed, Int istride, Int idist,      \
   Out * out, Int onembed, Int ostride, Int odist, LIST parameters) {                            \
    *plan = FFTW(plan_many_##name)(                                                              \
        *rank, reversed(rank, n).data(), *batch, in, reversed(rank, inembed).data(), *istride,   \
        *idist, out, reversed(rank, onembed).data(), *ostride, *odist, LIST arguments);          \
  }                                                                                              \
  GURU_SUBROUTINE(name, (In * in, Out * out, LIST parameters), (in, out, LIST arguments))        \
  SUBROUTINE(execute_##name)(const Handle* plan, In* in, Out* out) {                             \
    FFTW(execute_##name)(*plan, in, out);                                                        \
  }

#define DFT_SUBROUTINES(name, In, Out, parameters, arguments)                                \
  SUBROUTINE(plan_##name##_1d)(Handle * plan, Int nx, In * in, Out * out, LIST parameters) { \
    *plan = FFTW(plan_##name##_1d)(*nx, in, out, LIST arguments);                            \
  }                                                                                          \
  SUBROUTINE(plan_##name##_2d)                                                               \
  (Handle * plan, Int nx, Int ny, In * in, Out * out, LIST parameters) {                     \
    *plan = FFTW(plan_##name##_2d)(*ny, *nx, in, out, LIST arguments);                       \
  }                                                                                          \
  SUBROUTINE(plan_##name##_3d)                                                               \
  (Handle * plan, Int nx, Int ny, Int nz, In * in, Out * out, LIST parameters) {             \
    *plan = FFTW(plan_##name##_3d)(*nz, *ny, *nx, in, out, LIST arguments);                  \
  }                                                                                          \
  ANY_RANK_SUBROUTINES(name, In, Out, parameters, arguments)
// NOLINTEND(bugprone-macro-parentheses)

DFT_SUBROUTINES(dft, Complex, Complex, (Int sign, Int flags), (*sign, *flags))
DFT_SUBROUTINES(dft_r2c, Real, Complex, (Int flags), (*flags))
DFT_SUBROUTINES(dft_c2r, Complex, Real, (Int flags), (*flags))
ANY_RANK_SUBROUTINES(r2r, Real, Real, (Kind kinds, Int flags),
                     (reversed(rank, kinds).data(), *flags))
GURU_SUBROUTINE(split_dft, (Real * ri, Real* ii, Real* ro, Real* io, Int flags),
                (ri, ii, ro, io, *flags))
GURU_SUBROUTINE(split_dft_r2c, (Real * in, Real* ro, Real* io, Int flags), (in, ro, io, *flags))
GURU_SUBROUTINE(split_dft_c2r, (Real * ri, Real* ii, Real* out, Int flags), (ri, ii, out, *flags))

SUBROUTINE(plan_r2r_1d)(Handle* plan, Int nx, Real* in, Real* out, Kind x, Int flags) {
  *plan = FFTW(plan_r2r_1d)(*nx, in, out, *x, *flags);
}

SUBROUTINE(plan_r2r_2d)
(Handle* plan, Int nx, Int ny, Real* in, Real* out, Kind x, Kind y, Int flags) {
  *plan = FFTW(plan_r2r_2d)(*ny, *nx, in, out, *y, *x, *flags);
}

SUBROUTINE(plan_r2r_3d)
(Handle* plan, Int nx, Int ny, Int nz, Real* in, Real* out, Kind x, Kind y, Kind z, Int flags) {
  *plan = FFTW(plan_r2r_3d)(*nz, *ny, *nx, in, out, *z, *y, *x, *flags);
}

SUBROUTINE(execute_split_dft)(const Handle* plan, Real* ri, Real* ii, Real* ro, Real* io) {
  FFTW(execute_split_dft)(*plan, ri, ii, ro, io);
}

SUBROUTINE(execute_split_dft_r2c)(const Handle* plan, Real* in, Real* ro, Real* io) {
  FFTW(execute_split_dft_r2c)(*plan, in, ro, io);
}

SUBROUTINE(execute_split_dft_c2r)(const Handle* plan, Real* ri, Real* ii, Real* out) {
  FFTW(execute_split_dft_c2r)(*plan, ri, ii, out);
}

SUBROUTINE(execute)(const Handle* plan) { FFTW(execute)(*plan); }
SUBROUTINE(destroy_plan)(const Handle* plan) { FFTW(destroy_plan)(*plan); }
SUBROUTINE(cost)(double* cost, const Handle* plan) { *cost = FFTW(cost)(*plan); }
SUBROUTINE(estimate_cost)(double* cost, const Handle* plan) { *cost = FFTW(estimate_cost)(*plan); }

SUBROUTINE(print_plan)(const Handle* plan) {
  FFTW(print_plan)(*plan);
  std::fflush(stdout);
}

SUBROUTINE(flops)(const Handle* plan, double* additions, double* products, double* fused) {
  FFTW(flops)(*plan, additions, products, fused);
}

SUBROUTINE(cleanup)() { FFTW(cleanup)(); }
SUBROUTINE(set_timelimit)(const double* seconds) { FFTW(set_timelimit)(*seconds); }
SUBROUTINE(init_threads)(int* succeeded) { *succeeded = FFTW(init_threads)(); }
SUBROUTINE(cleanup_threads)() { FFTW(cleanup_threads)(); }
SUBROUTINE(plan_with_nthreads)(Int threads) { FFTW(plan_with_nthreads)(*threads); }
SUBROUTINE(planner_nthreads)(int* threads) { *threads = FFTW(planner_nthreads)(); }
SUBROUTINE(forget_wisdom)() { FFTW(forget_wisdom)(); }
SUBROUTINE(import_system_wisdom)(int* succeeded) { *succeeded = FFTW(import_system_wisdom)(); }

SUBROUTINE(export_wisdom)(void (*write_char)(char*, void*), void* data) {
  auto write = [&](char c) { write_char(&c, data); };
  FFTW(export_wisdom)([](char c, void* to) { (*static_cast<decltype(write)*>(to))(c); }, &write);
}

SUBROUTINE(import_wisdom)(int* succeeded, void (*read_char)(int*, void*), void* data) {
  auto read = [&] {
    int c = EOF;
    read_char(&c, data);
    return c < 0 ? EOF : c;
  };
  *succeeded = FFTW(import_wisdom)(
      [](void* from) { return (*static_cast<decltype(read)*>(from))(); }, &read);
}
