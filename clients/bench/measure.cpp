#include "clients/bench/measure.hpp"

#include <algorithm>
#include <chrono>
#include <memory>
#include <string>

#include "clients/bench/callbacks.hpp"
#include "clients/bench/rocfft_peer.hpp"

namespace stockade::bench {
namespace {

using namespace clients;

class Event {
 public:
  Event() { check(hipEventCreate(&event_), "hipEventCreate"); }
  ~Event() { static_cast<void>(hipEventDestroy(event_)); }
  Event(const Event&) = delete;
  Event& operator=(const Event&) = delete;

  void record() const { check(hipEventRecord(event_, nullptr), "hipEventRecord"); }

  [[nodiscard]] double ms_since(const Event& start) const {
    float ms = 0;
    check(hipEventSynchronize(event_), "hipEventSynchronize");
    check(hipEventElapsedTime(&ms, start.event_, event_), "hipEventElapsedTime");
    return ms;
  }

 private:
  hipEvent_t event_{};
};

void enlarge(std::span<size_t> planes, const Side& side, const std::vector<size_t>& elements,
             const std::string& flag) {
  for (size_t plane = 0; plane < planes.size() && !elements.empty(); ++plane) {
    const size_t bytes = (plane == 0 ? elements.front() : elements.back()) * side.element_bytes();
    if (bytes < side.span_bytes(plane)) {
      throw std::invalid_argument(flag + ": the layout needs at least " +
                                  std::to_string(side.span_bytes(plane) / side.element_bytes()));
    }
    planes[plane] = std::max(planes[plane], bytes);
  }
}

Buffers allocate(const Problem& problem, const Timing& timing) {
  const Side input = input_side(problem);
  const Side output = output_side(problem);
  std::vector<size_t> sizes = buffer_sizes(problem);
  enlarge(std::span(sizes).first(input.planes()), input, timing.input_elements, "--isize");
  enlarge(std::span(sizes).last(output.planes()), output, timing.output_elements, "--osize");
  return {problem, sizes};
}

Launch input_filler(const Side& side, const Buffers& buffers, const Timing& timing) {
  const Signal signal = signal_for(side, timing.pattern);
  if (!timing.generate_on_host) {
    return [signal, target = view(side, buffers.pointers().input)] { fill(target, signal); };
  }
  std::array<std::vector<std::byte>, 2> images;
  for (size_t plane = 0; plane < side.planes(); ++plane) {
    images.at(plane).resize(side.span_bytes(plane));
  }
  const View image = view(side, {images[0].data(), images[1].data()});
  for (size_t index = 0; index < side.grid.count(); ++index) {
    const Coordinates at = side.grid.coordinates(index);
    image.store(at, signal.value(at));
  }
  return [&buffers, planes = side.planes(), images = std::move(images)] {
    for (size_t plane = 0; plane < planes; ++plane)
      buffers.memory()[plane].upload(images.at(plane));
  };
}

// Like a transform, the copy reads what has just been written.
Contender copier(size_t bytes, Times* times) {
  const auto source = std::make_shared<DeviceMemory>(bytes);
  const auto target = std::make_shared<DeviceMemory>(bytes);
  return {[=] { check(hipMemsetAsync(source->data(), 1, bytes, nullptr), "hipMemsetAsync"); },
          [=] {
            check(hipMemcpyAsync(target->data(), source->data(), bytes, hipMemcpyDeviceToDevice,
                                 nullptr),
                  "hipMemcpyAsync");
          },
          times};
}

// Every other library has limits; these are the problems that all of them state as we do.
bool suits_a_peer(const Problem& problem) {
  const auto plain = [](const Layout& layout) {
    return !layout.planar && layout.offsets == Layout{}.offsets;
  };
  const bool rows_line_up =
      is_real(problem.type) ? has_default_strides(problem)
                            : input_side(problem).grid.strides == output_side(problem).grid.strides;
  return plain(problem.input) && plain(problem.output) && problem.scale == 1 &&
         !needs_extension(problem) && !problem.callbacks &&
         (problem.placement == out_of_place || rows_line_up);
}

// Empty if there is none for this problem.
Launch peer_launch(const Problem& problem, Fusion fusion, const Timing& timing,
                   const Pointers& pointers) {
  if (!timing.with_peer || !suits_a_peer(problem) || fusion == Fusion::scaled) return {};
  if (fusion == Fusion::convolve) {
    const bool suits =
        timing.peer_library.empty() && problem.precision != f16 && has_default_strides(problem);
    return suits ? plan_peer_convolution(problem, pointers) : Launch{};
  }
  return timing.peer_library.empty() ? plan_peer(problem, pointers)
                                     : plan_rocfft_peer(timing.peer_library, problem, pointers);
}

}  // namespace

void take_turns(const std::vector<Contender>& contenders, size_t trials, size_t calls) {
  const Event start;
  const Event stop;
  for (size_t trial = 0; trial < trials; ++trial) {
    for (const Contender& contender : contenders) {
      contender.prepare();
      start.record();
      for (size_t call = 0; call < calls; ++call) contender.run();
      stop.record();
      contender.times->push_back(stop.ms_since(start) / static_cast<double>(calls));
    }
  }
}

Measurement measure(const Problem& problem, const Timing& timing, const Observer& observer,
                    Fusion fusion) {
  const Callbacks callbacks = pass_through_callbacks(problem);
  const Problem stored = as_stored(problem, fusion);
  const Buffers buffers = allocate(stored, timing);
  const DeviceMemory spectrum =
      fusion == Fusion::convolve ? filter_spectrum(problem) : DeviceMemory();
  const Launch refill = input_filler(input_side(stored), buffers, timing);
  refill();
  synchronize();
  if (observer.before) observer.before(buffers);

  const auto start = std::chrono::steady_clock::now();
  const Plan plan = fused_plan(problem, fusion, spectrum);
  const DeviceMemory work(timing.library_allocates ? 0 : plan.work_bytes());
  const Launch transform = [&] { plan.execute(buffers.pointers(), work.span(), callbacks); };
  transform();
  synchronize();
  const std::chrono::duration<double, std::milli> first = std::chrono::steady_clock::now() - start;
  plan.wait_for_kernels();
  if (observer.after) observer.after(buffers, plan);

  Measurement result{{}, {}, {}, first.count(), plan.work_bytes()};
  std::vector<Contender> contenders;
  if (Launch peer = peer_launch(problem, fusion, timing, buffers.pointers())) {
    contenders.push_back({refill, std::move(peer), &result.peer});
  }
  if (const size_t bytes = bytes_moved(stored); 2 * bytes < free_device_bytes()) {
    contenders.push_back(copier(bytes / 2, &result.copy));
  }
  for (const Contender& untimed : contenders) {
    untimed.prepare();
    untimed.run();
  }
  contenders.push_back({refill, transform, &result.ours});
  take_turns(contenders, timing.trials, timing.calls);
  return result;
}

Measurement measure(SpreadProblem& spread, const Timing& timing) {
  const Launch refill = [&] { spread.fill_input(timing.pattern); };
  refill();
  const auto start = std::chrono::steady_clock::now();
  spread.plan(timing.library_allocates);
  spread.execute();
  const std::chrono::duration<double, std::milli> first = std::chrono::steady_clock::now() - start;
  Measurement result{{}, {}, {}, first.count(), spread.work_bytes()};
  take_turns({{refill, [&] { spread.execute(); }, &result.ours}}, timing.trials);
  return result;
}

size_t bytes_moved(const Problem& problem) {
  return input_side(problem).data_bytes() + output_side(problem).data_bytes();
}

double median(Times times) {
  std::sort(times.begin(), times.end());
  return (times[(times.size() - 1) / 2] + times[times.size() / 2]) / 2;
}

}  // namespace stockade::bench
