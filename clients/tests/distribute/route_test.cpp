// The pure planner: how many redistributions it takes, and what each rank holds and sends.
#include <chrono>
#include <climits>
#include <iostream>
#include <map>
#include <set>

#include "clients/tests/distribute/planned.hpp"
#include "distribute/plan/array.hpp"
#include "plan/profiles/profiles.hpp"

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
  return find_route(field_problem(grid_case(problem, input, output), 1)).phases.size() - 1;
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
  const auto partners = [](const Quad& input, const Quad& output) {
    const auto test = grid_case({.lengths = {64, 64, 64}}, input, output);
    std::set<int> ranks;
    for_each_message(
        make_schedule(find_route(field_problem(test, 16)), 5, Network::reads_devices),
        [&](const Task& /*task*/, const Message& message) { ranks.insert(message.partner); });
    return ranks;
  };
  EXPECT_EQ(partners({1, 4, 4, 1}, {4, 4, 1, 1}), (std::set{1, 4, 6, 7, 9, 13}));
  EXPECT_EQ(partners({4, 4, 1, 1}, {1, 4, 4, 1}), (std::set{1, 4, 6, 7, 9, 13}));
}

TEST(Route, UsesPencilsWhereSlabsWouldLeaveRanksIdle) {
  EXPECT_EQ(redistributions({.lengths = {16, 16, 16}}, {4, 4, 4, 1}, {4, 4, 4, 1}), 4U);
}

double fullest_site(const Phase& phase) {
  std::map<Site, int64_t> held;
  int64_t total = 0;
  int64_t most = 0;
  for (const Part& part : phase.parts) {
    total += part.arriving.volume();
    most = std::max(most, held[part.site] += part.arriving.volume());
  }
  return static_cast<double>(most) / static_cast<double>(total);
}

