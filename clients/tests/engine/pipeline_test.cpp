// The planner makes pipelines only of batches that outgrow the cache. These tests plan for a device
// with a tiny one, and so few multiprocessors that a ring is used several times over.
#include "kernels/pipeline.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <deque>
#include <map>
#include <random>

#include "clients/common/buffers.hpp"
#include "clients/tests/engine/problems.hpp"
#include "clients/tests/engine/run_tree.hpp"
#include "clients/tests/support/graph.hpp"
#include "clients/tests/support/random_problems.hpp"
#include "plan/planner.hpp"
#include "plan/tile/search.hpp"

namespace stockade::test {
namespace {

using clients::c2c, clients::c2c_inverse, clients::c2r, clients::r2c;
using clients::f16, clients::f32, clients::f64, clients::in_place, clients::out_of_place;

bool is_pipeline(const Node& tree) {
  const auto* kernel = std::get_if<Kernel>(&tree.value);
  return kernel != nullptr && kernel->passes[0].pipeline() != nullptr;
}

std::vector<Node> pipelines(const Problem& problem, const DeviceLimits& limits) {
  std::vector<Node> trees = candidate_trees(problem, limits);
  std::erase_if(trees, std::not_fn(is_pipeline));
  return trees;
}

DeviceLimits tiny_device(const Problem& problem) {
  DeviceLimits limits = platform::query_limits();
  limits.shared_bytes_per_block = 32 << 10;
  limits.cache_bytes = 2 * data_bytes(problem) - 1;
  limits.multiprocessors = limits.blocks_per_multiprocessor = 1;
  return limits;
}

template <int Portions, int... Tiles>
void expect_sound_tickets(int chunks, int lag) {
  constexpr std::array tiles{Tiles...};
  constexpr int last = tiles.size() - 1;
  const int64_t ring = ceil_div(int64_t{last} * lag, Portions) + 1;
  const int64_t tickets = (ceil_div(Tiles, Portions) + ...) * (chunks * Portions + last * lag);
  std::map<std::pair<int, int>, int> started;  // tiles, for each pass and chunk
  for (int ticket = 0; ticket < tickets; ++ticket) {
    const auto [pass, chunk, tile] = kernels::job_of<Portions, Tiles...>(ticket, lag);
    if (chunk < 0 || chunk >= chunks) continue;
    EXPECT_EQ(tile, (started[{pass, chunk}]++));
    const auto awaited =
        pass > 0 ? std::pair(pass - 1, chunk) : std::pair(last, chunk - static_cast<int>(ring));
    EXPECT_TRUE(awaited.second < 0 || started[awaited] == tiles.at(awaited.first)) << ticket;
  }
  EXPECT_EQ(std::ssize(started), chunks * std::ssize(tiles));
  for (const auto& [job, count] : started) EXPECT_EQ(count, tiles.at(job.first));
}

TEST(Tickets, NameEveryTileOnceAndWaitOnlyForLowerOnes) {
  for (int chunks = 2; chunks < 12; ++chunks) {
    for (int lag = 1; lag <= chunks; ++lag) {
      expect_sound_tickets<1, 1, 1>(chunks, lag);
      expect_sound_tickets<1, 5, 3>(chunks, lag);
      expect_sound_tickets<1, 2, 7, 4>(chunks, lag);
      expect_sound_tickets<3, 12, 6>(chunks, 2 + lag);
      expect_sound_tickets<4, 9, 2>(chunks, 3 + lag);
    }
  }
}

// A shorter ring would make a block wait for a higher ticket.
TEST(Rings, HoldEveryChunkBetweenTheFirstPassAndTheLast) {
  const DeviceLimits limits = named_limits("h100").value();
  int rings = 0;
  for (const int64_t length : {20011, 60000, 131071, 1 << 20}) {
    for (const int64_t batch : {8, 30, 200, 5000}) {
      const Problem problem = packed({length}, batch, Precision::f32, Transform::real_inverse);
      for (const Node& tree : pipelines(problem, limits)) {
        const std::vector<Pass>& passes = std::get<Kernel>(tree.value).passes;
        for (const Design& design : find_designs(passes, limits, 100)) {
          const int64_t apart = ceil_div((std::ssize(passes) - 1) * design.lag, design.portions);
          EXPECT_GE(design.lag, design.portions);
          EXPECT_GE(design.ring, std::min(batch, apart + 1));
          ++rings;
        }
      }
    }
  }
  EXPECT_GT(rings, 100);
}

class Pipelines : public clients::DeviceTest {
  clients::ScopedVariable checked_{"STOCKADE_HOST_CHECK", "1"};
};

struct Case {
  std::string name;
  clients::Problem problem;
  Role between;
  bool twins = false;
};

std::vector<Case> cases() {
  using enum Role;
  const clients::Layout planar{.offsets = {2, 7}, .planar = true};
  const clients::Layout odd_distance{.distance = 1 + 40 * 24};
  return {
      {"Row", {{1200}, 11}, output},
      {"RowInPlace", {{1200}, 11, c2c_inverse, f64, in_place}, temporary},
      {"CosinePlane", {.lengths = {40, 36}, .batch = 11, .r2r = stockade_axis_dct3}, output},
      {"SineRow",
       {.lengths = {2400}, .batch = 11, .placement = in_place, .r2r = stockade_axis_dst2},
       temporary},
      {"RealRow", {{1215}, 11, c2r}, temporary},
      {"Convolution", {{643}, 23}, temporary},
      {"PlanarHalfPlane", {{24, 20}, 11, c2c, f16, out_of_place, planar, planar}, output},
      {"PlanesAnOddDistanceApart", {{40, 24}, 11, r2c, f32, out_of_place, odd_distance}, output},
      {"RealPlaneInverse", {{146, 12}, 11, c2r}, temporary},
      {"Twins", {{40, 26}, 11, r2c, f32, in_place}, temporary, true},
      {"TwinsInverse", {{36, 26}, 11, c2r, f64}, output, true},
      {"RealVolumeInPlace", {{12, 10, 9}, 11, c2r, f64, in_place}, input}};
}

class PipelinesOf : public Pipelines, public testing::WithParamInterface<Case> {};

TEST_P(PipelinesOf, AreRight) {
  const auto& [name, problem, between, twins] = GetParam();
  DeviceLimits limits = tiny_device(engine_problem(problem));
  std::vector<Node> trees = pipelines(engine_problem(problem), limits);
  std::erase_if(trees, [&](const Node& tree) {
    return (outline(tree).find("twins") != std::string::npos) != GetParam().twins;
  });
  const Node& tree = trees.at(0);
  const auto& kernel = std::get<Kernel>(tree.value);
  EXPECT_EQ(kernel.passes[0].pipeline()->between, between);
  EXPECT_EQ(kernel.design.ring < kernel.passes[0].chunks().length, between == Role::temporary);
  EXPECT_TRUE(runs_correctly(problem, std::make_shared<EmittedTree>(tree, limits)));

  limits.threads_per_launch = int64_t{5} * kernel.design.threads;
  EXPECT_TRUE(runs_correctly(problem, std::make_shared<EmittedTree>(tree, limits)));
}

// Only chunks of many more tiles would get portions from the planner.
TEST_F(Pipelines, TakeTheirChunksInPortions) {
  const clients::Problem problem{{2430}, 11, c2r};
  const DeviceLimits limits = tiny_device(engine_problem(problem));
  Node tree = pipelines(engine_problem(problem), limits).at(0);
  Design& design = std::get<Kernel>(tree.value).design;
  ASSERT_LT(design.ring, 11);
  design.portions = 3;
  design.lag = 4;
  design.ring = 3;
  EXPECT_TRUE(runs_correctly(problem, std::make_shared<EmittedTree>(tree, limits)));
}

// Their accesses stream, and those for a pair of reals are joined.
TEST_F(Pipelines, CallInlinedCallbacksAtBothEnds) {
  const std::string source = R"(
__device__ float twice(float* buffer, size_t index, void*, void*) { return 2 * buffer[index]; }
__device__ void halve(float2* buffer, size_t index, float2 value, void*, void*) {
  buffer[index] = make_float2(value.x / 2, value.y / 2);
})";
  const clients::Problem problem{{40, 26}, 11, r2c};
  Problem called = engine_problem(problem);
  for (Storage* side : {&called.input, &called.output}) side->callback = side->inlined = true;
  const DeviceLimits limits = tiny_device(called);
  const std::vector<Node> trees = pipelines(called, limits);
  ASSERT_FALSE(trees.empty());
  const InlinedCallbacks callbacks{{"twice", source, true}, {"halve", source, true}};
  for (const Node& tree : trees)
    EXPECT_TRUE(
        runs_correctly(problem, BoundTree(std::make_shared<EmittedTree>(tree, limits, callbacks))));
}

INSTANTIATE_TEST_SUITE_P(, PipelinesOf, testing::ValuesIn(cases()),
                         [](const auto& test) { return test.param.name; });

class LongPipelines : public Pipelines, public testing::WithParamInterface<int> {};

TEST_P(LongPipelines, PickedAtRandomAreRight) {
  clients::RandomProblems problems(GetParam());
  std::mt19937_64 random(GetParam());
  for (int count = 0; count < 8;) {
    const clients::Problem problem = problems.next(200000);
    const DeviceLimits limits = tiny_device(engine_problem(problem));
    std::vector<Node> trees = pipelines(engine_problem(problem), limits);
    if (trees.empty()) continue;
    Node& tree = trees[random() % trees.size()];
    auto& kernel = std::get<Kernel>(tree.value);
    const std::vector<Design> designs = find_designs(kernel.passes, limits, 100);
    kernel.design = designs[random() % designs.size()];
    EXPECT_TRUE(runs_correctly(problem, std::make_shared<EmittedTree>(tree, limits)));
    ++count;
  }
}

INSTANTIATE_TEST_SUITE_P(, LongPipelines, testing::Range(0, 16));

// One execution of a program, with buffers and a stream of its own, captured in a graph.
class Replay {
 public:
  Replay(const clients::Problem& problem, const BoundTree& program)
      : buffers_(problem), work_(work_bytes(program.tree())), graph_(stream_.get(), [&] {
          Execution execution = execution_of(problem, buffers_.pointers());
          execution.work = work_.span();
          execution.stream = stream_.get();
          program.run(execution);
        }) {
    fill(view(input_side(problem), buffers_.pointers().input), signal_for(input_side(problem)));
    clients::synchronize();  // the graph's stream does not wait for the null stream
  }

