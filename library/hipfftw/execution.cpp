// The calls that take a plan.
#include <cstring>

#include "hipfftw/calls.hpp"
#include "hipfftw/plan.hpp"
#include "hipfftw/precision.hpp"

using namespace stockade::fftw;

namespace {

constexpr const char* plan_text = "(stockade)";

void run(const stockade::api::Call& call, Handle plan, Family family, bool split,
         const Arrays& arrays) {
  or_zero(call, [&] {
    Plans::find(reinterpret_cast<Plan::Handle>(plan), "plan")->execute(family, split, arrays);
  });
}

}  // namespace

void FFTW(execute)(Handle plan) {
  or_zero(STOCKADE_CALL(plan),
          [&] { Plans::find(reinterpret_cast<Plan::Handle>(plan), "plan")->execute(); });
}

void FFTW(execute_dft)(Handle plan, Complex* in, Complex* out) {
  run(STOCKADE_CALL(plan, in, out), plan, Family::dft, false, arrays_of(in, out));
}

void FFTW(execute_dft_r2c)(Handle plan, Real* in, Complex* out) {
  run(STOCKADE_CALL(plan, in, out), plan, Family::r2c, false, arrays_of(in, out));
}

void FFTW(execute_dft_c2r)(Handle plan, Complex* in, Real* out) {
  run(STOCKADE_CALL(plan, in, out), plan, Family::c2r, false, arrays_of(in, out));
}

void FFTW(execute_r2r)(Handle plan, Real* in, Real* out) {
  run(STOCKADE_CALL(plan, in, out), plan, Family::r2r, false, arrays_of(in, out));
}

void FFTW(execute_split_dft)(Handle plan, Real* ri, Real* ii, Real* ro, Real* io) {
  run(STOCKADE_CALL(plan, ri, ii, ro, io), plan, Family::dft, true, arrays_of(ri, ii, ro, io));
}

void FFTW(execute_split_dft_r2c)(Handle plan, Real* in, Real* ro, Real* io) {
  run(STOCKADE_CALL(plan, in, ro, io), plan, Family::r2c, true,
      arrays_of<Real>(in, nullptr, ro, io));
}

void FFTW(execute_split_dft_c2r)(Handle plan, Real* ri, Real* ii, Real* out) {
  run(STOCKADE_CALL(plan, ri, ii, out), plan, Family::c2r, true,
      arrays_of<Real, Real>(ri, ii, out, nullptr));
}

void FFTW(destroy_plan)(Handle plan) {
  or_zero(STOCKADE_CALL(plan),
          [&] { Plans::remove(reinterpret_cast<Plan::Handle>(plan), "plan"); });
}

// ROCFFT_LAYER=8 shows what a plan does.
void FFTW(fprint_plan)(Handle /*plan*/, FILE* file) {
  if (file != nullptr) std::fputs(plan_text, file);
}

void FFTW(print_plan)(Handle plan) { FFTW(fprint_plan)(plan, stdout); }

char* FFTW(sprint_plan)(Handle /*plan*/) { return strdup(plan_text); }

void FFTW(flops)(Handle /*plan*/, double* additions, double* products, double* fused) {
  for (double* count : {additions, products, fused}) {
    if (count != nullptr) *count = 0;
  }
}

double FFTW(cost)(Handle /*plan*/) { return 0; }

double FFTW(estimate_cost)(Handle /*plan*/) { return 0; }
