#include "execute/runner.hpp"

#include <algorithm>

#include "common/environment.hpp"
#include "common/error.hpp"
#include "common/log.hpp"
#include "execute/measured.hpp"
#include "execute/trees.hpp"

namespace stockade {

KernelChoice kernel_choice() {
  const std::string_view kind = environment::variable("STOCKADE_KERNELS");
  if (kind == "generic" || (kind.empty() && !platform::has_compiler()))
    return KernelChoice::built_in;
  if (kind == "specialized") return KernelChoice::specialized;
  if (kind.empty()) return KernelChoice::background;
  throw Error(Fault::device, "STOCKADE_KERNELS must be specialized or generic");
}

Runner::Runner(const Problem& problem, const DeviceLimits& limits, KernelChoice choice,
               double measuring_seconds, const InlinedCallbacks& callbacks)
    : work_bytes_(stockade::work_bytes(*tree_for(problem, limits))) {
  const OutsideCapture outside_capture;
  // No built-in kernel has the user's code.
  if (!callbacks.empty()) {
    own_ = std::make_shared<BoundTree>(
        std::make_shared<EmittedTree>(*tree_for(problem, limits), limits, callbacks),
        BoundTree::Loading::later);
    if (switch_to(load_modules(own_->emitted().modules))) return;
    throw Error(Fault::device,
                "this context has no room for the clusters of a plan with inlined callbacks");
  }
  if (choice != KernelChoice::built_in) {
    auto emitted = measuring_seconds > 0 && is_tunable(problem)
                       ? measured_tree_for(problem, limits, measuring_seconds)
                       : nullptr;
    // The built-in kernels would give the bits of the default tree.
    if (emitted) choice = KernelChoice::specialized;
    if (!emitted) emitted = emitted_tree_for(problem, limits);
    std::vector<SharedModule> modules = load_compiled_modules(emitted->modules);
    pending_ = modules.empty() && choice == KernelChoice::background &&
               bind_built_in(problem, limits, choice);
    if (modules.empty() && !pending_) modules = load_modules(emitted->modules);
    own_ = std::make_shared<BoundTree>(emitted, BoundTree::Loading::later);
    if (pending_) compilation_ = Compilation::of(emitted->modules);
    if (pending_ || switch_to(modules)) return;
  }
  bind_built_in(problem, limits, KernelChoice::built_in);
}

// In the background it declines where waiting for the problem's own kernels is the shorter way.
bool Runner::bind_built_in(const Problem& problem, const DeviceLimits& limits,
                           KernelChoice choice) {
  const bool optional = choice != KernelChoice::built_in;
  const auto emitted = emitted_tree_for(problem, limits, KernelKind::built_in);
  const auto modules =
      optional ? load_compiled_modules(emitted->modules) : load_modules(emitted->modules);
  if (modules.empty()) {
    if (!problem.has_callback()) Compilation::of(emitted->modules)->note_use();
    return false;
  }
  try {
    if (const int64_t bytes = spare_bytes(emitted->tree))
      spare_.emplace(bytes, WorkMemory::Use::spare).reserve();
  } catch (const Error& error) {
    spare_.reset();
    if (optional && error.fault() == Fault::out_of_memory) return false;
    throw;
  }
  built_in_ = std::make_shared<BoundTree>(emitted, BoundTree::Loading::later);
  built_in_->set_modules(modules);
  return true;
}

// A cluster that the limits allow may turn out not to fit the context.
bool Runner::switch_to(std::span<const SharedModule> modules) {
  const bool fit = std::ranges::all_of(modules, &platform::Module::fits);
  if (fit) own_->set_modules(modules);
  switched_ = fit;
  pending_ = false;
  return fit;
}

void Runner::wait_for_kernels() {
  if (!own_ || switched_) return;
  const std::lock_guard lock(switching_);
  const OutsideCapture outside_capture;
  if (!switched_ && switch_to(load_modules(own_->emitted().modules))) {
    log::write(log::Layer::rtc, "// a plan moves to its own kernels");
  }
}

// Whatever goes wrong, the built-in kernels go on giving the right result.
void Runner::try_to_switch() noexcept try {
  wait_for_kernels();
} catch (const std::exception& error) {
  pending_ = false;
  log::write(log::Layer::rtc, error.what());
}

// A graph would keep the built-in kernels for ever, so a capture waits for the compiler.
void Runner::run(Execution execution, std::optional<uint64_t> capture) {
  if (capture && pending_) try_to_switch();
  const std::shared_ptr<BoundTree>& bound = switched_ ? own_ : built_in_;
  if (capture) platform::keep_with_graph(execution.stream, bound);
  if (bound->spare_bytes() == 0) {
    bound->run(execution);
  } else {
    const WorkLease lease = spare_->lease(execution.stream, capture);
    execution.spare = lease.data();
    bound->run(execution);
  }
  // The device works meanwhile.
  if (pending_ && compilation_->note_use() && pending_.exchange(false)) try_to_switch();
}

Table transformed(const DeviceMemory& input, const Problem& problem, const DeviceLimits& limits,
                  TableStream& stream) {
  // It runs once, so its own kernels are worth compiling only if the built-in ones are not there.
  const auto built_in = emitted_tree_for(problem, limits, KernelKind::built_in);
  const bool at_hand = kernel_choice() == KernelChoice::built_in ||
                       !load_compiled_modules(built_in->modules).empty();
  Runner runner(problem, limits, at_hand ? KernelChoice::built_in : KernelChoice::specialized);
  const int64_t work_size = runner.work_bytes();
  const Table work = work_size > 0 ? std::make_shared<DeviceMemory>(work_size) : nullptr;
  Table result = std::make_shared<DeviceMemory>(volume(problem.axes) * volume(problem.batch) *
                                                output_element_bytes(problem));
  Execution execution;
  execution.input.data = input.data();
  execution.output.data = result->data();
  if (work) execution.work = std::span(work->data(), work_size);
  execution.stream = stream->get();
  runner.run(execution, std::nullopt);
  stream->wait();
  return result;
}

}  // namespace stockade
