// The calls for plans and arrays on several devices.
#include <bit>

#include "cufft/plan.hpp"

using namespace stockade::cufft;

namespace {

constexpr int max_devices = 16;

// cufftXt1dFactors. A single transform of rank 1 leaves its result in strings, which the devices
// share out. String s holds the bins j * factor1 + s * substring_length + i, for each j under
// factor2 and, fastest, each i under substring_length.
struct Factors {
  long long size, string_count, string_length, substring_length, factor1, factor2;
  long long string_mask, substring_mask, factor1_mask, factor2_mask;
  int string_shift, substring_shift, factor1_shift, factor2_shift;
};

// Our result is in natural order, which is one string for each device and a factor2 of 1.
Factors natural_order(long long size, int devices) {
  const long long length = size / devices;
  const auto shift = [](unsigned long long power) { return std::countr_zero(power); };
  return {size,       devices,  length, length,        size,          1,           length - 1,
          length - 1, size - 1, 0,      shift(length), shift(length), shift(size), 0};
}

bool is_one_line(const Plan& plan) {
  return plan.planned().rank == 1 && plan.planned().batch == 1 && plan.devices > 1;
}

void require_descriptors(const Plan& plan) {
  static_cast<void>(plan.planned());
  if (plan.devices == 1)
    cannot_serve(Result::not_supported, "descriptors need a plan from cufftXtSetGPUs");
}

void execute_on_devices(const Plan& plan, hipLibXtDesc* input, hipLibXtDesc* output,
                        int direction) {
  require(input != nullptr && output != nullptr, Result::invalid_plan, "a descriptor is null");
  require_descriptors(plan);
  plan.require_direction(direction);
  // In place, cuFFT pads the real rows of its result whatever the format is called.
  if (input == output && plan.planned().kind.real_output &&
      input->subFormat == HIPFFT_XT_FORMAT_INPUT)
    input->subFormat = HIPFFT_XT_FORMAT_INPLACE;
  if (input->subFormat == HIPFFT_XT_FORMAT_1D_INPUT_SHUFFLED)
    cannot_serve(Result::not_supported, "only cufftXtMemcpy can fill a shuffled input of rank 1");
  check(STOCKADE_ENGINE(hipfftXtExecDescriptor)(plan.engine, input, output, direction));
}

Result execute_as(const Call& call, hipfftType type, Handle handle, hipLibXtDesc* input,
                  hipLibXtDesc* output, int direction) {
  return with_plan(call, handle, [&](Plan& plan) {
    require(to_kind(type) == plan.planned().kind, Result::invalid_plan,
            "plan is for another type of transform or another precision");
    execute_on_devices(plan, input, output, direction);
  });
}

}  // namespace

STOCKADE_CUFFT cufftXtSetGPUs(Handle plan, int count, int* devices) {
  return with_plan(STOCKADE_CALL(plan, count, devices), plan, [&](Plan& found) {
    found.require_unplanned();
    require_value(count >= 2 && count <= max_devices, "count is not from 2 to 16");
    require_value(devices != nullptr, "devices is null");
    const hipfftResult result = STOCKADE_ENGINE(hipfftXtSetGPUs)(found.engine, count, devices);
    require(result != HIPFFT_INVALID_VALUE, Result::invalid_device,
            "devices holds a number that no device has");
    check(result);
    found.devices = count;
  });
}

STOCKADE_CUFFT cufftXtSetWorkArea(Handle plan, void** work_areas) {
  return with_plan(STOCKADE_CALL(plan, work_areas), plan, [&](Plan& found) {
    check(STOCKADE_ENGINE(hipfftXtSetWorkArea)(found.engine, work_areas));
  });
}

STOCKADE_CUFFT cufftXtMalloc(Handle plan, hipLibXtDesc** descriptor, hipfftXtSubFormat format) {
  return with_plan(STOCKADE_CALL(plan, descriptor, format), plan, [&](Plan& found) {
    require_descriptors(found);
    require_value(descriptor != nullptr, "descriptor is null");
    const bool shuffled_input = format == HIPFFT_XT_FORMAT_1D_INPUT_SHUFFLED;
    require(!shuffled_input || is_one_line(found), Result::invalid_plan,
            "only a single transform of rank 1 has a shuffled input");
    const bool shuffled = format == HIPFFT_XT_FORMAT_INPLACE_SHUFFLED;
    require_value(!shuffled || found.planned().batch == 1, "a batch has no shuffled format");
    const bool natural = is_one_line(found) && (shuffled || shuffled_input);
    check(STOCKADE_ENGINE(hipfftXtMalloc)(found.engine, descriptor,
                                          natural ? HIPFFT_XT_FORMAT_INPLACE : format));
    if (shuffled_input) (*descriptor)->subFormat = format;
  });
}

