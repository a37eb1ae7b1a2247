// Problems in the engine's own terms, for tests that only plan.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "plan/device_limits.hpp"
#include "plan/profiles/profiles.hpp"
#include "problem/transform.hpp"

namespace stockade::test {

inline DeviceLimits h100() { return named_limits("h100").value(); }

// Out of place and without gaps. Lengths are given fastest first.
inline Problem packed(const std::vector<int64_t>& lengths, int64_t batch,
                      Precision precision = Precision::f32,
                      Transform transform = Transform::complex_forward) {
  Problem problem;
  problem.input.precision = problem.output.precision = precision;
  Axis next{batch, 1, 1};
  for (const int64_t length : lengths) {
    problem.axes.push_back({length, next.in_stride, next.out_stride});
    set_transform(problem, transform);
    next.in_stride *= input_length(problem, problem.axes.size() - 1);
    next.out_stride *= output_length(problem, problem.axes.size() - 1);
  }
  problem.batch = {next};
  return problem;
}

// The same in place, where real rows are padded to the size of their spectra.
inline Problem as_in_place(Problem problem) {
  problem.placement = Placement::in_place;
  if (!problem.is_real()) return problem;
  const auto pad = [&](Axis& axis) {
    if (problem.from_reals()) axis.in_stride = 2 * axis.out_stride;
    if (problem.to_reals()) axis.out_stride = 2 * axis.in_stride;
  };
  std::for_each(problem.axes.begin() + 1, problem.axes.end(), pad);
  pad(problem.batch.at(0));
  return problem;
}

// The same with the batch as the fastest index.
inline Problem as_columns(Problem problem) {
  Axis& batch = problem.batch.at(0);
  for (Axis& axis : problem.axes) {
    axis.in_stride *= batch.length;
    axis.out_stride *= batch.length;
  }
  batch.in_stride = batch.out_stride = 1;
  return problem;
}

// The same rows, convolved with one filter.
inline Problem as_convolution(Problem problem) {
  problem.convolution = Convolution{};
  problem.axes[0].filter_stride = 1;
  return problem;
}

inline Problem as_planar(Problem problem) {
  problem.input.planar = !problem.from_reals();
  problem.output.planar = !problem.to_reals();
  return problem;
}

}  // namespace stockade::test
