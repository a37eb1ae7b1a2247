#include "clients/tests/distribute/cases.hpp"

#include <algorithm>
#include <numeric>

#include "clients/common/token.hpp"

namespace stockade::clients {
namespace {

class Dice {
 public:
  explicit Dice(uint64_t seed) : random_(seed) {}

  size_t below(size_t count) { return random_() % count; }
  bool one_in(size_t count) { return below(count) == 0; }

  template <class Value>
  Value among(const std::vector<Value>& values) {
    return values[below(values.size())];
  }

 private:
  std::mt19937_64 random_;
};

std::vector<int> first_numbers(size_t count) {
  std::vector<int> numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

size_t any_axis(const Problem& problem, Dice& dice) {
  const size_t rank = problem.lengths.size();
  const size_t axis = dice.below(problem.batch > 1 ? rank + 1 : rank);
  return axis < rank ? axis : 3;
}

// Cuts a random brick in two, again and again.
Field random_tree(const Problem& problem, const Side& side, size_t bricks, Dice& dice) {
  Field field{whole_brick(side)};
  while (field.size() < bricks) {
    Brick& brick = field[dice.below(field.size())];
    const size_t axis = any_axis(problem, dice);
    Brick rest = brick;
    brick.extents[axis] = dice.below(brick.extents[axis] + 1);
    rest.lower[axis] += brick.extents[axis];
    rest.extents[axis] -= brick.extents[axis];
    field.push_back(rest);
  }
  return field;
}

Field random_grid(const Problem& problem, const Side& side, size_t bricks, Dice& dice) {
  Quad splits{1, 1, 1, 1};
  for (size_t factor = 2; bricks > 1; ++factor) {
    for (; bricks % factor == 0; bricks /= factor) splits[any_axis(problem, dice)] *= factor;
  }
  return grid_field(side, splits, {0});
}

void choose_strides(Brick& brick, Dice& dice) {
  Quad order{0, 1, 2, 3};
  if (dice.one_in(4)) std::swap(order[dice.below(4)], order[0]);
  size_t stride = dice.one_in(8) ? 3 : 1;
  const size_t padding = dice.one_in(3) ? 1 : 0;
  for (const size_t axis : order) {
    brick.strides[axis] = stride;
    stride *= brick.extents[axis] + padding;
  }
}

Field random_field(const Problem& problem, const Side& side, const std::vector<int>& sites,
                   Dice& dice) {
  Field field = dice.one_in(2) ? random_grid(problem, side, sites.size(), dice)
                               : random_tree(problem, side, sites.size(), dice);
  for (size_t i = 0; i < field.size(); ++i) {
    choose_strides(field[i], dice);
    field[i].device = sites[i];
  }
  return field;
}

// Every site once, in some order, and now and then one or two of them again.
std::vector<int> random_sites(int sites, Dice& dice) {
  std::vector<int> chosen = first_numbers(sites);
  std::swap(chosen[0], chosen[dice.below(sites)]);
  for (size_t extra = sites == 1 || dice.one_in(4) ? 1 + dice.below(2) : 0; extra > 0; --extra) {
    chosen.push_back(static_cast<int>(dice.below(sites)));
  }
  return chosen;
}

Problem random_problem(const Menu& menu, Dice& dice) {
  Problem problem;
  problem.lengths.resize(dice.among<size_t>({1, 2, 2, 3, 3, 3}));
  for (size_t& length : problem.lengths) {
    length = dice.among(problem.lengths.size() == 1 ? menu.line_lengths : menu.lengths);
  }
  problem.batch = dice.among<size_t>({1, 1, 3});
  problem.type = dice.among<rocfft_transform_type>({c2c, c2c_inverse, r2c, c2r});
  problem.precision = dice.among(menu.precisions);
  problem.placement = dice.one_in(2) ? in_place : out_of_place;
  problem.scale = dice.one_in(3) ? 0.25 : 1;
  return problem;
}

}  // namespace

std::ostream& operator<<(std::ostream& out, const Case& test) {
  out << test.problem << ", chunks of " << test.chunk_bytes << " bytes\n";
  for (const Field* field : {&test.fields.input, &test.fields.output}) {
    for (const Brick& brick : *field) {
      out << (field == &test.fields.input ? "input" : "output") << " on " << brick.device
          << ": from " << testing::PrintToString(brick.lower) << ", extents "
          << testing::PrintToString(brick.extents) << ", strides "
          << testing::PrintToString(brick.strides) << '\n';
    }
  }
  return out;
}

Case random_case(uint64_t seed, int sites, const Menu& menu) {
  Dice dice(seed);
  Case test{random_problem(menu, dice), {}, dice.among(menu.chunk_bytes)};
  const Problem& problem = test.problem;
  std::vector<int> holders = random_sites(sites, dice);
  test.fields.input = random_field(problem, input_side(problem), holders, dice);
  if (problem.placement == out_of_place) holders = random_sites(sites, dice);
  test.fields.output = random_field(problem, output_side(problem), holders, dice);
  return test;
}

Case grid_case(const Problem& problem, const Quad& input_splits, const Quad& output_splits) {
  const auto field = [](const Side& side, const Quad& splits) {
    return grid_field(side, splits, first_numbers(splits[0] * splits[1] * splits[2] * splits[3]));
  };
  return {problem,
          {field(input_side(problem), input_splits), field(output_side(problem), output_splits)}};
}

Case place(Case test, int rank, int ranks) {
  int devices = 0;
  check(hipGetDeviceCount(&devices), "hipGetDeviceCount");
  for (Field* field : {&test.fields.input, &test.fields.output}) {
    std::erase_if(*field, [&](const Brick& brick) { return brick.device % ranks != rank; });
    for (Brick& brick : *field) brick.device = brick.device / ranks % devices;
  }
  return test;
}

}  // namespace stockade::clients
