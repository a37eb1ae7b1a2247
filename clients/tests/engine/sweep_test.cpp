// Plans many problems under each device's limits, and checks the trees without running them.
#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <random>
#include <set>
#include <tuple>

#include "clients/tests/engine/problems.hpp"
#include "common/overloaded.hpp"
#include "plan/contest.hpp"
#include "plan/emit/emit.hpp"
#include "plan/factors.hpp"
#include "plan/planner.hpp"
#include "plan/tile/built_in.hpp"
#include "plan/tile/search.hpp"

namespace stockade::test {
namespace {

constexpr int64_t longest_swept = 100000;

// The size of the transform that a tree's passes make up.
int64_t points_of(const Node& node) {
  const auto of_kernel = [](const Kernel& kernel) {
    for (const Operation& operation : kernel.passes[0].load.operations) {
      if (const auto* chirp = std::get_if<Chirp>(&operation)) return chirp->scope.length;
    }
    int64_t points = 1;
    for (const Pass& pass : kernel.passes) points *= volume(pass.axes);
    return points;
  };
  const auto of_sequence = [](const Sequence& sequence) {
    if (sequence.algorithm.starts_with("bluestein")) return points_of(sequence.children[0].node);
    // Columns that wait in work memory take the same transform as those in the output.
    const bool twice = sequence.algorithm == "through the output" && sequence.temporary_bytes > 0;
    int64_t points = 1;
    for (size_t i = twice ? 1 : 0; i < sequence.children.size(); ++i) {
      points *= points_of(sequence.children[i].node);
    }
    return points;
  };
  const auto of_chunks = [](const Chunks& chunks) { return points_of(chunks.bodies[0]); };
  return std::visit(Overloaded{of_kernel, of_sequence, of_chunks}, node.value);
}

void expect_fit(const Design& design, const EmittedKernel& emitted, const DeviceLimits& limits) {
  EXPECT_GT(design.threads, 0);
  EXPECT_LE(design.threads, limits.threads_per_block);
  EXPECT_EQ(design.threads % limits.warp_size, 0);
  EXPECT_LE(design.blocks, limits.blocks_per_cluster);
  EXPECT_LE(emitted.shared_bytes, limits.shared_bytes_per_block);
  if (design.resident_blocks == 1) return;
  const int64_t fitting = design.shared_partition / limits.shared_footprint(emitted.shared_bytes);
  EXPECT_GE(3 * fitting, 2 * design.resident_blocks);
}

// `one_buffer`: whether the node's input and output may share memory.
bool overlaps_in_place(const Node& node, bool one_buffer) {
  const auto of_kernel = [&](const Kernel& kernel) {
    return one_buffer && kernel.design.tiles[0].overlap > 0;
  };
  const auto of_sequence = [&](const Sequence& sequence) {
    return std::ranges::any_of(sequence.children, [&](const Child& child) {
      const bool ours = child.from == Role::temporary || child.to == Role::temporary;
      return overlaps_in_place(child.node, child.from == child.to || (one_buffer && !ours));
    });
  };
  const auto of_chunks = [&](const Chunks& chunks) {
    return std::ranges::any_of(
        chunks.bodies, [&](const Node& body) { return overlaps_in_place(body, one_buffer); });
  };
  return std::visit(Overloaded{of_kernel, of_sequence, of_chunks}, node.value);
}

bool fits_block(int64_t length, const Problem& problem, const DeviceLimits& limits) {
  const auto capacity = static_cast<uint64_t>(block_capacity(arithmetic(problem), limits));
  return largest_prime_factor(length) <= 13 &&
         std::cmp_less_equal(length, std::bit_floor(capacity));
}

// `padded` is the length of the longest convolution.
int64_t most_work_bytes(const Problem& problem, const DeviceLimits& limits, int64_t padded,
                        bool pipelined) {
  constexpr int64_t allowance = 16 << 20;
  const bool detour = normalized(problem).placement == Placement::overlapping;
  const bool axes_fit = std::ranges::all_of(
      problem.axes, [&](const Axis& axis) { return fits_block(axis.length, problem, limits); });
  if (axes_fit && !detour && !problem.is_real()) return pipelined ? allowance : 0;
  return allowance + std::max(data_bytes(problem), 2 * padded * complex_bytes(arithmetic(problem)));
}

void expect_valid_tree(const Problem& problem, const DeviceLimits& limits) {
  Node tree = plan_tree(problem, limits);
  SCOPED_TRACE(to_string(tree));
  EXPECT_EQ(points_of(tree), volume(problem.axes));
  EXPECT_FALSE(overlaps_in_place(tree, problem.placement != Placement::separate));
  int64_t padded = 0;
  bool pipelined = false;
  for (const Kernel* kernel : kernels_of(tree)) {
    pipelined = pipelined || kernel->passes[0].pipeline() != nullptr;
    const EmittedKernel emitted = emit(*kernel, limits, Alignment::complex);
    expect_fit(kernel->design, emitted, limits);
    for (size_t i = 0; i < kernel->passes.size(); ++i) {
      EXPECT_TRUE(can_run(kernel->passes[i], kernel->design.tiles.at(i), limits));
    }
    for (const Tables& tables : emitted.tables) padded = std::max(padded, tables.spectrum.padded);
  }
  Node built_in = built_in_tree(tree, limits);
  EXPECT_LE(work_bytes(built_in), work_bytes(tree));
  EXPECT_LE(spare_bytes(built_in), spare_allowance + (4 << 20));
  for (const Kernel* kernel : kernels_of(built_in)) {
    expect_fit(kernel->design, emit(*kernel, limits, Alignment::complex), limits);
  }
  EXPECT_EQ(work_bytes(tree) % 16, 0);
  EXPECT_LE(work_bytes(tree), most_work_bytes(problem, limits, padded, pipelined));
}

class RandomShapes {
 public:
  explicit RandomShapes(uint64_t seed = 1) : random_(seed) {}

