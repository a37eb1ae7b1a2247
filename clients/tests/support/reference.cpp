#include "clients/tests/support/reference.hpp"

#include <fftw3.h>

#include <algorithm>
#include <cmath>
#include <mutex>
#include <random>
#include <stdexcept>

#include "clients/tests/support/axes.hpp"

namespace stockade::clients {
namespace {

// Transforms, in place, the middle axis of an array of shape (any, length, stride).
void transform_axis(Values& values, size_t length, size_t stride, int sign) {
  const auto dimension = [](size_t extent, size_t step) {
    const auto signed_step = static_cast<ptrdiff_t>(step);
    return fftwl_iodim64{static_cast<ptrdiff_t>(extent), signed_step, signed_step};
  };
  const fftwl_iodim64 axis = dimension(length, stride);
  const std::array others{dimension(values.size() / (length * stride), length * stride),
                          dimension(stride, 1)};
  auto* const data = reinterpret_cast<fftwl_complex*>(values.data());

  static std::mutex planner;  // FFTW's is not thread-safe
  const std::lock_guard lock(planner);
  fftwl_plan plan =
      fftwl_plan_guru64_dft(1, &axis, 2, others.data(), data, data, sign, FFTW_ESTIMATE);
  if (plan == nullptr) throw std::runtime_error("FFTW made no plan");
  fftwl_execute(plan);
  fftwl_destroy_plan(plan);
}

// Cuts each row short, or extends it by X[k] = conj(X[length - k]).
Values resize_rows(const Values& values, size_t old_length, size_t length) {
  Values resized;
  resized.reserve(values.size() / old_length * length);
  for (size_t row = 0; row < values.size(); row += old_length) {
    for (size_t k = 0; k < length; ++k) {
      resized.push_back(k < old_length ? values[row + k] : std::conj(values[row + length - k]));
    }
  }
  return resized;
}

}  // namespace

Values random_input(const Problem& problem, uint64_t seed, double amplitude) {
  std::mt19937_64 random(seed);
  const auto draw = [&] {
    const double unit = static_cast<double>(random() >> 11) * 0x1p-52 - 1;
    return rounded(amplitude * unit, problem.precision);
  };
  const Side side = input_side(problem);
  Values values(side.grid.count());
  for (Value& value : values) value = Value{draw(), side.real() ? 0 : draw()};
  return values;
}

Values reference(const Problem& problem, const Values& input) {
  if (problem.r2r)
    return reference(AxesProblem{.axes = axes_of(problem), .scale = problem.scale}, input);
  const int sign = is_inverse(problem.type) ? FFTW_BACKWARD : FFTW_FORWARD;
  const size_t length = problem.lengths[0];
  const size_t bins = is_real(problem.type) ? length / 2 + 1 : length;
  Values values = input;

  if (problem.type != c2r) {
    transform_axis(values, length, 1, sign);
    values = resize_rows(values, length, bins);
  }
  size_t stride = bins;
  for (size_t axis = 1; axis < problem.lengths.size(); ++axis) {
    transform_axis(values, problem.lengths[axis], stride, sign);
    stride *= problem.lengths[axis];
  }
  if (problem.type == c2r) {
    for (size_t row = 0; row < values.size(); row += bins) {
      values[row].imag(0);
      if (length % 2 == 0) values[row + bins - 1].imag(0);
    }
    values = resize_rows(values, bins, length);
    transform_axis(values, length, 1, sign);
    for (Value& value : values) value.imag(0);
  }
  for (Value& value : values) value *= problem.scale;
  return values;
}

testing::AssertionResult is_accurate(const Problem& problem, const Values& actual,
                                     const Values& expected) {
  if (actual.size() != expected.size() || expected.empty()) {
    return testing::AssertionFailure() << actual.size() << " values, not " << expected.size();
  }
  long double error_energy = 0;
  long double energy = 0;
  long double peak_energy = 0;
  long double worst_energy = 0;
  size_t worst = 0;
  for (size_t index = 0; index < expected.size(); ++index) {
    const long double error = std::norm(actual[index] - expected[index]);
    error_energy += error;
    energy += std::norm(expected[index]);
    peak_energy = std::max(peak_energy, std::norm(expected[index]));
    if (!std::isnan(worst_energy) && !(error <= worst_energy)) {
      worst_energy = error;
      worst = index;
    }
  }

  const double bound = error_bound(problem);
  if (std::sqrt(error_energy) <= bound * std::sqrt(energy) &&
      std::sqrt(worst_energy) <= 2 * bound * std::sqrt(peak_energy)) {
    return testing::AssertionSuccess();
  }
  const auto relative = [](long double part, long double whole) {
    return static_cast<float>(std::sqrt(part / whole));
  };
  return testing::AssertionFailure()
         << "the L2 error is " << relative(error_energy, energy) << " (bound "
         << static_cast<float>(bound) << ") and the largest error "
         << relative(worst_energy, peak_energy) << " (twice that bound): element " << worst
         << " is " << actual[worst] << ", not " << expected[worst];
}

}  // namespace stockade::clients
