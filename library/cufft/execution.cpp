// The calls that run a plan on one device. As in cuFFT, the plan decides the types, and the name of
// the function only the direction.
#include "cufft/plan.hpp"

using namespace stockade::cufft;

namespace {

void execute(const Plan& plan, void* input, void* output, int direction) {
  plan.require_direction(direction);
  require(plan.devices == 1, Result::internal_error,
          "plan has several devices, and takes descriptors");
  const auto addresses = reinterpret_cast<uintptr_t>(input) | reinterpret_cast<uintptr_t>(output);
  require_value((addresses & (plan.planned().kind.format.bytes - 1)) == 0,
                "input or output is not aligned to the plan's precision");
  check(STOCKADE_ENGINE(hipfftXtExec)(plan.engine, input, output, direction));
}

Result execute(const Call& call, Handle handle, void* input, void* output, int direction) {
  return with_plan(call, handle, [&](Plan& plan) { execute(plan, input, output, direction); });
}

}  // namespace

STOCKADE_CUFFT cufftExecC2C(Handle plan, hipfftComplex* input, hipfftComplex* output,
                            int direction) {
  return execute(STOCKADE_CALL(plan, input, output, direction), plan, input, output, direction);
}

STOCKADE_CUFFT cufftExecR2C(Handle plan, hipfftReal* input, hipfftComplex* output) {
  return execute(STOCKADE_CALL(plan, input, output), plan, input, output, HIPFFT_FORWARD);
}

STOCKADE_CUFFT cufftExecC2R(Handle plan, hipfftComplex* input, hipfftReal* output) {
  return execute(STOCKADE_CALL(plan, input, output), plan, input, output, HIPFFT_BACKWARD);
}

STOCKADE_CUFFT cufftExecZ2Z(Handle plan, hipfftDoubleComplex* input, hipfftDoubleComplex* output,
                            int direction) {
  return execute(STOCKADE_CALL(plan, input, output, direction), plan, input, output, direction);
}

STOCKADE_CUFFT cufftExecD2Z(Handle plan, hipfftDoubleReal* input, hipfftDoubleComplex* output) {
  return execute(STOCKADE_CALL(plan, input, output), plan, input, output, HIPFFT_FORWARD);
}

STOCKADE_CUFFT cufftExecZ2D(Handle plan, hipfftDoubleComplex* input, hipfftDoubleReal* output) {
  return execute(STOCKADE_CALL(plan, input, output), plan, input, output, HIPFFT_BACKWARD);
}

STOCKADE_CUFFT cufftXtExec(Handle plan, void* input, void* output, int direction) {
  return with_plan(STOCKADE_CALL(plan, input, output, direction), plan, [&](Plan& found) {
    // cuFFT's manual says that a real plan ignores the direction. That of CUDA 13 checks it.
    if (version < first_version_of_cuda_13) {
      if (found.planned().kind.real_input) direction = HIPFFT_FORWARD;
      if (found.planned().kind.real_output) direction = HIPFFT_BACKWARD;
    }
    execute(found, input, output, direction);
  });
}