  // From 1 to `most`, with small numbers as likely as large ones.
  int64_t up_to(int64_t most) {
    return std::llround(std::pow(most, std::uniform_real_distribution()(random_)));
  }

  // Of any type, precision and batch.
  Problem of_lengths(const std::vector<int64_t>& lengths, int64_t most_batch = 20000) {
    const auto precision = static_cast<Precision>(random_() % 3);
    const auto transform = static_cast<Transform>(random_() % 4);
    return packed(lengths, up_to(most_batch), precision, transform);
  }

  Problem of_any_shape() {
    std::vector<int64_t> lengths(1 + random_() % 3);
    for (int64_t& length : lengths) length = up_to(lengths.size() == 3 ? 600 : 20000);
    return in_any_layout(of_lengths(lengths));
  }

  // With one axis whose line alone is about as large as the allowance, or far larger.
  Problem with_long_axis() {
    std::vector<int64_t> lengths(1 + random_() % 3);
    for (int64_t& length : lengths) length = up_to(one_in(8) ? 200 : 9);
    lengths[random_() % lengths.size()] = long_length((1 << 20) * up_to(64));
    return in_any_layout(of_lengths(lengths, one_in(2) ? 1 : 12));
  }

  // Smooth, odd and smooth, or prime, and at least `least`.
  int64_t long_length(int64_t least) {
    if (one_in(3)) {
      while (largest_prime_factor(least) < least) ++least;
      return least;
    }
    int64_t length = 1;
    const bool odd = one_in(2);
    while (length < least) length *= !odd && !one_in(3) ? 2 : 3 + 2 * (random_() % 3);
    return length;
  }

 private:
  bool one_in(int count) { return random_() % count == 0; }

  Problem in_any_layout(Problem problem) {
    if (one_in(3)) problem = as_in_place(problem);
    if (one_in(4)) problem = as_columns(problem);
    if (one_in(4)) problem = as_planar(problem);
    if (one_in(4)) problem.placement = one_in(2) ? Placement::in_place : Placement::overlapping;
    for (const auto side : {&Axis::in_stride, &Axis::out_stride}) {
      if (!one_in(5)) continue;
      for (Axis& axis : problem.axes) axis.*side *= 3;
      problem.batch[0].*side *= 3;
    }
    return problem;
  }

  std::mt19937_64 random_;
};

class PlannerSweep : public testing::TestWithParam<std::string> {
 protected:
  void check(int count, Problem (RandomShapes::*draw)()) {
    for (int trial = 0; trial < count && !HasFailure(); ++trial) {
      expect_valid_tree((shapes.*draw)(), limits);
    }
  }

