// rocFFT's four types of transform, as a direction and the kind of the first axis.
#pragma once

#include "problem/problem.hpp"

namespace stockade {

enum class Transform { complex_forward, complex_inverse, real_forward, real_inverse };

constexpr bool is_real(Transform transform) {
  return transform == Transform::real_forward || transform == Transform::real_inverse;
}

constexpr bool is_inverse(Transform transform) {
  return transform == Transform::complex_inverse || transform == Transform::real_inverse;
}

// The problem must have its first axis already.
inline void set_transform(Problem& problem, Transform transform) {
  problem.direction = is_inverse(transform) ? Direction::inverse : Direction::forward;
  problem.axes.at(0).kind = is_real(transform) ? AxisKind::real : AxisKind::complex;
}

}  // namespace stockade