TEST(Route, SharesOutASingleLine) {
  for (const size_t length : {1UL << 30, 1000000007UL, 2 * 1000003UL}) {
    for (const auto type : {c2c, r2c, c2r}) {
      const auto test = grid_case({.lengths = {length}, .type = type}, x_slabs, x_slabs);
      for (const Phase& phase : find_route(field_problem(test, 1)).phases) {
        EXPECT_LT(fullest_site(phase), 0.13) << test;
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
    if (fullest_site(route.phases.front()) == 1 || fullest_site(route.phases.back()) == 1) continue;
    ++spread_cases;
    for (const Phase& phase : route.phases) ASSERT_LT(fullest_site(phase), 1) << test;
  }
  EXPECT_GT(spread_cases, 1000);
}

// The bytes that `process` has in a phase and another process has in the next.
int64_t bytes_to_hand_over(const Route& route, size_t phase, int process) {
  int64_t elements = 0;
  for (const Part& source : route.phases[phase].parts) {
    if (source.site.process != process) continue;
    for (const Part& target : route.phases[phase + 1].parts) {
      if (target.site.process == process) continue;
      elements += intersection(source.leaving, target.arriving).volume();
    }
  }
  return elements * route.phases[phase].output.bytes();
}

constexpr Quad x_pencils_of_512{1, 16, 32, 1};

struct Layouts {
  const char* name;
  Quad input;
  Quad output;
  size_t redistributions;
};

class LargeRoute : public testing::TestWithParam<std::tuple<Layouts, rocfft_transform_type>> {
 protected:
  static constexpr int ranks = 512;
  static constexpr int64_t length = 4096;

  // The user's buffers, with the padding of their rows.
  static int64_t users_bytes(const FieldProblem& problem, int rank) {
    const int64_t input =
        brick_array(problem.input_field[rank], Area::input, input_element(problem)).span();
    const int64_t output =
        brick_array(problem.output_field[rank], Area::output, output_element(problem)).span();
    return problem.placement == Placement::separate ? input + output : std::max(input, output);
  }

  static void expect_each_element_sent_once(const Route& route, const Schedule& schedule,
                                            int rank) {
    std::vector<int64_t> sent(route.phases.size() - 1);
    for_each_message(schedule, [&](const Task& task, const Message& message) {
      if (message.way == Message::Way::send) sent.at(task.phase) += message.bytes;
    });
    for (size_t phase = 0; phase < sent.size(); ++phase) {
      EXPECT_EQ(sent[phase], bytes_to_hand_over(route, phase, rank));
    }
  }

  // A rank holds the user's buffers, the schedule's regions, and the engine's work memory. It must
  // stay within the limit even if the host's staging counts.
  static void check(const std::vector<int>& some_ranks) {
    const auto& [layouts, type] = GetParam();
    const int64_t share = (type == c2c ? length : length / 2 + 1) * length * length * 8 / ranks;
    // The way back swaps the layouts.
    const Quad& input = type == c2r ? layouts.output : layouts.input;
    const Quad& output = type == c2r ? layouts.input : layouts.output;
    const auto shares = [&](int64_t bytes) { return static_cast<double>(bytes) / share; };
    const DeviceLimits limits = *named_limits("h100");
    for (const auto placement : {in_place, out_of_place}) {
      const FieldProblem problem = field_problem(
          grid_case({.lengths = {length, length, length}, .type = type, .placement = placement},
                    input, output),
          ranks);
      int64_t most_held = 0;
      int64_t most_staged = 0;
      std::chrono::duration<double> longest{};
      for (const int rank : some_ranks) {
        const auto start = std::chrono::steady_clock::now();
        const Route route = find_route(problem);
        const Schedule schedule = make_schedule(route, rank, Network::needs_staging);
        const int64_t held = users_bytes(problem, rank) + work_bytes(schedule, 0, limits);
        longest = std::max<decltype(longest)>(longest, std::chrono::steady_clock::now() - start);
        int64_t staged = 0;
        for (const auto& [region, bytes] : schedule.region_bytes) {
          if (region.area == Area::staging) staged += bytes;
        }
        most_held = std::max(most_held, held);
        most_staged = std::max(most_staged, staged);

        EXPECT_LE(held + staged, 3 * share) << "rank " << rank;
        ASSERT_EQ(route.phases.size() - 1, layouts.redistributions);
        expect_each_element_sent_once(route, schedule, rank);
      }
      std::cout << (placement == in_place ? "in place: " : "out of place: ") << shares(most_held)
                << " shares on the device and " << shares(most_staged)
                << " in the host's staging, planned in " << longest.count() << " s\n";
    }
  }
};

// Rank 0 has the largest parts.
TEST_P(LargeRoute, HoldsAtMostThreeSharesAndSendsEachElementOnce) { check({0, 300}); }

class ManyRanksOfLargeRoute : public LargeRoute {};

TEST_P(ManyRanksOfLargeRoute, HoldAtMostThreeSharesAndSendEachElementOnce) {
  std::vector<int> some_ranks;
  for (int rank = 0; rank < ranks; rank += 7) some_ranks.push_back(rank);
  check(some_ranks);
}

const auto large_routes =
    testing::Combine(testing::Values(Layouts{"OtherSlabs", {1, 1, 512, 1}, {1, 512, 1, 1}, 1},
                                     Layouts{"SameSlabs", {1, 1, 512, 1}, {1, 1, 512, 1}, 2},
                                     Layouts{"OtherPencils", x_pencils_of_512, {16, 32, 1, 1}, 2},
                                     Layouts{"SamePencils", x_pencils_of_512, x_pencils_of_512, 2},
                                     Layouts{"Cubes", {8, 8, 8, 1}, {8, 8, 8, 1}, 3}),
                     testing::Values(c2c, r2c, c2r));

std::string route_name(const testing::TestParamInfo<LargeRoute::ParamType>& info) {
  const auto& [layouts, type] = info.param;
  return std::string(layouts.name) + (type == c2c ? "C2c" : type == r2c ? "R2c" : "C2r");
}

INSTANTIATE_TEST_SUITE_P(Ranks512, LargeRoute, large_routes, route_name);
INSTANTIATE_TEST_SUITE_P(LongRanks512, ManyRanksOfLargeRoute, large_routes, route_name);

// The coarsest that give the schedule which rank 0 chooses.
Phases chosen_phases(const clients::Case& test, int ranks) {
  const Route route = find_route(field_problem(test, ranks));
  const Schedule chosen = make_schedule(route, 0, Network::reads_devices);
  for (const Phases phases : {Phases::whole, Phases::halved}) {
    const Schedule schedule = make_schedule(route, 0, Network::reads_devices, phases);
    if (schedule.region_bytes == chosen.region_bytes) return phases;
  }
  return Phases::quartered;
}

TEST(Route, HalvesStagesOnlyWhereThatPays) {
  const auto slabs = [](size_t length, rocfft_result_placement placement) {
    return grid_case({.lengths = {length, length, length}, .placement = placement}, {1, 1, 4, 1},
                     {1, 1, 4, 1});
  };
  EXPECT_EQ(chosen_phases(slabs(1024, out_of_place), 4), Phases::halved);
  EXPECT_EQ(chosen_phases(slabs(1024, in_place), 4), Phases::whole);
  EXPECT_EQ(chosen_phases(slabs(256, out_of_place), 4), Phases::whole);
  clients::Case one_device = slabs(1024, out_of_place);
  for (clients::Field* field : {&one_device.fields.input, &one_device.fields.output}) {
    for (clients::Brick& brick : *field) brick.device = 0;
  }
  EXPECT_EQ(chosen_phases(one_device, 1), Phases::whole);
}

// Or the sweeps against FFTW would miss them.
TEST(Route, RandomCasesOfTheLargeMenuOftenHalveOrQuarterTheirStages) {
  std::map<Phases, int> cases;
  for (int seed = 0; seed < 100; ++seed) {
    ++cases[chosen_phases(clients::random_case(seed, 2 + seed % 7, clients::large_menu), 1)];
  }
  EXPECT_GE(cases[Phases::halved] + cases[Phases::quartered], 15);
  EXPECT_GE(cases[Phases::halved], 5);
  EXPECT_GE(cases[Phases::quartered], 5);
}

TEST(Route, CutsLongMessagesIntoPiecesThatMpiCanCount) {
  clients::Case test = grid_case({.lengths = {2048, 1024, 1024}}, {1, 1, 2, 1}, {1, 2, 1, 1});
  test.chunk_bytes = size_t{1} << 40;
  int64_t sent = 0;
  for_each_message(make_schedule(find_route(field_problem(test, 2)), 0, Network::needs_staging),
                   [&](const Task& /*task*/, const Message& message) {
                     EXPECT_LE(message.bytes, INT_MAX);
                     if (message.way == Message::Way::send) sent += message.bytes;
                   });
  EXPECT_EQ(sent, int64_t{4} << 30);
}

}  // namespace
}  // namespace stockade::distribute
