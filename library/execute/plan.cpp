#include "execute/plan.hpp"

#include <map>
#include <mutex>

#include "execute/program.hpp"

namespace stockade {

// Callbacks and pointers arrive with an execution, and change which buffers may hold intermediates
// or be loaded twice, so each combination is planned for itself when it is first met.
class Plan::Variants {
 public:
  explicit Variants(const Problem& problem)
      : problem_(problem),
        limits_(platform::device_limits(current_device())),
        plain_(blueprint_for(problem, limits_)) {}

  [[nodiscard]] const Program& plain() const { return plain_; }

  const Program& serving(const Execution& execution) {
    const bool load = execution.load.function != 0;
    const bool store = execution.store.function != 0;
    // What a callback makes of its pointer is its own business.
    const bool aliased = !load && !store && problem_.placement == Placement::separate &&
                         execution.input == execution.output;
    return load || store || aliased ? variant({load, store, aliased}) : plain_;
  }

 private:
  struct Case {
    bool load_callback;
    bool store_callback;
    bool aliased;  // an out-of-place plan has one buffer for both sides

    auto operator<=>(const Case&) const = default;
  };

  const Program& variant(const Case& wanted) {
    const std::lock_guard lock(mutex_);
    const auto found = variants_.find(wanted);
    if (found != variants_.end()) return found->second;
    Problem problem = problem_;
    problem.input.callback = wanted.load_callback;
    problem.output.callback = wanted.store_callback;
    if (wanted.aliased) problem.placement = Placement::in_place;
    return variants_.try_emplace(wanted, blueprint_for(problem, limits_)).first->second;
  }

  Problem problem_;
  DeviceLimits limits_;
  Program plain_;
  std::mutex mutex_;
  std::map<Case, Program> variants_;
};

Plan::Plan(const Problem& problem) : variants_(std::make_unique<Variants>(problem)) {}

Plan::~Plan() = default;

const Node& Plan::tree() const { return variants_->plain().tree(); }

void Plan::execute(const Execution& execution) const {
  variants_->serving(execution).run(execution);
}

}  // namespace stockade
