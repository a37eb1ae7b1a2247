// Checks a whole problem: EXPECT_TRUE(transforms_correctly({.lengths = {64}, .type = r2c})).
#pragma once

#include <gtest/gtest.h>

#include "clients/common/plan.hpp"
#include "clients/common/problem.hpp"
#include "clients/common/token.hpp"
#include "clients/tests/support/environment.hpp"
#include "clients/tests/support/reference.hpp"

namespace stockade::clients {

struct Trial {
  Values input{};           // random if empty
  Values expected{};        // the reference if empty
  bool misaligned = false;  // pointers are aligned to one real number and no more
};

// Runs the transform twice, with different poison in the output, the gaps, the guard zones and the
// work buffer. The result must be accurate and the same bits both times, and no other byte may
// change, those of an out-of-place input included. A failure names the problem by its token.
testing::AssertionResult transforms_correctly(const Problem& problem, const Trial& trial = {});
testing::AssertionResult transforms_correctly(const Problem& problem, const Plan& plan,
                                              const Trial& trial = {});

// The same for any other way to run `problem`, such as a hipfft handle with its own work area.
testing::AssertionResult executes_correctly(const Problem& problem, const Execute& execute,
                                            const Trial& trial = {});

// The result of one run, for tests that judge it themselves. The library finds its own work memory.
Values result_of(const Problem& problem, const Plan& plan, const Values& input);

// Whether the values are equal, the signs of their zeros included. NaN equals nothing.
bool identical(const Values& a, const Values& b);

}  // namespace stockade::clients