  void start() const { graph_.start(); }
  [[nodiscard]] const clients::DeviceMemory& output() const { return buffers_.memory().back(); }

 private:
  clients::Buffers buffers_;
  clients::DeviceMemory work_;
  PrivateStream stream_;
  clients::Graph graph_;
};

// With the shortest lag and ring, nearly every block waits, while the others' blocks want its
// place.
void expect_same_bits_in_a_crowd(const clients::Problem& problem, const DeviceLimits& limits) {
  Node tree = pipelines(engine_problem(problem), limits).at(0);
  auto& kernel = std::get<Kernel>(tree.value);
  const BoundTree relaxed(std::make_shared<EmittedTree>(tree, limits));
  const Replay alone(problem, relaxed);
  alone.start();
  const auto expected = alone.output().download<uint32_t>();

  kernel.design.lag = kernel.design.portions;
  if (kernel.passes[0].pipeline()->between == Role::temporary)
    kernel.design.ring = static_cast<int>(kernel.passes.size());
  const BoundTree hurried(std::make_shared<EmittedTree>(tree, limits));
  std::deque<Replay> crowd;
  for (const BoundTree* program : {&hurried, &relaxed, &hurried})
    crowd.emplace_back(problem, *program);
  for (int round = 0; round < 4; ++round) {
    for (const Replay& replay : crowd) replay.output().fill(std::byte{0xff});
    for (const Replay& replay : crowd) replay.start();
    for (const Replay& replay : crowd) {
      ASSERT_TRUE(replay.output().download<uint32_t>() == expected) << to_string(tree);
    }
  }
}

TEST_F(Pipelines, ReplayFromGraphs) {
  const clients::Problem problem{{1215}, 11, c2r};
  expect_same_bits_in_a_crowd(problem, tiny_device(engine_problem(problem)));
}

TEST_F(Pipelines, GiveTheSameBitsWhenTheyShareAGpu) {
  if (platform::architecture(0) == "checked") GTEST_SKIP() << "no GPU";
  DeviceLimits limits = platform::query_limits();
  limits.cache_bytes = 48 << 20;
  for (const clients::Problem& problem : std::vector<clients::Problem>{
           {{100000}, 100}, {{250, 270}, 300, c2r}, {{20011}, 300, c2c, f64}}) {
    expect_same_bits_in_a_crowd(problem, limits);
  }
}

}  // namespace
}  // namespace stockade::test