STOCKADE_CUFFT cufftXtFree(hipLibXtDesc* descriptor) {
  return to_result(STOCKADE_CALL(descriptor),
                   [&] { check(STOCKADE_ENGINE(hipfftXtFree)(descriptor)); });
}

STOCKADE_CUFFT cufftXtMemcpy(Handle plan, void* target, void* source, hipfftXtCopyType type) {
  return with_plan(STOCKADE_CALL(plan, target, source, type), plan, [&](Plan& found) {
    require_descriptors(found);
    require_value(target != nullptr && source != nullptr, "target or source is null");
    require_value(type >= HIPFFT_COPY_HOST_TO_DEVICE && type < HIPFFT_COPY_UNDEFINED,
                  "type is not a cufftXtCopyType");
    // A line is kept in natural order, and its format says so.
    if (type != HIPFFT_COPY_DEVICE_TO_HOST && is_one_line(found))
      static_cast<hipLibXtDesc*>(target)->subFormat = HIPFFT_XT_FORMAT_INPLACE;
    check(STOCKADE_ENGINE(hipfftXtMemcpy)(found.engine, target, source, type));
  });
}

STOCKADE_CUFFT cufftXtQueryPlan(Handle plan, void* answer, int query) {
  return with_plan(STOCKADE_CALL(plan, answer, query), plan, [&](Plan& found) {
    const long long size = found.planned().n[0];
    require(is_one_line(found) && std::has_single_bit<unsigned long long>(size) &&
                size % found.devices == 0,
            Result::invalid_plan, "plan is not for one power of two, shared evenly among devices");
    require_value(answer != nullptr && query == 0, "answer is null, or query is not 1D_FACTORS");
    *static_cast<Factors*>(answer) = natural_order(size, found.devices);
  });
}

STOCKADE_CUFFT cufftXtExecDescriptor(Handle plan, hipLibXtDesc* input, hipLibXtDesc* output,
                                     int direction) {
  return with_plan(STOCKADE_CALL(plan, input, output, direction), plan,
                   [&](Plan& found) { execute_on_devices(found, input, output, direction); });
}

STOCKADE_CUFFT cufftXtExecDescriptorC2C(Handle plan, hipLibXtDesc* input, hipLibXtDesc* output,
                                        int direction) {
  return execute_as(STOCKADE_CALL(plan, input, output, direction), HIPFFT_C2C, plan, input, output,
                    direction);
}

STOCKADE_CUFFT cufftXtExecDescriptorZ2Z(Handle plan, hipLibXtDesc* input, hipLibXtDesc* output,
                                        int direction) {
  return execute_as(STOCKADE_CALL(plan, input, output, direction), HIPFFT_Z2Z, plan, input, output,
                    direction);
}

STOCKADE_CUFFT cufftXtExecDescriptorR2C(Handle plan, hipLibXtDesc* input, hipLibXtDesc* output) {
  return execute_as(STOCKADE_CALL(plan, input, output), HIPFFT_R2C, plan, input, output,
                    HIPFFT_FORWARD);
}

STOCKADE_CUFFT cufftXtExecDescriptorD2Z(Handle plan, hipLibXtDesc* input, hipLibXtDesc* output) {
  return execute_as(STOCKADE_CALL(plan, input, output), HIPFFT_D2Z, plan, input, output,
                    HIPFFT_FORWARD);
}

STOCKADE_CUFFT cufftXtExecDescriptorC2R(Handle plan, hipLibXtDesc* input, hipLibXtDesc* output) {
  return execute_as(STOCKADE_CALL(plan, input, output), HIPFFT_C2R, plan, input, output,
                    HIPFFT_BACKWARD);
}

STOCKADE_CUFFT cufftXtExecDescriptorZ2D(Handle plan, hipLibXtDesc* input, hipLibXtDesc* output) {
  return execute_as(STOCKADE_CALL(plan, input, output), HIPFFT_Z2D, plan, input, output,
                    HIPFFT_BACKWARD);
}
