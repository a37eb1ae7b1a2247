// The right answer, from FFTW in long double, and how near a result must come to it.
#pragma once

#include <gtest/gtest.h>

#include <complex>
#include <cstdint>
#include <vector>

#include "clients/common/problem.hpp"

namespace stockade::clients {

// The elements of one side without their layout: fastest axis first, batch last.
// Reals have an imaginary part of 0.
using Value = std::complex<long double>;
using Values = std::vector<Value>;

// Input for `problem`, uniform in [-amplitude, amplitude] and rounded to its precision.
// For c2r it is not Hermitian.
Values random_input(const Problem& problem, uint64_t seed = 1, double amplitude = 1);

// The scaled transform of `input`. Like NumPy, c2r inverts the outer axes first and then ignores
// the imaginary parts of the first bin and, for an even length, the last.
Values reference(const Problem& problem, const Values& input);

// Whether the relative L2 error is within error_bound(problem), and the largest error within twice
// that share of the largest expected value.
testing::AssertionResult is_accurate(const Problem& problem, const Values& actual,
                                     const Values& expected);

}  // namespace stockade::clients
