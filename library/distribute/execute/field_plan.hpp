// A transform over fields, bound to the devices of this process and to the other processes.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "common/communicator.hpp"
#include "distribute/execute/brick_callbacks.hpp"
#include "distribute/execute/brick_sharing.hpp"
#include "distribute/execute/pointwise_kernel.hpp"
#include "distribute/execute/queues.hpp"
#include "distribute/execute/workspace.hpp"
#include "execute/plan.hpp"

namespace stockade::distribute {

// Making and executing it are collective: each succeeds in all processes or throws in all.
class FieldPlan {
 public:
  // `mine` has the bricks of this process.
  FieldPlan(const FieldProblem& mine, std::unique_ptr<Communicator> communicator,
            InlinedCallbacks callbacks = {});

  [[nodiscard]] int64_t work_bytes(int device) const;

  // The numbers of the input or output buffers that hold elements in this process.
  [[nodiscard]] std::set<int> used_buffers(Area area) const;

  // The route, and the tree of each local problem.
  [[nodiscard]] std::string summary() const;

  // Not collective.
  void wait_for_kernels() const;

  // Returns when the transform is complete; threads take turns. `arguments` may throw.
  void execute(const std::function<FieldExecution()>& arguments);

 private:
  void bind_kernels();
  void run(size_t task);
  void run(const Command& command, const Queue& queue) const;
  void exchange(const Task& task) const;

  std::unique_ptr<Communicator> communicator_;
  Route route_;
  Schedule schedule_;
  std::vector<std::unique_ptr<Plan>> plans_;  // of the schedule's problems
  std::map<std::pair<int, Pointwise>, PointwiseKernel> pointwise_kernels_;  // by device and rule
  std::optional<BrickCallbacks> callbacks_;
  std::optional<BrickSharing> sharing_;
  std::optional<Queues> queues_;
  std::optional<Workspace> workspace_;
  std::mutex executing_;
};

// What FieldPlan::work_bytes() would say for each device, with nothing compiled or allocated.
std::map<int, int64_t> estimate_work_bytes(const FieldProblem& mine,
                                           const Communicator& communicator);

}  // namespace stockade::distribute
