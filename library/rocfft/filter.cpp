#include "rocfft/filter.hpp"
#include "rocfft/status.hpp"

namespace stockade::api {

Filter::Filter(StatedConvolution convolution) : convolution_(std::move(convolution)) {
  const OutsideCapture outside_capture;
  spectrum_ = std::make_shared<DeviceMemory>(convolution_.spectrum_bytes());
  if (!convolution_.problem().is_r2r()) return;
  const PrivateStream stream;
  platform::check(hipMemsetAsync(spectrum_->data(), 0, convolution_.spectrum_bytes(), stream.get()),
                  "clearing a spectrum");
  stream.wait();
}

void Filter::set(const stockade_filter& filter, hipStream_t stream) {
  const Problem first = convolution_.first_step(filter);
  require_argument(filter.data != nullptr, "data is null");
  require_argument(
      reinterpret_cast<uintptr_t>(filter.data) % scalar_bytes(first.input.precision) == 0,
      "data is not aligned to its format");
  const std::lock_guard lock(setting_);
  std::byte* const spectrum = spectrum_->data();
  run(steps_[0], first, static_cast<std::byte*>(const_cast<void*>(filter.data)), spectrum, stream);
  size_t next = 1;
  for (const auto& [problem, from, to] : convolution_.later_steps())
    run(steps_.at(next++), problem, spectrum + from, spectrum + to, stream);
  is_set_ = true;
}

// As its factors, the spectrum lives as long as any graph that captures the step.
void Filter::run(Step& step, const Problem& problem, std::byte* from, std::byte* to,
                 hipStream_t stream) {
  if (!step.plan || step.problem != problem) {
    const OutsideCapture outside_capture;
    step = {problem,
            std::make_unique<Plan>(problem, PlanExtras{.measuring = 0, .factors = spectrum_})};
  }
  Execution execution;
  execution.input = {from};
  execution.output = {to};
  execution.stream = stream;
  step.plan->execute(execution);
}

}  // namespace stockade::api
