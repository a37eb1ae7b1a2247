#include "execute/plan.hpp"

#include <map>
#include <mutex>
#include <optional>

#include "common/error.hpp"
#include "execute/measured.hpp"
#include "execute/runner.hpp"
#include "execute/sharing.hpp"
#include "execute/work_memory.hpp"

namespace stockade {

class Plan::Variants {
  // What arrives with an execution, and changes which kernels or tables can serve it.
  struct Case {
    uint64_t context;
    bool load_callback;
    bool store_callback;
    Placement placement;

    auto operator<=>(const Case&) const = default;
  };

  struct Variant {
    Variant(const Problem& problem, const DeviceLimits& limits, KernelChoice choice,
            double measuring, const InlinedCallbacks& callbacks)
        : runner(problem, limits, choice, measuring, callbacks), work(runner.work_bytes()) {}

    Runner runner;
    WorkMemory work;
  };

 public:
  Variants(const Problem& problem, PlanExtras extras)
      : problem_(problem),
        extras_(std::move(extras)),
        device_(current_device()),
        limits_(platform::device_limits()),
        usual_case_{current_context().id, false, false, problem.placement},
        choice_(kernel_choice()),
        usual_(problem, limits_, choice_, measuring_seconds(extras_.measuring), extras_.callbacks),
        sharing_(problem) {}

  [[nodiscard]] const Node& tree() const { return usual_.runner.tree(); }
  [[nodiscard]] int64_t work_bytes() const { return usual_.runner.work_bytes(); }

  void execute(Execution execution) {
    const platform::Context context = platform::context_of(execution.stream);
    std::optional<platform::InContext> in_context;
    if (execution.stream != nullptr) in_context.emplace(context);
    Variant& variant = variant_for({context.id, execution.load.function != 0,
                                    execution.store.function != 0, sharing_.placement(execution)});
    const std::optional<uint64_t> capture = platform::capture_of(execution.stream);
    if (extras_.factors) {
      if (context.id != usual_case_.context && extras_.factors->is_lost())
        throw Error(Fault::device, "a reset took the plan's window or filter");
      execution.factors = extras_.factors->data();
      if (capture) platform::keep_with_graph(execution.stream, extras_.factors);
    }
    const int64_t bytes = variant.runner.work_bytes();
    if (bytes == 0 || sharing_.has_work_memory(execution, bytes))
      return variant.runner.run(execution, capture);
    const bool reserved =
        execution.reserved != nullptr && execution.reserved->serves(bytes, context);
    const WorkLease lease =
        (reserved ? *execution.reserved : variant.work).lease(execution.stream, capture);
    execution.work = {lease.data(), static_cast<size_t>(bytes)};
    variant.runner.run(execution, capture);
  }

  void wait_for_kernels() {
    const std::lock_guard lock(mutex_);
    const uint64_t context = current_context().id;
    if (usual_case_.context == context) usual_.runner.wait_for_kernels();
    for (auto& [served, variant] : others_) {
      if (served.context == context) variant.runner.wait_for_kernels();
    }
    if (choice_ == KernelChoice::background) choice_ = KernelChoice::specialized;
  }

 private:
  Variant& variant_for(const Case& wanted) {
    if (wanted == usual_case_) return usual_;
    const std::lock_guard lock(mutex_);
    const auto found = others_.find(wanted);
    if (found != others_.end()) return found->second;
    if (current_device() != device_) {
      throw Error(Fault::device, "the stream belongs to another device than the plan");
    }
    Problem problem = problem_;
    problem.input.callback |= wanted.load_callback;
    problem.output.callback |= wanted.store_callback;
    problem.placement = wanted.placement;
    const bool moved = wanted.context != usual_case_.context;
    return others_
        .try_emplace(wanted, problem, moved ? platform::device_limits() : limits_, choice_, 0,
                     extras_.callbacks)
        .first->second;
  }

  Problem problem_;
  PlanExtras extras_;
  int device_;
  DeviceLimits limits_;
  Case usual_case_;
  KernelChoice choice_;  // for the variants that are still to be made
  Variant usual_;
  Sharing sharing_;
  std::mutex mutex_;
  std::map<Case, Variant> others_;
};

Plan::Plan(const Problem& problem, PlanExtras extras)
    : variants_(std::make_unique<Variants>(problem, std::move(extras))) {}

Plan::~Plan() = default;

const Node& Plan::tree() const { return variants_->tree(); }

int64_t Plan::work_bytes() const { return variants_->work_bytes(); }

void Plan::wait_for_kernels() const { variants_->wait_for_kernels(); }

void Plan::execute(const Execution& execution) const { variants_->execute(execution); }

}  // namespace stockade
