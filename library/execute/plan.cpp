#include "execute/plan.hpp"

#include <map>
#include <mutex>
#include <utility>

#include "execute/program.hpp"

namespace stockade {

// Callbacks arrive with an execution, and change which buffers may hold intermediates, so each
// combination is planned for itself when it is first met.
class Plan::Variants {
 public:
  explicit Variants(const Problem& problem)
      : problem_(problem),
        limits_(platform::device_limits(current_device())),
        plain_(blueprint_for(problem, limits_)) {}

  [[nodiscard]] const Program& plain() const { return plain_; }

  const Program& with_callbacks(bool load, bool store) {
    const std::lock_guard lock(mutex_);
    const auto found = with_callbacks_.find({load, store});
    if (found != with_callbacks_.end()) return found->second;
    Problem problem = problem_;
    problem.input.callback = load;
    problem.output.callback = store;
    return with_callbacks_.try_emplace({load, store}, blueprint_for(problem, limits_))
        .first->second;
  }

 private:
  Problem problem_;
  DeviceLimits limits_;
  Program plain_;
  std::mutex mutex_;
  std::map<std::pair<bool, bool>, Program> with_callbacks_;
};

Plan::Plan(const Problem& problem) : variants_(std::make_unique<Variants>(problem)) {}

Plan::~Plan() = default;

const Node& Plan::tree() const { return variants_->plain().tree(); }

void Plan::execute(const Execution& execution) const {
  const bool load = execution.load.function != 0;
  const bool store = execution.store.function != 0;
  (load || store ? variants_->with_callbacks(load, store) : variants_->plain()).run(execution);
}

}  // namespace stockade
