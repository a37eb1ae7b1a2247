// Seeded random problems over kinds, rank, batch axes, signed strides, formats and scaling.
#pragma once

#include <algorithm>
#include <numeric>
#include <random>

#include "clients/tests/support/convolution.hpp"

namespace stockade::clients {

// Uses no standard distribution, so that a seed means the same problem with every C++ library.
class RandomAxes {
 public:
  explicit RandomAxes(uint64_t seed) : random_(seed) {}

  AxesProblem next(size_t max_elements) {
    AxesProblem problem;
    const int family = pick({0, 0, 1, 2});  // real-to-real alone, with complex axes, or any
    size_t elements = 1;
    for (size_t count = pick({0, 1, 1, 2, 2, 3, 3, 4, 6, 9, 12}); count > 0; --count) {
      const size_t length = this->length(max_elements / elements, count);
      elements *= length;
      problem.axes.push_back({kind(family, length), length, 0, 0});
    }
    if (one_in(4) && !problem.axes.empty())
      problem.axes[below(problem.axes.size())].kind = stockade_axis_real;
    for (const size_t i : order(problem.axes.size(), true))
      std::swap(problem.axes[i], problem.axes[0]);
    problem.formats[0] = problem.formats[1] = format();
    if (one_in(5)) problem.formats[1] = format();
    problem.placement = pick({out_of_place, in_place});
    problem.direction = pick({stockade_forward, stockade_inverse});
    problem.scaling = pick({stockade_scaling_none, stockade_scaling_ortho});
    // Half precision cannot hold an unscaled result of many axes.
    if (problem.formats[1] == stockade_format_half) problem.scaling = stockade_scaling_ortho;
    if (one_in(4)) problem.scale = -0.375;
    lay_out(problem);
    return problem;
  }

  // With ranges, windows and results.
  AxesProblem next_fused(size_t max_elements) {
    AxesProblem problem = next(max_elements);
    if (!one_in(4)) {
      for (stockade_axis& axis : problem.axes) {
        if (axis.kind >= stockade_axis_dct1) axis.kind = stockade_axis_complex;
      }
    }
    for (size_t i = 0; i < problem.axes.size(); ++i) {
      if (problem.axes[i].kind == stockade_axis_batch || one_in(4)) continue;
      for (const int side : {0, 1}) {
        const size_t whole = problem.extent(side, i);
        const size_t first = one_in(2) ? 0 : below(whole);
        if (one_in(2)) problem.ends[i].ranges[side] = {first, 1 + below(whole - first)};
      }
      for (size_t count = one_in(3) ? problem.extent(0, i) : 0; count > 0; --count)
        problem.ends[i].window.push_back(static_cast<double>(32 + below(64)) / 64);
    }
    if (!problem.holds_reals(1) && one_in(3))
      problem.result = pick({stockade_result_magnitude, stockade_result_power});
    lay_out(problem);
    return problem;
  }

  ConvolutionProblem next_convolution(size_t max_elements) {
    ConvolutionProblem problem{
        .mode = pick({stockade_mode_circular, stockade_mode_circular, stockade_mode_full,
                      stockade_mode_same, stockade_mode_valid}),
        .conjugate = one_in(3),
        .form = pick({stockade_filter_signal, stockade_filter_spectrum})};
    const bool circular = problem.mode == stockade_mode_circular;
    const bool walls = circular && problem.form == stockade_filter_spectrum && one_in(3);
    const size_t rank = pick({1, 1, 1, 2, 2, 3});
    size_t elements = 1;
    for (size_t i = 0, count = rank + below(3); i < count; ++i) {
      size_t n = length(max_elements / elements, count - i);
      auto kind = i < rank ? stockade_axis_complex : stockade_axis_batch;
      if (i == 0 && one_in(2)) kind = stockade_axis_real;
      if (i < rank && walls && !one_in(3)) kind = stockade_axis_kind(stockade_axis_dct1 + below(8));
      if (kind == stockade_axis_dct1) n = std::max<size_t>(n, 2);
      const size_t longest = circular || problem.mode == stockade_mode_valid ? n : n + 3;
      const size_t k = i < rank ? 1 + below(std::min(longest, pick<size_t>({4, 70, longest})))
                                : pick<size_t>({1, n});
      problem.axes.push_back({kind, n, 0, 0, k});
      elements *= n;
    }
    if (one_in(2)) std::swap(problem.axes[0], problem.axes[below(problem.axes.size())]);
    AxesProblem arrays = problem.arrays();
    arrays.formats[0] = arrays.formats[1] = format();
    if (one_in(5)) arrays.formats[1] = format();
    arrays.placement = pick({out_of_place, in_place});
    if (one_in(4)) arrays.scale = -0.375;
    lay_out(arrays);
    problem.set_arrays(arrays);
    return problem;
  }

