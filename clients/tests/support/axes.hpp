// A problem of stockade_plan_create, its right answer, and whether a plan gives that.
#pragma once

#include <stockade/stockade.h>

#include <iosfwd>
#include <map>
#include <vector>

#include "clients/common/plan.hpp"
#include "clients/tests/support/reference.hpp"

namespace stockade::clients {

// The indices that an array has along an axis. A count of 0 means all.
struct IndexRange {
  size_t first = 0;
  size_t count = 0;
};

struct AxisEnds {
  std::array<IndexRange, 2> ranges{};
  std::vector<double> window{};
};

// Side 0 is the input and side 1 the output.
struct AxesProblem {
  std::vector<stockade_axis> axes;
  std::array<stockade_format, 2> formats{};
  rocfft_result_placement placement = out_of_place;
  stockade_direction direction = stockade_forward;
  stockade_scaling scaling = stockade_scaling_none;
  std::array<bool, 2> planar{};
  double scale = 1;
  std::map<size_t, AxisEnds> ends{};
  stockade_result result = stockade_result_value;

  [[nodiscard]] IndexRange range(int side, size_t axis) const;
  [[nodiscard]] bool holds_reals(int side) const;
  [[nodiscard]] size_t extent(int side, size_t axis) const;
  [[nodiscard]] stockade_problem stated() const;
};

std::ostream& operator<<(std::ostream& out, const AxesProblem& problem);

// The axes, fastest first, get strides without gaps. In place, a real axis has room for its bins.
AxesProblem packed(AxesProblem problem);

// Adds the array types, the scale, the ends and the result.
void describe(const AxesProblem& problem, rocfft_plan_description description);

Plan plan_of(const AxesProblem& problem, const Describe& more = {});

// The values whose indices are within `ranges`, and after them the others.
Values kept_first(const Values& values, const std::vector<size_t>& extents,
                  const std::vector<IndexRange>& ranges);

// From FFTW in long double. Values are listed with the first axis fastest. Those that the output's
// ranges drop come last: rounding errors are in proportion to the whole result.
Values reference(const AxesProblem& problem, Values input);

struct Memory {
  Pointers pointers;
  std::span<std::byte> all;  // that they point into
  std::span<std::byte> work;
};

using ExecuteWith = std::function<void(const Memory&)>;

// The right answer for an input, in the form of reference().
using Expect = std::function<Values(const Values&)>;

// Whether the result is accurate, and nothing else was written. `result` receives it.
testing::AssertionResult executes_correctly(const AxesProblem& problem, size_t work_bytes,
                                            const ExecuteWith& execute, Values* result = nullptr,
                                            const Expect& expect = {});

// The same on the plan's own kernels and on the built-in ones, which must give the same bits.
testing::AssertionResult axes_are_right(const AxesProblem& problem,
                                        const std::function<Plan()>& make_plan = {},
                                        const Expect& expect = {});

}  // namespace stockade::clients
