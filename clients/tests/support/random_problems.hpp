// Seeded random problems over type, rank, length, batch, layout, placement and precision.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <random>
#include <vector>

#include "clients/common/problem.hpp"
#include "clients/common/token.hpp"

namespace stockade::clients {

// Uses no standard distribution, so that a seed means the same problem with every C++ library.
class RandomProblems {
 public:
  explicit RandomProblems(uint64_t seed) : random_(seed) {}

  Problem next(size_t max_points) {
    Problem problem;
    problem.type = pick({c2c, c2c_inverse, r2c, c2r});
    problem.precision = pick({f32, f32, f64, f16});
    problem.placement = pick({out_of_place, in_place});
    for (size_t rank = pick({1, 1, 2, 3}); rank > 0; --rank) {
      problem.lengths.push_back(length(max_points / points(problem)));
    }
    shuffle(problem.lengths);
    problem.batch = up_to(std::min<size_t>(max_points / points(problem), pick({1, 5, 300})));
    if (one_in(4)) problem.scale = token_scale;
    lay_out(problem);
    return problem;
  }

 private:
  size_t up_to(size_t last) { return 1 + random_() % last; }
  bool one_in(size_t chances) { return up_to(chances) == 1; }

  template <class T>
  T pick(std::initializer_list<T> choices) {
    return choices.begin()[up_to(choices.size()) - 1];
  }

  void shuffle(std::vector<size_t>& values) {
    for (size_t count = values.size(); count > 1; --count) {
      std::swap(values[count - 1], values[up_to(count) - 1]);
    }
  }

  // As often smooth as not, and of any magnitude.
  size_t length(size_t longest) {
    const size_t limit = std::min(longest, pick<size_t>({4, 20, 150, 2000, 20000, longest}));
    if (one_in(2)) return up_to(limit);
    size_t product = 1;
    for (;;) {
      const size_t factor = pick({2, 2, 2, 2, 3, 3, 5, 7, 11, 13});
      if (product * factor > limit) return product;
      product *= factor;
    }
  }

  // Nests the axes and the batch, sometimes in another order and with gaps.
  Layout layout(const Side& side, size_t rank, bool planar) {
    Layout layout{.planar = planar};
    if (one_in(4)) layout.offsets = {up_to(9), planar ? up_to(9) : 0};
    if (one_in(3)) return layout;

    const auto [x, y, z, batch] = side.grid.extents;
    const std::array extents{x, y, z, batch};
    std::vector<size_t> order{0, 1, 2, 3};
    if (one_in(2)) shuffle(order);
    layout.strides.resize(4);
    size_t stride = pick({1, 1, 2, 3});
    for (const size_t axis : order) {
      layout.strides[axis] = stride;
      stride = stride * extents.at(axis) + pick({0, 0, 1, 2});
    }
    layout.distance = layout.strides[3];
    layout.strides.resize(rank);
    return layout;
  }

  void lay_out(Problem& problem) {
    const size_t rank = problem.lengths.size();
    const bool shared = problem.placement == in_place;
    const auto planar = [&](bool real) {
      return !real && !(shared && is_real(problem.type)) && one_in(5);
    };
    problem.input = layout(input_side(problem), rank, planar(problem.type == r2c));
    problem.output = layout(output_side(problem), rank,
                            shared ? problem.input.planar : planar(problem.type == c2r));
    if (shared && !is_real(problem.type) && !one_in(3)) problem.output = problem.input;
    if (one_in(8)) problem.input.distance = up_to(problem.lengths[0]);  // frames may overlap
  }

  std::mt19937_64 random_;
};

}  // namespace stockade::clients
