// The calls that make a plan. They differ only in how they name the transform, and ignore `flags`.
#include "hipfftw/calls.hpp"
#include "hipfftw/plan.hpp"
#include "hipfftw/precision.hpp"

using namespace stockade::fftw;

namespace {

Request dft(Complex* in, Complex* out, int sign) {
  return {Family::dft, format_of_real, arrays_of(in, out), sign};
}

Request dft_r2c(Real* in, Complex* out) {
  return {Family::r2c, format_of_real, arrays_of(in, out)};
}

Request dft_c2r(Complex* in, Real* out) {
  return {Family::c2r, format_of_real, arrays_of(in, out)};
}

Request r2r(Real* in, Real* out, const hipfftw_r2r_kind* kinds) {
  return {Family::r2r, format_of_real, arrays_of(in, out), FFTW_FORWARD, kinds};
}

Request split(Family family, Real* ri, Real* ii, Real* ro, Real* io) {
  return {family, format_of_real, arrays_of(ri, ii, ro, io), FFTW_FORWARD, nullptr, true};
}

template <class AxesOf>
Handle make_plan(const stockade::api::Call& call, const Request& request, AxesOf axes_of) {
  return or_zero(call, [&] {
    return reinterpret_cast<Handle>(Plans::add(std::make_shared<Plan>(request, axes_of(request))));
  });
}

auto packed(int rank, const int* n) {
  return [=](const Request& request) { return embedded_axes(request, rank, n); };
}

auto embedded(int rank, const int* n, int batch, Embedding input, Embedding output) {
  return
      [=](const Request& request) { return embedded_axes(request, rank, n, batch, input, output); };
}

template <class Dimension>
auto guru(int rank, const Dimension* dims, int batch_rank, const Dimension* batch_dims) {
  return [=](const Request& request) {
    return guru_axes(request, rank, dims, batch_rank, batch_dims);
  };
}

}  // namespace

// As in hipfftw.h, the last arguments are the parameters that follow those of the shape.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define GURU_PLANNERS(name, request, ...)                                                \
  Handle FFTW(plan_guru_##name)(int rank, const hipfftw_iodim* dims, int batch_rank,     \
                                const hipfftw_iodim* batch_dims, __VA_ARGS__) {          \
    return make_plan(STOCKADE_CALL(rank, dims, batch_rank, batch_dims, flags), request,  \
                     guru(rank, dims, batch_rank, batch_dims));                          \
  }                                                                                      \
  Handle FFTW(plan_guru64_##name)(int rank, const hipfftw_iodim64* dims, int batch_rank, \
                                  const hipfftw_iodim64* batch_dims, __VA_ARGS__) {      \
    return make_plan(STOCKADE_CALL(rank, dims, batch_rank, batch_dims, flags), request,  \
                     guru(rank, dims, batch_rank, batch_dims));                          \
  }

#define ANY_RANK_PLANNERS(name, In, Out, request, ...)                                             \
  Handle FFTW(plan_##name)(int rank, const int* n, In* in, Out* out, __VA_ARGS__) {                \
    return make_plan(STOCKADE_CALL(rank, n, flags), request, packed(rank, n));                     \
  }                                                                                                \
  Handle FFTW(plan_many_##name)(int rank, const int* n, int batch, In* in, const int* inembed,     \
                                int istride, int idist, Out* out, const int* onembed, int ostride, \
                                int odist, __VA_ARGS__) {                                          \
    return make_plan(                                                                              \
        STOCKADE_CALL(rank, n, batch, inembed, istride, idist, onembed, ostride, odist, flags),    \
        request, embedded(rank, n, batch, {inembed, istride, idist}, {onembed, ostride, odist}));  \
  }                                                                                                \
  GURU_PLANNERS(name, request, In* in, Out* out, __VA_ARGS__)

#define DFT_PLANNERS(name, In, Out, request, ...)                                                  \
  Handle FFTW(plan_##name##_1d)(int n0, In* in, Out* out, __VA_ARGS__) {                           \
    return make_plan(STOCKADE_CALL(n0, flags), request, packed(1, &n0));                           \
  }                                                                                                \
  Handle FFTW(plan_##name##_2d)(int n0, int n1, In* in, Out* out, __VA_ARGS__) {                   \
    return make_plan(STOCKADE_CALL(n0, n1, flags), request, packed(2, std::array{n0, n1}.data())); \
  }                                                                                                \
  Handle FFTW(plan_##name##_3d)(int n0, int n1, int n2, In* in, Out* out, __VA_ARGS__) {           \
    return make_plan(STOCKADE_CALL(n0, n1, n2, flags), request,                                    \
                     packed(3, std::array{n0, n1, n2}.data()));                                    \
  }                                                                                                \
  ANY_RANK_PLANNERS(name, In, Out, request, __VA_ARGS__)
// NOLINTEND(bugprone-macro-parentheses)

DFT_PLANNERS(dft, Complex, Complex, dft(in, out, sign), int sign, unsigned flags)
DFT_PLANNERS(dft_r2c, Real, Complex, dft_r2c(in, out), unsigned flags)
DFT_PLANNERS(dft_c2r, Complex, Real, dft_c2r(in, out), unsigned flags)
ANY_RANK_PLANNERS(r2r, Real, Real, r2r(in, out, kinds), const hipfftw_r2r_kind* kinds,
                  unsigned flags)
GURU_PLANNERS(split_dft, split(Family::dft, ri, ii, ro, io), Real* ri, Real* ii, Real* ro, Real* io,
              unsigned flags)
GURU_PLANNERS(split_dft_r2c, split(Family::r2c, in, nullptr, ro, io), Real* in, Real* ro, Real* io,
              unsigned flags)
GURU_PLANNERS(split_dft_c2r, split(Family::c2r, ri, ii, out, nullptr), Real* ri, Real* ii,
              Real* out, unsigned flags)

Handle FFTW(plan_r2r_1d)(int n0, Real* in, Real* out, hipfftw_r2r_kind kind0, unsigned flags) {
  return make_plan(STOCKADE_CALL(n0, flags), r2r(in, out, &kind0), packed(1, &n0));
}

Handle FFTW(plan_r2r_2d)(int n0, int n1, Real* in, Real* out, hipfftw_r2r_kind kind0,
                         hipfftw_r2r_kind kind1, unsigned flags) {
  return make_plan(STOCKADE_CALL(n0, n1, flags), r2r(in, out, std::array{kind0, kind1}.data()),
                   packed(2, std::array{n0, n1}.data()));
}

Handle FFTW(plan_r2r_3d)(int n0, int n1, int n2, Real* in, Real* out, hipfftw_r2r_kind kind0,
                         hipfftw_r2r_kind kind1, hipfftw_r2r_kind kind2, unsigned flags) {
  return make_plan(STOCKADE_CALL(n0, n1, n2, flags),
                   r2r(in, out, std::array{kind0, kind1, kind2}.data()),
                   packed(3, std::array{n0, n1, n2}.data()));
}
