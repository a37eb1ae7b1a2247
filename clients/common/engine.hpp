// The way from a client's problem to the engine, for programs that hold the engine themselves.
#pragma once

#include "clients/common/plan.hpp"
#include "clients/common/problem.hpp"
#include "execute/execution.hpp"
#include "problem/problem.hpp"

namespace stockade {

// What rocfft_plan_create would plan.
Problem engine_problem(const clients::Problem& problem);

// On the null stream, with no work memory.
Execution execution_of(const clients::Problem& problem, const clients::Pointers& pointers);

}  // namespace stockade
