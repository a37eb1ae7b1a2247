// The calls that create a handle, change its settings or ask a question.
#include <stockade/stockade_hipfft.h>

#include <cmath>

#include "hipfft/handle.hpp"

using namespace stockade::shim;

hipfftResult hipfftCreate(hipfftHandle* plan) {
  return to_result(STOCKADE_CALL(plan), [&] { create_handle(plan); });
}

hipfftResult hipfftDestroy(hipfftHandle plan) {
  return to_result(STOCKADE_CALL(plan), [&] { Handles::remove(plan, "plan"); });
}

hipfftResult hipfftExtPlanScaleFactor(hipfftHandle plan, double scale_factor) {
  return to_result(STOCKADE_CALL(plan, scale_factor), [&] {
    const Changing handle(plan);
    require_value(std::isfinite(scale_factor), "scale_factor is not finite");
    handle->set_scale(scale_factor);
  });
}

hipfftResult hipfftSetAutoAllocation(hipfftHandle plan, int allocate) {
  return to_result(STOCKADE_CALL(plan, allocate),
                   [&] { Changing(plan)->set_auto_allocation(allocate != 0); });
}

hipfftResult hipfftSetWorkArea(hipfftHandle plan, void* work_area) {
  return to_result(STOCKADE_CALL(plan, work_area),
                   [&] { Changing(plan)->set_work_area(work_area); });
}

hipfftResult hipfftSetStream(hipfftHandle plan, hipStream_t stream) {
  return to_result(STOCKADE_CALL(plan, stream), [&] { Changing(plan)->set_stream(stream); });
}

hipfftResult hipfftGetSize(hipfftHandle plan, size_t* work_size) {
  return to_result(STOCKADE_CALL(plan, work_size), [&] {
    const Reading handle(plan);
    require_value(work_size != nullptr, "work_size is null");
    handle->write_work_sizes(work_size);
  });
}

hipfftResult stockade_hipfft_wait_for_kernels(hipfftHandle plan) {
  return to_result(STOCKADE_CALL(plan), [&] { Reading(plan)->wait_for_kernels(); });
}

hipfftResult hipfftGetVersion(int* version) {
  return to_result(STOCKADE_CALL(version), [&] {
    require_value(version != nullptr, "version is null");
    *version = rocfft_version_major * 10000 + rocfft_version_minor * 100 + rocfft_version_patch;
  });
}

hipfftResult hipfftGetProperty(hipfftLibraryPropertyType property, int* value) {
  return to_result(STOCKADE_CALL(property, value), [&] {
    constexpr std::array fields{rocfft_version_major, rocfft_version_minor, rocfft_version_patch};
    require_value(property >= HIPFFT_MAJOR_VERSION && property <= HIPFFT_PATCH_LEVEL,
                  "property is not a hipfftLibraryPropertyType");
    require_value(value != nullptr, "value is null");
    *value = fields[property];
  });
}
