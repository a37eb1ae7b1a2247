// Runs a tree that a test has chosen in the planner's place.
#pragma once

#include <memory>

#include "clients/common/engine.hpp"
#include "clients/tests/support/check.hpp"
#include "clients/tests/support/guarded.hpp"
#include "execute/bound_tree.hpp"
#include "plan/tile/built_in.hpp"

namespace stockade::test {

// With work memory and spare memory that it must not overrun.
inline void run_guarded(const BoundTree& bound, const clients::Problem& problem,
                        const clients::Pointers& pointers) {
  clients::GuardedMemory work(bound.work_bytes(), clients::nan_poison);
  clients::GuardedMemory spare(bound.spare_bytes(), clients::nan_poison);
  Execution execution = execution_of(problem, pointers);
  execution.work = work.device();
  execution.spare = spare.device().data();
  bound.run(execution);
  for (clients::GuardedMemory* memory : {&work, &spare}) {
    memory->download();
    memory->allow_writes(0, memory->device().size());
    EXPECT_FALSE(memory->first_stray_write()) << problem;
  }
}

inline testing::AssertionResult runs_correctly(const clients::Problem& problem,
                                               const BoundTree& bound) {
  const auto execute = [&](const clients::Pointers& pointers) {
    run_guarded(bound, problem, pointers);
  };
  return executes_correctly(problem, execute) << to_string(bound.tree());
}

// Zeros show a sign that differs, and the smallest numbers a scale that is applied at another time.
inline std::vector<clients::Values> telling_inputs(const clients::Problem& problem) {
  const clients::Values random = random_input(problem, 7);
  clients::Values zeros(random.size());
  for (size_t i = 0; i < zeros.size(); i += 3) zeros[i] = {-0.0L, 0.0L};
  const double tiny = problem.precision == clients::f64   ? 1e-315
                      : problem.precision == clients::f32 ? 1e-41
                                                          : 1e-6;
  return {random, zeros, random_input(problem, 8, tiny)};
}

// Whether it is right, and gives the same bits as on the built-in kernels.
inline testing::AssertionResult runs_correctly(const clients::Problem& problem,
                                               const std::shared_ptr<const EmittedTree>& emitted) {
  const BoundTree own(emitted);
  const testing::AssertionResult right = runs_correctly(problem, own);
  if (!right) return right;
  const BoundTree built_in(std::make_shared<EmittedTree>(
      built_in_tree(emitted->tree, emitted->limits), emitted->limits));
  EXPECT_LE(built_in.work_bytes(), own.work_bytes());
  for (int number = 0; const clients::Values& input : telling_inputs(problem)) {
    const auto result = [&](const BoundTree& bound) {
      clients::GuardedBuffers buffers(problem, input);
      run_guarded(bound, problem, buffers.pointers());
      return buffers.download_output();
    };
    if (!clients::identical(result(own), result(built_in))) {
      return testing::AssertionFailure()
             << problem << " gives other bits for input " << number << " in\n"
             << to_string(own.tree()) << "and in\n"
             << to_string(built_in.tree());
    }
    ++number;
  }
  return testing::AssertionSuccess();
}

inline testing::AssertionResult runs_correctly(const clients::Problem& problem, Node tree,
                                               const DeviceLimits& limits) {
  return runs_correctly(problem, std::make_shared<EmittedTree>(std::move(tree), limits));
}

}  // namespace stockade::test
