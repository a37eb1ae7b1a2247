// Runs a tree that a test has chosen in the planner's place.
#pragma once

#include <memory>

#include "clients/common/engine.hpp"
#include "clients/tests/support/check.hpp"
#include "clients/tests/support/guarded.hpp"
#include "execute/bound_tree.hpp"

namespace stockade::test {

inline testing::AssertionResult runs_correctly(const clients::Problem& problem,
                                               const std::shared_ptr<const EmittedTree>& emitted) {
  const BoundTree program(emitted);
  const auto execute = [&](const clients::Pointers& pointers) {
    const auto work_size = static_cast<size_t>(work_bytes(program.tree()));
    clients::GuardedMemory work(work_size, clients::nan_poison);
    Execution execution = execution_of(problem, pointers);
    execution.work = work.device();
    program.run(execution);
    work.download();
    work.allow_writes(0, work_size);
    EXPECT_FALSE(work.first_stray_write()) << problem;
  };
  return executes_correctly(problem, execute) << to_string(program.tree());
}

}  // namespace stockade::test
