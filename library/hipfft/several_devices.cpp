// The calls for plans and arrays on several devices of one process.
#include "hipfft/contents.hpp"
#include "hipfft/descriptor.hpp"
#include "hipfft/handle.hpp"
#include "platform/check.hpp"

using namespace stockade::shim;

namespace {

SpreadPlan& with_descriptors(const HandleObject& handle) {
  SpreadPlan& spread = handle.spread_plan();
  require(spread.has_descriptors(), HIPFFT_NOT_IMPLEMENTED,
          "a plan with a distribution does not allocate or copy descriptors");
  return spread;
}

void execute(const HandleObject& handle, hipLibXtDesc* input, hipLibXtDesc* output, int direction) {
  SpreadPlan& plan = handle.spread_plan();
  const Shape& shape = plan.shape();
  const hipfftXtSubFormat from = format_of(input, "input");
  const bool in_place = input == output;
  const hipfftXtSubFormat to = in_place ? plan.format_after(from) : format_of(output, "output");
  if (!plan.has_descriptors()) {
    return handle.execute(input->descriptor->data[0], output->descriptor->data[0], direction);
  }
  require_input_of(shape, *input);
  plan.execute({from, to, in_place, is_reversed(shape.transform, direction)},
               pointers_of(*input, cut(shape, Operand::input, from, plan.devices()), "input"),
               pointers_of(*output, cut(shape, Operand::output, to, plan.devices()), "output"),
               handle.stream());
  output->subFormat = to;
  note_result(shape, *output);
}

hipfftResult execute(const Call& call, hipfftType type, hipfftHandle plan, hipLibXtDesc* input,
                     hipLibXtDesc* output, int direction) {
  const auto body = [&] {
    const Reading handle(plan);
    handle->require_type(type);
    execute(*handle, input, output, direction);
  };
  return to_result(call, body, HIPFFT_EXEC_FAILED);
}

}  // namespace

hipfftResult hipfftXtSetGPUs(hipfftHandle plan, int count, int* devices) {
  return to_result(STOCKADE_CALL(plan, count, devices), [&] {
    const Changing handle(plan);
    Spread& spread = handle->spread();
    require_value(count >= 1 && count <= MAX_HIP_DESCRIPTOR_GPUS, "count is not from 1 to 64");
    require_value(devices != nullptr, "devices is null");
    int known = 0;
    stockade::platform::check(hipGetDeviceCount(&known), "counting the devices");
    for (const int device : std::span(devices, count)) {
      require_value(device >= 0 && device < known, "devices holds a number that no device has");
    }
    spread.devices.assign(devices, devices + count);
  });
}

hipfftResult hipfftXtSetWorkArea(hipfftHandle plan, void** work_areas) {
  return to_result(STOCKADE_CALL(plan, work_areas), [&] {
    const Changing handle(plan);
    require_value(work_areas != nullptr, "work_areas is null");
    handle->set_work_areas(work_areas);
  });
}

hipfftResult hipfftXtMalloc(hipfftHandle plan, hipLibXtDesc** descriptor,
                            hipfftXtSubFormat format) {
  return to_result(STOCKADE_CALL(plan, descriptor, format), [&] {
    if (descriptor != nullptr) *descriptor = nullptr;
    const Reading handle(plan);
    const SpreadPlan& spread = with_descriptors(*handle);
    require_value(descriptor != nullptr, "descriptor is null");
    *descriptor = allocate_descriptor(spread, format);
  });
}

hipfftResult hipfftXtFree(hipLibXtDesc* descriptor) {
  return to_result(STOCKADE_CALL(descriptor), [&] { free_descriptor(descriptor); });
}

hipfftResult hipfftXtMemcpy(hipfftHandle plan, void* target, void* source, hipfftXtCopyType type) {
  return to_result(STOCKADE_CALL(plan, target, source, type), [&] {
    const Reading handle(plan);
    const SpreadPlan& spread = with_descriptors(*handle);
    require_value(target != nullptr && source != nullptr, "target or source is null");
    const auto descriptor = [](void* pointer) { return static_cast<hipLibXtDesc*>(pointer); };
    if (type == HIPFFT_COPY_HOST_TO_DEVICE) {
      copy_to_devices(spread, descriptor(target), static_cast<std::byte*>(source));
    } else if (type == HIPFFT_COPY_DEVICE_TO_HOST) {
      copy_to_host(spread, static_cast<std::byte*>(target), descriptor(source));
    } else {
      require_value(type == HIPFFT_COPY_DEVICE_TO_DEVICE, "type is not a hipfftXtCopyType");
      copy_between_devices(spread, descriptor(target), descriptor(source));
    }
  });
}

hipfftResult hipfftXtExecDescriptor(hipfftHandle plan, hipLibXtDesc* input, hipLibXtDesc* output,
                                    int direction) {
  const auto body = [&] {
    const Reading handle(plan);
    execute(*handle, input, output,
            effective_direction(handle->planned_shape().transform, direction));
  };
  return to_result(STOCKADE_CALL(plan, input, output, direction), body, HIPFFT_EXEC_FAILED);
}

hipfftResult hipfftXtExecDescriptorC2C(hipfftHandle plan, hipLibXtDesc* input, hipLibXtDesc* output,
                                       int direction) {
  return execute(STOCKADE_CALL(plan, input, output, direction), HIPFFT_C2C, plan, input, output,
                 direction);
}

hipfftResult hipfftXtExecDescriptorZ2Z(hipfftHandle plan, hipLibXtDesc* input, hipLibXtDesc* output,
                                       int direction) {
  return execute(STOCKADE_CALL(plan, input, output, direction), HIPFFT_Z2Z, plan, input, output,
                 direction);
}

hipfftResult hipfftXtExecDescriptorR2C(hipfftHandle plan, hipLibXtDesc* input,
                                       hipLibXtDesc* output) {
  return execute(STOCKADE_CALL(plan, input, output), HIPFFT_R2C, plan, input, output,
                 HIPFFT_FORWARD);
}

hipfftResult hipfftXtExecDescriptorD2Z(hipfftHandle plan, hipLibXtDesc* input,
                                       hipLibXtDesc* output) {
  return execute(STOCKADE_CALL(plan, input, output), HIPFFT_D2Z, plan, input, output,
                 HIPFFT_FORWARD);
}

hipfftResult hipfftXtExecDescriptorC2R(hipfftHandle plan, hipLibXtDesc* input,
                                       hipLibXtDesc* output) {
  return execute(STOCKADE_CALL(plan, input, output), HIPFFT_C2R, plan, input, output,
                 HIPFFT_BACKWARD);
}

hipfftResult hipfftXtExecDescriptorZ2D(hipfftHandle plan, hipLibXtDesc* input,
                                       hipLibXtDesc* output) {
  return execute(STOCKADE_CALL(plan, input, output), HIPFFT_Z2D, plan, input, output,
                 HIPFFT_BACKWARD);
}
