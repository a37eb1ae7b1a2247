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

struct CallbackKind {
  bool loads;
  bool real;
  stockade_format precision;
};

CallbackKind to_callback_kind(hipfftXtCallbackType type) {
  require_value(type >= HIPFFT_CB_LD_COMPLEX && type < HIPFFT_CB_UNDEFINED,
                "type is not a load or store hipfftXtCallbackType");
  // The enumerators count in binary: store, real, double.
  return {.loads = (type & 4) == 0,
          .real = (type & 2) != 0,
          .precision = (type & 1) != 0 ? stockade_format_double : stockade_format_single};
}

void set_callback(HandleObject& handle, void** functions, hipfftXtCallbackType type, void** data) {
  const Shape& shape = handle.planned_shape();
  require(!handle.is_spread(), HIPFFT_NOT_IMPLEMENTED,
          "a plan for several devices or ranks takes no callbacks");
  const auto [loads, real, precision] = to_callback_kind(type);
  const bool side_is_real = shape.transform == (loads ? rocfft_transform_type_real_forward
                                                      : rocfft_transform_type_real_inverse);
  require_value(precision == shape.precision && real == side_is_real,
                "type does not name the elements on that side of the plan");
  if (loads) {
    handle.set_load_callback(functions, data);
  } else {
    handle.set_store_callback(functions, data);
  }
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
