// rocfft_execute: from its arguments to an Execution.
#include <cmath>
#include <memory>
#include <set>
#include <utility>

#include "interface/usage.hpp"
#include "platform/on_device.hpp"
#include "rocfft/handles.hpp"
#include "rocfft/status.hpp"

using namespace stockade;
using namespace stockade::api;

namespace {

struct BufferArgument {
  const char* argument;
  const DataLayout& layout;
  int64_t element_bytes;
  Precision precision;
  bool has_callback;
};

bool is_aligned(const std::byte* pointer, Precision precision) {
  return (reinterpret_cast<uintptr_t>(pointer) & (scalar_bytes(precision) - 1)) == 0;
}

[[noreturn]] void refuse(const BufferArgument& side, const char* fault) {
  throw Refusal(rocfft_status_invalid_arg_value, std::string(side.argument) + fault);
}

std::byte* first_element(void* const* pointers, size_t plane, const BufferArgument& side) {
  auto* base = static_cast<std::byte*>(pointers[plane]);
  // What a callback makes of its pointer is its own business.
  if (!side.has_callback) {
    if (base == nullptr) refuse(side, " holds a null pointer");
    if (!is_aligned(base, side.precision)) {
      refuse(side, " holds a pointer that is not aligned to the plan's precision");
    }
  }
  return base + side.layout.offsets[plane] * side.element_bytes;
}

Buffer to_buffer(void* const* pointers, const BufferArgument& side) {
  if (pointers == nullptr) refuse(side, " is null");
  return {first_element(pointers, 0, side),
          is_planar(side.layout.type) ? first_element(pointers, 1, side) : nullptr};
}

// That of buffer `number`, among `count` on its side.
Callback callback_of(const CallbackArguments& given, const InlinedCallback& inlined,
                     const DataLayout& layout, size_t number = 0, size_t count = 1) {
  Callback callback = given.first;
  if (!inlined.name.empty() && !given.inlined_data.empty()) {
    require_argument(given.inlined_data.size() >= count,
                     "info has fewer pointers to callback data than the plan has bricks");
    callback.user_data = given.inlined_data[number];
  } else if (number > 0 && given.functions != nullptr) {
    callback = {reinterpret_cast<uintptr_t>(given.functions[number]),
                given.data != nullptr ? static_cast<std::byte*>(given.data[number]) : nullptr};
  }
  callback.offset = static_cast<int64_t>(layout.offsets[0]);
  return callback;
}

// Which sides have a callback of either kind.
std::pair<bool, bool> callback_sides(const PlanObject& plan, const InfoObject& info) {
  const Problem& problem = plan.problem;
  const bool loads = info.load.first.function != 0;
  const bool stores = info.store.first.function != 0;
  require(!((loads || stores) && (problem.input.planar || problem.output.planar)),
          rocfft_status_failure, "info has a callback, but the plan has planar data");
  require(!((loads || stores) && problem.has_callback()), rocfft_status_failure,
          "info has a callback, but the plan has one of its own");
  return {loads || problem.input.callback, stores || problem.output.callback};
}

// No kernel can address a buffer that splits its numbers. Without one, the engine has its own.
std::span<std::byte> usable_work(std::span<std::byte> work, size_t needed, const Problem& problem) {
  require(work.empty() || work.size() >= needed, rocfft_status_invalid_work_buffer,
          "the work buffer of info is smaller than rocfft_plan_get_work_buffer_size reports");
  return is_aligned(work.data(), arithmetic(problem)) ? work : std::span<std::byte>();
}

std::pair<BufferArgument, BufferArgument> sides_of(const PlanObject& plan, bool loads,
                                                   bool stores) {
  const Problem& problem = plan.problem;
  const Description& description = plan.request.description;
  const bool in_place = plan.request.placement == rocfft_placement_inplace;
  return {
      {"input", description.input, input_element_bytes(problem), problem.input.precision, loads},
      {in_place ? "input" : "output", description.output, output_element_bytes(problem),
       problem.output.precision, stores}};
}

Execution to_execution(const PlanObject& plan, void* const* input, void* const* output,
                       const InfoObject& info) {
  const Problem& problem = plan.problem;
  const Description& description = plan.request.description;
  const auto [loads, stores] = callback_sides(plan, info);
  require(!plan.filter || plan.filter->is_set(), rocfft_status_failure,
          "plan has not been through stockade_plan_set_filter");
  const std::span<std::byte> work = usable_work(info.work, plan.work_bytes, problem);

  const bool in_place = plan.request.placement == rocfft_placement_inplace;
  const auto [from, to] = sides_of(plan, loads, stores);
  return {.input = to_buffer(input, from),
          .output = to_buffer(in_place ? input : output, to),
          .work = work,
          .reserved = info.reserved.get(),
          .stream = info.stream,
          .load = callback_of(info.load, description.callbacks.load, description.input),
          .store = callback_of(info.store, description.callbacks.store, description.output)};
}

// Bricks that are empty, or another rank's, need no pointer.
std::vector<Buffer> to_buffers(void* const* pointers, const BufferArgument& side,
                               const std::set<int>& used) {
  const int planes = is_planar(side.layout.type) ? 2 : 1;
  std::vector<Buffer> buffers;
  for (const int number : used) {
    if (pointers == nullptr) refuse(side, " is null");
    buffers.resize(number + 1);
    buffers[number] = to_buffer(pointers + number * planes, side);
  }
  return buffers;
}

distribute::FieldExecution to_field_execution(const PlanObject& plan, void* const* input,
                                              void* const* output, const InfoObject& info) {
  const auto [loads, stores] = callback_sides(plan, info);
  const auto [from, to] = sides_of(plan, loads, stores);
  const distribute::FieldPlan& fields = *plan.field_plan;
  const bool in_place = plan.request.placement == rocfft_placement_inplace;
  distribute::FieldExecution execution{
      to_buffers(input, from, fields.used_buffers(distribute::Area::input)),
      to_buffers(in_place ? input : output, to, fields.used_buffers(distribute::Area::output)),
      info.earlier_work, info.stream};
  const Description& description = plan.request.description;
  for (size_t i = 0, count = execution.inputs.size(); loads && i < count; ++i)
    execution.loads.push_back(
        callback_of(info.load, description.callbacks.load, description.input, i, count));
  for (size_t i = 0, count = execution.outputs.size(); stores && i < count; ++i)
    execution.stores.push_back(
        callback_of(info.store, description.callbacks.store, description.output, i, count));
  execution.work[info.work_device] = info.work;
  for (auto& [device, work] : execution.work) {
    work = usable_work(work, fields.work_bytes(device), plan.problem);
  }
  return execution;
}

auto record_event(hipStream_t stream) {
  hipEvent_t event = nullptr;
  platform::check(hipEventCreate(&event), "creating an event");
  std::unique_ptr<std::remove_pointer_t<hipEvent_t>, hipError_t (*)(hipEvent_t)> owner(
      event, hipEventDestroy);
  platform::check(hipEventRecord(event, stream), "recording an event");
  return owner;
}

template <class Run>
void run_and_log_time(const PlanObject& plan, hipStream_t stream, Run run) {
  if (!log::enabled(log::Layer::profile) || platform::capture_of(stream)) return run();
  const auto start = record_event(stream);
  run();
  const auto stop = record_event(stream);
  platform::check(hipEventSynchronize(stop.get()), "waiting for the transform");
  float milliseconds = 0;
  platform::check(hipEventElapsedTime(&milliseconds, start.get(), stop.get()),
                  "timing the transform");
  const double to_the_nanosecond = std::round(milliseconds * 1e6) / 1e6;
  log::write(log::Layer::profile, "rocfft_execute,duration_ms," + to_text(to_the_nanosecond) +
                                      ",problem," + plan.text());
}

}  // namespace

rocfft_status rocfft_execute(rocfft_plan plan, void* input[], void* output[],
                             rocfft_execution_info info) {
  return to_status(STOCKADE_CALL(plan, input, output, info), [&] {
    const auto held = Plans::find(plan, "plan");
    const auto held_info = Infos::find_optional(info, "info");
    const InfoObject defaults{};
    const InfoObject& given = held_info ? *held_info : defaults;
    const OnDevice on_device(held->device);
    if (held->field_plan) {
      const auto arguments = [&] { return to_field_execution(*held, input, output, given); };
      run_and_log_time(*held, given.stream, [&] { held->field_plan->execute(arguments); });
    } else {
      const Execution execution = to_execution(*held, input, output, given);
      run_and_log_time(*held, given.stream, [&] { held->engine->execute(execution); });
    }
    count(&Usage::executions);
  });
}
