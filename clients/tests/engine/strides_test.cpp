// The engine takes negative strides, which rocFFT's and hipFFT's arguments cannot state.
#include <gtest/gtest.h>

#include <cmath>
#include <random>

#include "clients/common/device.hpp"
#include "clients/tests/engine/problems.hpp"
#include "clients/tests/support/environment.hpp"
#include "execute/plan.hpp"
#include "problem/overlap.hpp"

namespace stockade::test {
namespace {

// Where each scalar of one side lies, counted from the lowest, and where its first element does.
struct Scalars {
  std::vector<int64_t> places{0};
  int64_t first;
  int64_t span;

  Scalars(const Problem& problem, End end) {
    const bool input = end == End::load;
    const Footprint footprint = input ? input_footprint(problem) : output_footprint(problem);
    const int64_t width = footprint.element_bytes() / int64_t{sizeof(double)};
    places = {first = footprint.lead_bytes() / int64_t{sizeof(double)}};
    span = footprint.span_bytes() / int64_t{sizeof(double)};
    repeat(width, 1);
    for (size_t i = 0; i < problem.axes.size(); ++i) {
      repeat(input ? input_length(problem, i) : output_length(problem, i),
             width * (input ? problem.axes[i].in_stride : problem.axes[i].out_stride));
    }
    for (const Axis& axis : problem.batch)
      repeat(axis.length, width * (input ? axis.in_stride : axis.out_stride));
  }

  void repeat(int64_t count, int64_t stride) {
    const int64_t size = std::ssize(places);
    for (int64_t i = size; i < count * size; ++i) places.push_back(places[i - size] + stride);
  }
};

// The output for the same random input, whatever the layout.
std::vector<double> result_of(const Problem& problem) {
  const Scalars from(problem, End::load);
  const Scalars to(problem, End::store);
  const bool shared = problem.placement != Placement::separate;
  const int64_t in_first = std::max(from.first, to.first);
  const int64_t out_first = shared ? in_first : in_first + from.span + to.first;
  std::vector<double> memory(out_first + from.span + to.span);
  std::mt19937_64 random(1);
  for (const int64_t place : from.places)
    memory[in_first - from.first + place] = std::normal_distribution()(random);

  const clients::DeviceMemory device(memory.size() * sizeof(double));
  clients::check(hipMemcpy(device.data(), memory.data(), device.bytes(), hipMemcpyHostToDevice),
                 "hipMemcpy");
  Execution execution;
  execution.input.data = device.data() + in_first * sizeof(double);
  execution.output.data = device.data() + out_first * sizeof(double);
  Plan(problem).execute(execution);
  memory = device.download<double>();
  std::vector<double> result;
  result.reserve(to.places.size());
  for (const int64_t place : to.places) result.push_back(memory[out_first - to.first + place]);
  return result;
}

void expect_no_change_when_reversed(Problem problem, std::mt19937_64& random) {
  const std::vector<double> expected = result_of(problem);
  const bool alike = random() % 2 == 0;
  for (auto* axes : {&problem.axes, &problem.batch}) {
    for (Axis& axis : *axes) {
      const bool flips = random() % 2 == 0;
      if (flips) axis.in_stride *= -1;
      if (alike ? flips : random() % 2 == 0) axis.out_stride *= -1;
    }
  }
  const std::vector<double> actual = result_of(problem);
  double error = 0;
  double signal = 0;
  for (size_t i = 0; i < expected.size(); ++i) {
    error += std::pow(actual[i] - expected[i], 2);
    signal += std::pow(expected[i], 2);
  }
  EXPECT_LT(std::sqrt(error / signal), 2e-15) << to_string(Plan(problem).tree());
}

void check_random_problems(uint64_t seed, int count) {
  std::mt19937_64 random(seed);
  const std::vector<std::vector<int64_t>> shapes{{60},      {67},    {358},   {45},      {12, 10},
                                                 {7, 6, 5}, {30000}, {10007}, {160, 130}};
  for (int trial = 0; trial < count; ++trial) {
    Problem problem =
        packed(shapes[random() % shapes.size()], 1 + static_cast<int64_t>(random() % 4),
               Precision::f64, static_cast<Transform>(random() % 4));
    if (random() % 3 == 0) problem = as_in_place(problem);
    if (random() % 4 == 0) problem = as_columns(problem);
    expect_no_change_when_reversed(problem, random);
  }
}

using NegativeStrides = clients::DeviceTest;
using LongNegativeStrides = clients::DeviceTest;

TEST_F(NegativeStrides, ChangeNoResult) { check_random_problems(1, 4); }

TEST_F(NegativeStrides, ChangeNoResultOfTheGenericKernels) {
  const clients::ScopedVariable generic("STOCKADE_KERNELS", "generic");
  check_random_problems(2, 60);
}

TEST_F(LongNegativeStrides, ChangeNoResult) { check_random_problems(3, 100); }

}  // namespace
}  // namespace stockade::test
