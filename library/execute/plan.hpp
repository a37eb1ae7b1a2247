// A planned problem, bound to the kernels and tables of one device.
#pragma once

#include <memory>
#include <optional>

#include "compile/inlined_callbacks.hpp"
#include "execute/execution.hpp"
#include "execute/tables.hpp"
#include "plan/node.hpp"
#include "problem/problem.hpp"

namespace stockade {

// What a plan has besides its problem.
struct PlanExtras {
  std::optional<double> measuring{};  // see measuring_seconds()
  InlinedCallbacks callbacks{};       // of the sides that the problem marks
  Table factors{};                    // see Execution
};

class Plan {
 public:
  // Plans and makes tables for the current device.
  explicit Plan(const Problem& problem, PlanExtras extras = {});
  ~Plan();
  Plan(const Plan&) = delete;
  Plan& operator=(const Plan&) = delete;

  [[nodiscard]] const Node& tree() const;
  [[nodiscard]] int64_t work_bytes() const;

  // Enqueues the transform; any number of threads may. The first execution with callbacks, with
  // pointers that are not aligned to a complex value, with sides that share memory against the
  // plan, or in another context, prepares the kernels for that case.
  void execute(const Execution& execution) const;

  // In the current context. Cases that it meets later then wait for their kernels too.
  void wait_for_kernels() const;

 private:
  class Variants;
  std::unique_ptr<Variants> variants_;
};

}  // namespace stockade