 private:
  size_t below(size_t end) { return random_() % end; }
  bool one_in(size_t chances) { return below(chances) == 0; }

  template <class T>
  T pick(std::initializer_list<T> choices) {
    return choices.begin()[below(choices.size())];
  }

  stockade_format format() {
    return pick({stockade_format_single, stockade_format_single, stockade_format_double,
                 stockade_format_double, stockade_format_half, stockade_format_bfloat16});
  }

  stockade_axis_kind kind(int family, size_t length) {
    if (one_in(4)) return stockade_axis_batch;
    if (family == 1 || (family == 2 && one_in(2))) return stockade_axis_complex;
    const auto kind = static_cast<stockade_axis_kind>(stockade_axis_dct1 + below(11));
    return kind == stockade_axis_dct1 && length == 1 ? stockade_axis_dst1 : kind;
  }

  // It leaves room for the axes to come, and is as often smooth as not.
  size_t length(size_t most, size_t axes_left) {
    most = std::max<size_t>(1, most >> (axes_left - 1));
    const size_t limit = std::min(most, axes_left > 4 ? 4 : pick<size_t>({5, 40, 200, 2000, most}));
    if (one_in(2)) return 1 + below(limit);
    for (size_t product = 1;;) {
      const size_t factor = pick({2, 2, 2, 2, 3, 3, 5, 7});
      if (product * factor > limit) return product;
      product *= factor;
    }
  }

  std::vector<size_t> order(size_t count, bool shuffled) {
    std::vector<size_t> numbers(count);
    std::iota(numbers.begin(), numbers.end(), 0);
    for (; shuffled && count > 1; --count) std::swap(numbers[count - 1], numbers[below(count)]);
    return numbers;
  }

  // Nests the axes, sometimes in another order, with gaps and backwards.
  void nest(AxesProblem& problem, int side) {
    ptrdiff_t stride = pick({1, 1, 1, 2, 3});
    const bool backwards = one_in(2);
    for (const size_t i : order(problem.axes.size(), one_in(2))) {
      (side == 0 ? problem.axes[i].in_stride : problem.axes[i].out_stride) =
          backwards && one_in(2) ? -stride : stride;
      stride = stride * static_cast<ptrdiff_t>(problem.extent(side, i)) + pick({0, 0, 1, 2});
    }
  }

  void lay_out(AxesProblem& problem) {
    problem = packed(problem);
    const bool shared = problem.placement == in_place;
    const bool alike = problem.holds_reals(0) == problem.holds_reals(1);
    for (const int side : {0, 1}) {
      problem.planar[side] = !problem.holds_reals(side) && (alike || !shared) && one_in(5);
      if (one_in(2)) nest(problem, side);
    }
    if (shared) problem.planar[1] = problem.planar[0];
    if (!shared || !alike || one_in(4)) return;
    for (size_t i = 0; i < problem.axes.size(); ++i) {
      if (problem.extent(1, i) > problem.extent(0, i)) return;
    }
    for (stockade_axis& axis : problem.axes) axis.out_stride = axis.in_stride;
  }

  std::mt19937_64 random_;
};

}  // namespace stockade::clients
