// A planned problem, bound to the kernels and tables of one device.
#pragma once

#include <memory>
#include <optional>

#include "execute/execution.hpp"
#include "plan/node.hpp"
#include "problem/problem.hpp"

namespace stockade {

class Plan {
 public:
  // Plans and makes tables for the current device. See measuring_seconds().
  explicit Plan(const Problem& problem, std::optional<double> measuring = std::nullopt);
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
