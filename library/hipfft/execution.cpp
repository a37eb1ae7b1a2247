// The calls that run a plan, and those that put callbacks on its loads and stores.
#include "hipfft/handle.hpp"

using namespace stockade::shim;

namespace {

hipfftResult execute(const Call& call, hipfftType type, hipfftHandle plan, void* input,
                     void* output, int direction) {
  const auto body = [&] {
    const Reading handle(plan);
    handle->require_type(type);
    handle->execute(input, output, direction);
  };
  return to_result(call, body, HIPFFT_EXEC_FAILED);
}

void set_callback(HandleObject& handle, void** functions, hipfftXtCallbackType type, void** data) {
  require_callback_fits(handle.planned_shape(), type);
  handle.set_callback(to_callback_kind(type).loads, functions, data);
}

// A description judges the name and the size before the code is read.
JitCallback checked_callback(const char* name, const void* code, size_t bytes,
                             hipfftXtCallbackType type, void** data) {
  const rocfft_status status =
      rocfft_plan_description_set_load_callback(create_description().get(), name, code, bytes, 0);
  require_value(status == rocfft_status_success, stockade_last_failure());
  return {name, {static_cast<const char*>(code), bytes}, type, data};
}

}  // namespace

hipfftResult hipfftExecC2C(hipfftHandle plan, hipfftComplex* input, hipfftComplex* output,
                           int direction) {
  return execute(STOCKADE_CALL(plan, input, output, direction), HIPFFT_C2C, plan, input, output,
                 direction);
}

hipfftResult hipfftExecR2C(hipfftHandle plan, hipfftReal* input, hipfftComplex* output) {
  return execute(STOCKADE_CALL(plan, input, output), HIPFFT_R2C, plan, input, output,
                 HIPFFT_FORWARD);
}

hipfftResult hipfftExecC2R(hipfftHandle plan, hipfftComplex* input, hipfftReal* output) {
  return execute(STOCKADE_CALL(plan, input, output), HIPFFT_C2R, plan, input, output,
                 HIPFFT_BACKWARD);
}

hipfftResult hipfftExecZ2Z(hipfftHandle plan, hipfftDoubleComplex* input,
                           hipfftDoubleComplex* output, int direction) {
  return execute(STOCKADE_CALL(plan, input, output, direction), HIPFFT_Z2Z, plan, input, output,
                 direction);
}

hipfftResult hipfftExecD2Z(hipfftHandle plan, hipfftDoubleReal* input,
                           hipfftDoubleComplex* output) {
  return execute(STOCKADE_CALL(plan, input, output), HIPFFT_D2Z, plan, input, output,
                 HIPFFT_FORWARD);
}

hipfftResult hipfftExecZ2D(hipfftHandle plan, hipfftDoubleComplex* input,
                           hipfftDoubleReal* output) {
  return execute(STOCKADE_CALL(plan, input, output), HIPFFT_Z2D, plan, input, output,
                 HIPFFT_BACKWARD);
}

hipfftResult hipfftXtExec(hipfftHandle plan, void* input, void* output, int direction) {
  const auto body = [&] {
    const Reading handle(plan);
    handle->execute(input, output,
                    effective_direction(handle->planned_shape().transform, direction));
  };
  return to_result(STOCKADE_CALL(plan, input, output, direction), body, HIPFFT_EXEC_FAILED);
}

hipfftResult hipfftXtSetCallback(hipfftHandle plan, void** functions, hipfftXtCallbackType type,
                                 void** data) {
  return to_result(STOCKADE_CALL(plan, functions, type, data),
                   [&] { set_callback(*Changing(plan), functions, type, data); });
}

hipfftResult hipfftXtSetJITCallback(hipfftHandle plan, const char* name, const void* code,
                                    size_t bytes, hipfftXtCallbackType type, void** data) {
  return to_result(STOCKADE_CALL(plan, name, code, bytes, type, data), [&] {
    const Changing handle(plan);
    const bool loads = to_callback_kind(type).loads;
    const bool named = name != nullptr && *name != '\0';
    require_value(named == (code != nullptr) && named == (bytes != 0),
                  "name, code and bytes must all be given, or none");
    handle->set_jit_callback(
        loads, named ? checked_callback(name, code, bytes, type, data) : JitCallback{});
  });
}

hipfftResult hipfftXtClearCallback(hipfftHandle plan, hipfftXtCallbackType type) {
  return to_result(STOCKADE_CALL(plan, type),
                   [&] { set_callback(*Changing(plan), nullptr, type, nullptr); });
}

hipfftResult hipfftXtSetCallbackSharedSize(hipfftHandle plan, hipfftXtCallbackType type,
                                           size_t shared_bytes) {
  return to_result(STOCKADE_CALL(plan, type, shared_bytes), [&] {
    const Reading handle(plan);
    to_callback_kind(type);
    require_value(shared_bytes == 0, "shared_bytes is not 0");
  });
}