  const DeviceLimits limits = named_limits(GetParam()).value();
  RandomShapes shapes;
};

TEST_P(PlannerSweep, SomeLengths) {
  for (int64_t length = 1; length <= longest_swept && !HasFailure(); length += shapes.up_to(4000)) {
    expect_valid_tree(shapes.of_lengths({length}), limits);
  }
}

TEST_P(PlannerSweep, ShapesAndLayouts) { check(300, &RandomShapes::of_any_shape); }

TEST_P(PlannerSweep, LongAxes) { check(60, &RandomShapes::with_long_axis); }

// Only a length with larger factors than usual keeps these convolutions within their work memory.
TEST_P(PlannerSweep, PrimesWithLittleRoomForPadding) {
  for (int64_t length = 1040000; length < 1049000 && !HasFailure(); ++length) {
    if (length % 40 != 19 || largest_prime_factor(length) != length) continue;
    expect_valid_tree(packed({length}, 1, Precision::f64), limits);
  }
}

TEST_P(PlannerSweep, RealRowsOfManyGibibytes) {
  for (const int64_t length : {int64_t{2257920000}, int64_t{3486784401}, int64_t{1} << 32}) {
    for (const Transform transform : {Transform::real_forward, Transform::real_inverse}) {
      expect_valid_tree(packed({length}, 1, Precision::f64, transform), limits);
    }
  }
}

// Three of the five columns wait in work memory, which leaves a convolution almost no slack.
TEST_P(PlannerSweep, FiveLongColumnsOfOneReal) {
  for (const int64_t prime : {24000077, 100000007, 700000001}) {
    for (const Precision precision : {Precision::f32, Precision::f64}) {
      expect_valid_tree(packed({1, 5, prime}, 1, precision, Transform::real_inverse), limits);
    }
  }
}

TEST(Planner, GivesSmoothRowsThatFitABlockOneKernel) {
  const DeviceLimits limits = named_limits("h100").value();
  for (const Precision precision : {Precision::f32, Precision::f64}) {
    for (int64_t length = 1; length <= 16384; ++length) {
      const Problem problem = packed({length}, (1 << 25) / length, precision);
      if (!fits_block(length, problem, limits)) continue;
      const Node tree = plan_tree(problem, limits);
      EXPECT_TRUE(std::holds_alternative<Kernel>(tree.value)) << to_string(tree);
    }
  }
}

// The strides stay those of the largest count.
void expect_counts_share_their_arithmetic(Problem problem, bool rows, const DeviceLimits& limits) {
  std::set<std::string> arithmetics;
  std::set<std::string> names;
  size_t kernels = 0;
  for (const int64_t count : {1, 2, 3, 17, 300, 301, 302, 309, 5000, 100000, 1 << 20}) {
    problem.batch[0].length = count;
    Node tree = built_in_tree(plan_tree(problem, limits), limits);
    std::set<std::string> tiles;
    for (Kernel* kernel : kernels_of(tree)) {
      const Tile& tile = kernel->design.tiles[0];
      const Tile arithmetic{tile.method, tile.radices, 1, 0, tile.paired, tile.pruned_digit};
      if (line_points(tile) > 1) tiles.insert(to_string(Design{{arithmetic}}));
    }
    arithmetics.insert(std::accumulate(tiles.begin(), tiles.end(), std::string()));
    tree = plan_tree(problem, limits);
    if (count == 1) kernels = kernels_of(tree).size();
    for (const Kernel* kernel : kernels_of(tree))
      names.insert(emit(*kernel, limits, Alignment::complex).name);
  }
  SCOPED_TRACE(to_string(plan_tree(problem, limits)));
  EXPECT_EQ(arithmetics.size(), 1U);
  if (kernels == 1 && rows &&
      arithmetics.begin()->find("lines") == arithmetics.begin()->rfind("lines")) {
    EXPECT_LE(names.size(), 3U);
  }
}

TEST_P(PlannerSweep, ShortTransformsAtAnyCount) {
  for (int trial = 0; trial < 60 && !HasFailure(); ++trial) {
    std::vector<int64_t> lengths{shapes.up_to(trial % 2 == 0 ? 4096 : 100)};
    if (trial % 4 == 1) lengths.push_back(shapes.up_to(4096 / lengths[0]));
    if (trial % 10 == 0) lengths = {4097 - shapes.up_to(2000)};
    Problem problem = shapes.of_lengths(lengths);
    problem.batch[0].length = 1 << 20;
    if (trial % 3 == 0) problem = as_in_place(problem);
    const bool rows = trial % 5 != 0 || problem.placement == Placement::in_place;
    expect_counts_share_their_arithmetic(rows ? problem : as_columns(problem), rows, limits);
  }
}

class LongPlannerSweep : public PlannerSweep {};

TEST_P(LongPlannerSweep, ShapesAndLayouts) { check(20000, &RandomShapes::of_any_shape); }

TEST_P(LongPlannerSweep, LongAxes) { check(2000, &RandomShapes::with_long_axis); }

constexpr int64_t lengths_in_range = 2500;
static_assert(longest_swept % lengths_in_range == 0);

// The name of the limits, and the first length.
using LongLengthSweep = testing::TestWithParam<std::tuple<std::string, int64_t>>;

TEST_P(LongLengthSweep, EveryLength) {
  const auto& [device, first] = GetParam();
  const DeviceLimits limits = named_limits(device).value();
  RandomShapes shapes(first);
  for (int64_t length = first; length < first + lengths_in_range && !HasFailure(); ++length) {
    expect_valid_tree(shapes.of_lengths({length}), limits);
  }
}

std::string identifier(std::string device) {
  std::ranges::replace(device, '-', '_');
  return device;
}

std::string name_of(const testing::TestParamInfo<std::string>& test) {
  return identifier(test.param);
}

std::string name_of_range(const testing::TestParamInfo<LongLengthSweep::ParamType>& test) {
  return identifier(std::get<0>(test.param)) + "_from_" + std::to_string(std::get<1>(test.param));
}

const auto devices = testing::Values("h100", "amd-wave64", "amd-wave32", "host");
const auto first_lengths = testing::Range<int64_t, int64_t>(1, longest_swept, lengths_in_range);
INSTANTIATE_TEST_SUITE_P(, PlannerSweep, testing::Values("h100", "amd-wave64"), name_of);
INSTANTIATE_TEST_SUITE_P(LongOthers, PlannerSweep, testing::Values("amd-wave32", "host"), name_of);
INSTANTIATE_TEST_SUITE_P(, LongPlannerSweep, devices, name_of);
INSTANTIATE_TEST_SUITE_P(, LongLengthSweep, testing::Combine(devices, first_lengths),
                         name_of_range);

}  // namespace
}  // namespace stockade::test
