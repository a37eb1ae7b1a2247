// On a CPU the Real of a kernel may be a vector, in which each lane belongs to a line of its own.
// Constants and tables serve all lanes, so they hold single numbers.
#pragma once

namespace stockade::kernels {

template <class Real>
struct Lane {
  using Number = Real;
};

template <class Real>
using NumberOf = typename Lane<Real>::Number;

template <class Real>  // NOLINTNEXTLINE(bugprone-sizeof-expression): a number is one lane
constexpr int lanes_of = sizeof(Real) / sizeof(typename Lane<Real>::Number);

template <class Real>
constexpr bool has_lanes = lanes_of<Real> > 1;

}  // namespace stockade::kernels
