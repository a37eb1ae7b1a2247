// Runs a tree that a test has chosen in the planner's place.
#pragma once

#include <memory>

#include "clients/common/engine.hpp"
#include "clients/tests/support/check.hpp"
#include "execute/program.hpp"

namespace stockade::test {

inline testing::AssertionResult runs_correctly(const clients::Problem& problem,
                                               const std::shared_ptr<const Blueprint>& blueprint) {
  const Program program(blueprint);
  const auto execute = [&](const clients::Pointers& pointers) {
    program.run(execution_of(problem, pointers));
  };
  return executes_correctly(problem, execute) << to_string(program.tree());
}

}  // namespace stockade::test
