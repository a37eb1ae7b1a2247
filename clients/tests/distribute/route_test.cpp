// The pure planner: how many redistributions it takes, and what each rank holds and sends.
#include <chrono>
#include <climits>
#include <iostream>
#include <map>
#include <set>

#include "clients/tests/distribute/planned.hpp"

namespace stockade::distribute {
namespace {

using clients::c2c;
using clients::c2r;
using clients::grid_case;
using clients::in_place;
using clients::out_of_place;
using clients::Quad;
using clients::r2c;

constexpr Quad whole{1, 1, 1, 1};
constexpr Quad x_slabs{8, 1, 1, 1};
constexpr Quad y_slabs{1, 8, 1, 1};
constexpr Quad z_slabs{1, 1, 8, 1};
constexpr Quad x_pencils{1, 2, 4, 1};
constexpr Quad z_pencils{2, 4, 1, 1};
constexpr Quad cubes{2, 2, 2, 1};
constexpr Quad batches{1, 1, 1, 8};

size_t redistributions(const clients::Problem& problem, const Quad& input, const Quad& output) {
  return find_route(field_problem(grid_case(problem, input, output), 1)).stages.size() - 1;
}

TEST(Route, TakesTheFewestRedistributions) {
  const clients::Problem cube{.lengths = {64, 64, 64}};
  EXPECT_EQ(redistributions({.lengths = {64, 64}, .batch = 9}, batches, batches), 0U);
  EXPECT_EQ(redistributions(cube, z_slabs, y_slabs), 1U);
  EXPECT_EQ(redistributions(cube, z_slabs, z_pencils), 1U);
  EXPECT_EQ(redistributions(cube, whole, cubes), 1U);
  EXPECT_EQ(redistributions(cube, cubes, whole), 1U);
  EXPECT_EQ(redistributions(cube, z_slabs, z_slabs), 2U);
  EXPECT_EQ(redistributions(cube, x_pencils, z_pencils), 2U);
  EXPECT_EQ(redistributions(cube, x_pencils, x_pencils), 2U);
  EXPECT_EQ(redistributions(cube, cubes, cubes), 3U);
  EXPECT_EQ(redistributions({.lengths = {64, 64, 64}, .batch = 8}, cubes, cubes), 2U);
}

TEST(Route, HalvesFirstAndRestoresLast) {
  EXPECT_EQ(redistributions({.lengths = {64, 64, 64}, .type = c2c}, x_slabs, z_slabs), 1U);
  EXPECT_EQ(redistributions({.lengths = {64, 64, 64}, .type = c2r}, x_slabs, z_slabs), 1U);
  EXPECT_EQ(redistributions({.lengths = {64, 64, 64}, .type = r2c}, z_slabs, x_slabs), 1U);
  EXPECT_EQ(redistributions({.lengths = {64, 64, 64}, .type = r2c}, x_slabs, z_slabs), 2U);
}

TEST(Route, PencilsTalkOnlyAlongTheirRowAndColumn) {
  const auto test = grid_case({.lengths = {64, 64, 64}}, {1, 4, 4, 1}, {4, 4, 1, 1});
  std::set<int> partners;
  for_each_message(
      make_schedule(find_route(field_problem(test, 16)), 5, Network::reads_devices),
      [&](const Step& /*step*/, const Message& message) { partners.insert(message.partner); });
  EXPECT_EQ(partners, (std::set{1, 4, 6, 7, 9, 13}));
}

TEST(Route, UsesPencilsWhereSlabsWouldLeaveRanksIdle) {
  EXPECT_EQ(redistributions({.lengths = {16, 16, 16}}, {4, 4, 4, 1}, {4, 4, 4, 1}), 4U);
}

double fullest_site(const Stage& stage) {
  std::map<Site, int64_t> held;
  int64_t total = 0;
  int64_t most = 0;
  for (const Part& part : stage.parts) {
    total += part.arriving.volume();
    most = std::max(most, held[part.site] += part.arriving.volume());
  }
  return static_cast<double>(most) / static_cast<double>(total);
}

TEST(Route, SharesOutASingleLine) {
  for (const size_t length : {1UL << 30, 1000000007UL, 2 * 1000003UL}) {
    for (const auto type : {c2c, r2c, c2r}) {
      const auto test = grid_case({.lengths = {length}, .type = type}, x_slabs, x_slabs);
      for (const Stage& stage : find_route(field_problem(test, 1)).stages) {
        EXPECT_LT(fullest_site(stage), 0.13) << test;
      }
    }
  }
}

TEST(Route, GathersOnlyIfALayoutDoes) {
  const clients::Menu menu{{4, 5, 8, 12, 17}, {16, 31, 60, 194, 257}, {clients::f32}};
  int spread_cases = 0;
  for (int seed = 0; seed < 2000; ++seed) {
    const clients::Case test = clients::random_case(seed, 2 + seed % 7, menu);
    const Route route = find_route(field_problem(test, 1));
    if (fullest_site(route.stages.front()) == 1 || fullest_site(route.stages.back()) == 1) continue;
    ++spread_cases;
    for (const Stage& stage : route.stages) ASSERT_LT(fullest_site(stage), 1) << test;
  }
  EXPECT_GT(spread_cases, 1000);
}

// The bytes that `process` has in a stage and another process has in the next.
int64_t bytes_to_hand_over(const Route& route, size_t stage, int process) {
  int64_t elements = 0;
  for (const Part& source : route.stages[stage].parts) {
    if (source.site.process != process) continue;
    for (const Part& target : route.stages[stage + 1].parts) {
      if (target.site.process == process) continue;
      elements += intersection(source.leaving, target.arriving).volume();
    }
  }
  return elements * route.stages[stage].output.bytes();
}

struct Layouts {
  Quad input;
  Quad output;
  size_t redistributions;
};

class LargeRoute : public testing::TestWithParam<Layouts> {};

TEST_P(LargeRoute, HoldsLittleAndSendsEachElementOnce) {
  constexpr int ranks = 512;
  constexpr int64_t share = int64_t{4096} * 4096 * 4096 * 8 / ranks;
  const DeviceLimits limits = *named_limits("h100");
  for (const auto placement : {in_place, out_of_place}) {
    const FieldProblem problem =
        field_problem(grid_case({.lengths = {4096, 4096, 4096}, .placement = placement},
                                GetParam().input, GetParam().output),
                      ranks);
    for (const int rank : {0, 300, 511}) {
      const auto start = std::chrono::steady_clock::now();
      const Route route = find_route(problem);
      const Schedule schedule = make_schedule(route, rank, Network::reads_devices);
      const int64_t work = work_bytes(schedule, 0, limits);
      const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
      std::cout << "rank " << rank << " planned in " << time.count() << " s, with work memory of "
                << static_cast<double>(work) / share << " shares\n";

      ASSERT_EQ(route.stages.size() - 1, GetParam().redistributions);
      EXPECT_LE(share + work, 3 * share);  // and, out of place, the output that the user adds
      std::vector<int64_t> sent(route.stages.size() - 1);
      for_each_message(schedule, [&](const Step& step, const Message& message) {
        if (message.way == Message::Way::send) sent.at(step.stage) += message.bytes;
      });
      for (size_t stage = 0; stage < sent.size(); ++stage) {
        EXPECT_EQ(sent[stage], bytes_to_hand_over(route, stage, rank));
        EXPECT_LE(sent[stage], share);
      }
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Ranks512, LargeRoute,
                         testing::Values(Layouts{{1, 1, 512, 1}, {1, 512, 1, 1}, 1},
                                         Layouts{{1, 1, 512, 1}, {1, 1, 512, 1}, 2},
                                         Layouts{{1, 16, 32, 1}, {16, 32, 1, 1}, 2},
                                         Layouts{{8, 8, 8, 1}, {8, 8, 8, 1}, 3}));

TEST(Route, CutsLongMessagesIntoPiecesThatMpiCanCount) {
  clients::Case test = grid_case({.lengths = {2048, 1024, 1024}}, {1, 1, 2, 1}, {1, 2, 1, 1});
  test.chunk_bytes = size_t{1} << 40;
  int64_t sent = 0;
  for_each_message(make_schedule(find_route(field_problem(test, 2)), 0, Network::needs_staging),
                   [&](const Step& /*step*/, const Message& message) {
                     EXPECT_LE(message.bytes, INT_MAX);
                     if (message.way == Message::Way::send) sent += message.bytes;
                   });
  EXPECT_EQ(sent, int64_t{4} << 30);
}

}  // namespace
}  // namespace stockade::distribute
