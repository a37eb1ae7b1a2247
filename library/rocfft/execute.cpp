// With the logs off, nothing on the way to a launch allocates or takes a lock.
#include <cmath>
#include <memory>

#include "rocfft/bench_command.hpp"
#include "rocfft/handles.hpp"
#include "rocfft/on_device.hpp"
#include "rocfft/status.hpp"

using namespace stockade;
using namespace stockade::api;

namespace {

struct Side {
  const char* argument;
  const Layout& layout;
  int64_t element_bytes;
  Precision precision;
  bool has_callback;
};

bool is_aligned(const std::byte* pointer, Precision precision) {
  return (reinterpret_cast<uintptr_t>(pointer) & (scalar_bytes(precision) - 1)) == 0;
}

[[noreturn]] void refuse(const Side& side, const char* fault) {
  throw Refusal(rocfft_status_invalid_arg_value, std::string(side.argument) + fault);
}

std::byte* first_element(void* const* pointers, size_t plane, const Side& side) {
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

Buffer to_buffer(void* const* pointers, const Side& side) {
  if (pointers == nullptr) refuse(side, " is null");
  return {first_element(pointers, 0, side),
          is_planar(side.layout.type) ? first_element(pointers, 1, side) : nullptr};
}

Callback with_offset(Callback callback, const Layout& layout) {
  callback.offset = static_cast<int64_t>(layout.offsets[0]);
  return callback;
}

// No kernel can address a buffer that splits its numbers. Without one, the engine allocates.
std::span<std::byte> usable_work(std::span<std::byte> work, const Problem& problem) {
  return is_aligned(work.data(), arithmetic(problem)) ? work : std::span<std::byte>();
}

Execution to_execution(const rocfft_plan_t& plan, void* const* input, void* const* output,
                       const rocfft_execution_info_t& info) {
  const Problem& problem = plan.problem;
  const Description& description = plan.request.description;
  const bool loads = info.load.function != 0;
  const bool stores = info.store.function != 0;
  require(!((loads || stores) && (problem.input.planar || problem.output.planar)),
          rocfft_status_failure, "info has a callback, but the plan has planar data");
  require(info.work.empty() || info.work.size() >= plan.work_bytes,
          rocfft_status_invalid_work_buffer,
          "the work buffer of info is smaller than rocfft_plan_get_work_buffer_size reports");

  const bool in_place = plan.request.placement == rocfft_placement_inplace;
  const Precision precision = problem.input.precision;
  return {.input = to_buffer(
              input, {"input", description.input, input_element_bytes(problem), precision, loads}),
          .output = to_buffer(in_place ? input : output,
                              {in_place ? "input" : "output", description.output,
                               output_element_bytes(problem), precision, stores}),
          .work = usable_work(info.work, problem),
          .stream = info.stream,
          .load = with_offset(info.load, description.input),
          .store = with_offset(info.store, description.output)};
}

bool is_capturing(hipStream_t stream) {
  hipStreamCaptureStatus status{};
  platform::check(hipStreamIsCapturing(stream, &status), "asking whether the stream is captured");
  return status != hipStreamCaptureStatusNone;
}

auto record_event(hipStream_t stream) {
  hipEvent_t event = nullptr;
  platform::check(hipEventCreate(&event), "creating an event");
  std::unique_ptr<std::remove_pointer_t<hipEvent_t>, hipError_t (*)(hipEvent_t)> owner(
      event, hipEventDestroy);
  platform::check(hipEventRecord(event, stream), "recording an event");
  return owner;
}

void execute_and_log_time(const rocfft_plan_t& plan, const Execution& execution) {
  const auto start = record_event(execution.stream);
  plan.engine.execute(execution);
  const auto stop = record_event(execution.stream);
  platform::check(hipEventSynchronize(stop.get()), "waiting for the transform");
  float milliseconds = 0;
  platform::check(hipEventElapsedTime(&milliseconds, start.get(), stop.get()),
                  "timing the transform");
  const double to_the_nanosecond = std::round(milliseconds * 1e6) / 1e6;
  log::write(log::Layer::profile, "rocfft_execute,duration_ms," + to_text(to_the_nanosecond) +
                                      ",problem," + bench_command(plan.request));
}

}  // namespace

rocfft_status rocfft_execute(rocfft_plan plan, void* input[], void* output[],
                             rocfft_execution_info info) {
  return to_status(STOCKADE_CALL(plan, input, output, info), [&] {
    require(plan != nullptr, rocfft_status_failure, "plan is null");
    const Execution execution =
        to_execution(*plan, input, output, info != nullptr ? *info : rocfft_execution_info_t{});
    const OnDevice on_device(plan->device);
    if (log::enabled(log::Layer::profile) && !is_capturing(execution.stream)) {
      execute_and_log_time(*plan, execution);
    } else {
      plan->engine.execute(execution);
    }
  });
}
