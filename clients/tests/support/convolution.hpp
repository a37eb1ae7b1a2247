// A problem of stockade_convolution_plan_create, its direct sums, and whether a plan gives those.
#pragma once

#include "clients/tests/support/axes.hpp"

namespace stockade::clients {

struct ConvolutionProblem {
  std::vector<stockade_convolution_axis> axes{};
  stockade_mode mode = stockade_mode_circular;
  bool conjugate = false;
  stockade_filter_form form = stockade_filter_signal;
  AxesProblem sides{};  // has the formats, placement, array types and scale

  // A problem whose arrays are those of this one.
  [[nodiscard]] AxesProblem arrays() const;
  void set_arrays(const AxesProblem& arrays);
};

ConvolutionProblem packed(ConvolutionProblem problem);

// It has no filter yet.
Plan plan_of(const ConvolutionProblem& problem, const Describe& more = {});

// Gives the plan a seeded filter, and returns what the plan must then compute.
Expect set_random_filter(const ConvolutionProblem& problem, const Plan& plan, uint64_t seed = 1);

// On the plan's own kernels and on the built-in ones, which must give the same bits.
testing::AssertionResult convolves_correctly(const ConvolutionProblem& problem);

}  // namespace stockade::clients
