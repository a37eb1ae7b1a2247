// A problem of stockade_plan_create, its right answer, and whether a plan gives that.
#pragma once

#include <stockade/stockade.h>

#include <iosfwd>
#include <vector>

#include "clients/common/plan.hpp"
#include "clients/tests/support/reference.hpp"

namespace stockade::clients {

// Side 0 is the input and side 1 the output.
struct AxesProblem {
  std::vector<stockade_axis> axes;
  std::array<stockade_format, 2> formats{};
  rocfft_result_placement placement = out_of_place;
  stockade_direction direction = stockade_forward;
  stockade_scaling scaling = stockade_scaling_none;
  std::array<bool, 2> planar{};
  double scale = 1;

  [[nodiscard]] bool holds_reals(int side) const;
  [[nodiscard]] size_t extent(int side, size_t axis) const;
  [[nodiscard]] stockade_problem stated() const;
};

std::ostream& operator<<(std::ostream& out, const AxesProblem& problem);

// The axes, fastest first, get strides without gaps. In place, a real axis has room for its bins.
AxesProblem packed(AxesProblem problem);

Plan plan_of(const AxesProblem& problem);

// From FFTW in long double. Values are listed with the first axis fastest.
Values reference(const AxesProblem& problem, Values input);

struct Memory {
  Pointers pointers;
  std::span<std::byte> all;  // that they point into
  std::span<std::byte> work;
};

using ExecuteWith = std::function<void(const Memory&)>;

// Whether the result is accurate, and nothing else was written. `result` receives it.
testing::AssertionResult executes_correctly(const AxesProblem& problem, size_t work_bytes,
                                            const ExecuteWith& execute, Values* result = nullptr);

// The same on the plan's own kernels and on the built-in ones, which must give the same bits.
testing::AssertionResult axes_are_right(const AxesProblem& problem);

}  // namespace stockade::clients
