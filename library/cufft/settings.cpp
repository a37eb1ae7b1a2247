// The calls that create a handle, change its settings or ask a question.
#include "cufft/plan.hpp"

using namespace stockade::cufft;

namespace {

constexpr Handle null_plan = -1;

enum class Property { patient_jit = 1, host_threads = 2 };

long long& value_of(Plan& plan, Property property) {
  if (property == Property::patient_jit) return plan.patient_jit;
  require_value(property == Property::host_threads, "property is not a cufftProperty");
  require(plan.devices > 1, Result::not_supported, "property is for plans on several devices");
  return plan.host_threads;
}

Result set_property(const Call& call, Handle handle, Property property, long long value) {
  return with_plan(call, handle, [&](Plan& plan) {
    long long& kept = value_of(plan, property);
    require(!plan.request, Result::not_supported, "plan has been through cufftMakePlan*");
    kept = property == Property::patient_jit && value != 0 ? 1 : value;
  });
}

Result refuse_callback_by_pointer(const Call& call) {
  return to_result(call, [] {
    throw Refusal(Result::not_implemented, "a shared cuFFT has no callbacks by pointer");
  });
}

}  // namespace

STOCKADE_CUFFT cufftCreate(Handle* plan) {
  return to_result(STOCKADE_CALL(plan), [&] {
    require_value(plan != nullptr, "plan is null");
    *plan = add_plan(std::make_shared<Plan>());
  });
}

STOCKADE_CUFFT cufftDestroy(Handle plan) {
  return to_result(STOCKADE_CALL(plan), [&] {
    if (plan != null_plan) remove_plan(plan);
  });
}

STOCKADE_CUFFT cufftSetAutoAllocation(Handle plan, int allocate) {
  return with_plan(STOCKADE_CALL(plan, allocate), plan, [&](Plan& found) {
    check(STOCKADE_ENGINE(hipfftSetAutoAllocation)(found.engine, allocate));
  });
}

STOCKADE_CUFFT cufftSetWorkArea(Handle plan, void* work_area) {
  return with_plan(STOCKADE_CALL(plan, work_area), plan, [&](Plan& found) {
    require(found.devices == 1, Result::invalid_plan,
            "plan has several devices, and needs cufftXtSetWorkArea");
    check(STOCKADE_ENGINE(hipfftSetWorkArea)(found.engine, work_area));
  });
}

STOCKADE_CUFFT cufftSetStream(Handle plan, hipStream_t stream) {
  return with_plan(STOCKADE_CALL(plan, stream), plan, [&](Plan& found) {
    check(STOCKADE_ENGINE(hipfftSetStream)(found.engine, stream));
  });
}

STOCKADE_CUFFT cufftSetPlanPropertyInt64(Handle plan, int property, long long value) {
  return set_property(STOCKADE_CALL(plan, property, value), plan, Property{property}, value);
}

STOCKADE_CUFFT cufftResetPlanProperty(Handle plan, int property) {
  return set_property(STOCKADE_CALL(plan, property), plan, Property{property}, 0);
}

STOCKADE_CUFFT cufftGetPlanPropertyInt64(Handle plan, int property, long long* value) {
  return with_plan(STOCKADE_CALL(plan, property, value), plan, [&](Plan& found) {
    require_value(value != nullptr, "value is null");
    *value = value_of(found, Property{property});
  });
}

// The name under which the header of CUDA 12.7 and later calls cufftXtSetJITCallback.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
STOCKADE_CUFFT __cufftXtSetJITCallback_12_7(Handle plan, const char* name, const void* code,
                                            size_t bytes, hipfftXtCallbackType type, void** data) {
  return with_plan(STOCKADE_CALL(plan, name, code, bytes, type, data), plan,
                   [&](Plan& found) { found.set_callback(name, code, bytes, type, data); });
}

STOCKADE_CUFFT cufftXtSetCallbackSharedSize(Handle plan, hipfftXtCallbackType type, size_t bytes) {
  return with_plan(STOCKADE_CALL(plan, type, bytes), plan, [&](Plan& found) {
    require(found.callback_data[0] || found.callback_data[1], Result::invalid_plan,
            "plan has no callback");
    if (bytes != 0) cannot_serve(Result::not_supported, "callbacks have no shared memory");
  });
}

STOCKADE_CUFFT cufftXtSetCallback(Handle plan, void** functions, hipfftXtCallbackType type,
                                  void** data) {
  return refuse_callback_by_pointer(STOCKADE_CALL(plan, functions, type, data));
}

STOCKADE_CUFFT cufftXtClearCallback(Handle plan, hipfftXtCallbackType type) {
  return refuse_callback_by_pointer(STOCKADE_CALL(plan, type));
}

STOCKADE_CUFFT cufftGetVersion(int* number) {
  return to_result(STOCKADE_CALL(number), [&] {
    if (number != nullptr) *number = version;
  });
}

STOCKADE_CUFFT cufftGetProperty(hipfftLibraryPropertyType property, int* value) {
  return to_result(STOCKADE_CALL(property, value), [&] {
    const std::array fields{version / 1000, version / 100 % 10, version % 100};
    require_value(value != nullptr, "value is null");
    require(property >= HIPFFT_MAJOR_VERSION && property <= HIPFFT_PATCH_LEVEL,
            Result::invalid_type, "property is not a libraryPropertyType");
    *value = fields[property];
  });
}
