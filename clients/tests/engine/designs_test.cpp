// Every kind of design must be right, whether or not the cost model favours it today.
#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <optional>
#include <random>

#include "clients/common/buffers.hpp"
#include "clients/tests/engine/problems.hpp"
#include "clients/tests/engine/run_tree.hpp"
#include "clients/tests/support/random_problems.hpp"
#include "plan/cost/occupancy.hpp"
#include "plan/factors.hpp"
#include "plan/kernel/access.hpp"
#include "plan/planner.hpp"
#include "plan/tile/search.hpp"
#include "tuning/named_design.hpp"

namespace stockade::test {
namespace {

using clients::c2c, clients::c2c_inverse, clients::c2r, clients::r2c;
using clients::f16, clients::f32, clients::f64, clients::in_place;
using Wanted = std::function<bool(const Kernel&)>;

bool on_host() { return platform::architecture(0) == "checked"; }

class Designs : public clients::DeviceTest {
 protected:
  static DeviceLimits limits() {
    return on_host() ? named_limits("h100").value() : platform::query_limits();
  }

 private:
  clients::ScopedVariable checked_{"STOCKADE_HOST_CHECK", "1"};
};

// Any one of the candidates in which some kernel is as wanted.
std::optional<Node> pick(const clients::Problem& problem, const DeviceLimits& limits,
                         const Wanted& wanted, uint64_t seed = 1) {
  constexpr size_t all_designs = 10000;
  std::mt19937_64 random(seed);
  std::optional<Node> picked;
  uint64_t seen = 0;
  for (Node& tree : candidate_trees(engine_problem(problem), limits)) {
    for (Kernel* kernel : kernels_of(tree)) {
      for (Design& design : find_designs(kernel->passes, limits, all_designs)) {
        std::swap(kernel->design, design);
        if (wanted(*kernel) && random() % ++seen == 0) picked = tree;
        std::swap(kernel->design, design);
      }
    }
  }
  return picked;
}

bool any(const Kernel& /*kernel*/) { return true; }

bool any_rader(const Kernel& kernel) {
  return std::ranges::any_of(kernel.design.tiles, &Tile::uses<Rader>);
}

bool cluster(const Kernel& kernel) { return kernel.design.blocks > 1; }

// The last block of the cluster has fewer lines than the others.
bool ragged(const Kernel& kernel) {
  return cluster(kernel) && kernel.passes[0].cluster()->lines % kernel.design.tiles[0].lines != 0 &&
         kernel.passes[1].cluster()->lines % kernel.design.tiles[1].lines != 0;
}

// The blocks take more lines than their share, and leave none for the last.
bool widened(const Kernel& kernel) {
  if (!cluster(kernel)) return false;
  const size_t cutting = arrives_in_rows(kernel.passes[1]) ? 0 : 1;
  const int64_t all = kernel.passes[cutting].cluster()->lines;
  const int64_t each = kernel.design.tiles[cutting].lines;
  return (each - 1) * kernel.design.blocks >= all && each * (kernel.design.blocks - 1) >= all;
}

// The last cluster has fewer transforms than the others.
bool grouped(const Kernel& kernel) {
  const Pass& pass = kernel.passes[0];
  return pass.group() > 1 && pass.batch.at(1).length % pass.group() != 0;
}

bool overlapped(const Kernel& kernel) { return kernel.design.tiles[0].overlap > 0; }

// Of at least three tiles, so that one has a neighbour on both sides.
Wanted overlapping(const Wanted& kind) {
  return [=](const Kernel& kernel) {
    return overlapped(kernel) && cluster_count(kernel.passes[0], kernel.design.tiles[0]) > 2 &&
           kind(kernel);
  };
}

bool has_twins(const Kernel& kernel) {
  return std::ranges::any_of(kernel.passes, [](const Pass& pass) { return pass.twins() != 0; });
}

Wanted both(const Wanted& one, const Wanted& other) {
  return [=](const Kernel& kernel) { return one(kernel) && other(kernel); };
}

// Some tile has rows of two planes, and the last is not full.
bool twins_across_planes(const Kernel& kernel) {
  const Pass& pass = kernel.passes[0];
  const int lines = kernel.design.tiles[0].lines;
  return kernel.passes.size() == 1 && has_twins(kernel) && volume(pass.batch) % lines != 0;
}

bool rearranging(const Kernel& kernel) {
  return cluster(kernel) && lower(kernel.passes[1], kernel.design.tiles[1]).sweeps()[0].rearranges;
}

bool convolving_cluster(const Kernel& kernel) { return kernel.passes.size() == 3; }

bool convolving_block(const Kernel& kernel) { return kernel.design.tiles[0].uses<Bluestein>(); }

std::vector<Sweep> first_sweeps(const Kernel& kernel) {
  return lower(kernel.passes[0], kernel.design.tiles[0]).sweeps();
}

// The radices around the prime, and whether the cycle has twiddles.
enum class Cycle { coprime, twiddled };
Wanted rader(int before, int after, Cycle cycle) {
  return [=](const Kernel& kernel) {
    const Tile& tile = kernel.design.tiles[0];
    const bool twiddled = std::ranges::any_of(first_sweeps(kernel), [](const Sweep& sweep) {
      return in_cycle(sweep.axis) && sweep.has_twiddles();
    });
    return tile.uses<Rader>() && tile.radices[0].front() == before &&
           tile.radices[0].back() == after && twiddled == (cycle == Cycle::twiddled);
  };
}

bool pruned(const Kernel& kernel) { return kernel.design.tiles[0].pruned_digit >= 0; }

bool staged_store(const Kernel& kernel) { return kernel.design.tiles[0].staged_store; }

bool staged_at_both_ends(const Kernel& kernel) {
  return kernel.design.tiles[0].staged_load && kernel.design.tiles[0].staged_store;
}

bool is_eager(const Kernel& kernel, const Sweep& sweep) {
  const int registers = registers_allowed(kernel.design, named_limits("h100").value());
  return sweep.is_eager(kernel.design.threads, registers, kernel.passes[0].arithmetic);
}

// The first sweep has this radix and takes `width` items at once, with or without their twiddles.
enum class Twiddles { eager, late };
Wanted loading(int radix, int width, Twiddles twiddles) {
  return [=](const Kernel& kernel) {
    const Sweep first = first_sweeps(kernel).front();
    return !cluster(kernel) && first.size == radix &&
           first.deal(kernel.design.threads).width == width &&
           is_eager(kernel, first) == (twiddles == Twiddles::eager);
  };
}

bool eager_after_barrier(const Kernel& kernel) {
  return kernel.passes.size() == 1 &&
         std::ranges::any_of(first_sweeps(kernel), [&](const Sweep& sweep) {
           return !sweep.source.is_end() && is_eager(kernel, sweep);
         });
}

Wanted block_of_rank(size_t rank) {
  return [=](const Kernel& kernel) {
    return !cluster(kernel) && kernel.passes[0].axes.size() == rank;
  };
}

// A real pre- or post-process, and the radix along which it pairs its bins.
enum class Staging { direct, staged };
enum class Parity { even, odd };
Wanted mirror(Staging staging, Parity top_radix) {
  return [=](const Kernel& kernel) {
    const Tile& tile = kernel.design.tiles[0];
    const bool before = kernel.passes[0].halved() == End::load;
    const int radix = before ? tile.radices[0].front() : tile.radices[0].back();
    return tile.paired && !tile.uses<Bluestein>() && !cluster(kernel) &&
           (before ? tile.staged_load : tile.staged_store) == (staging == Staging::staged) &&
           (radix % 2 == 1) == (top_radix == Parity::odd);
  };
}

clients::Problem columns(clients::Problem problem) {
  problem.input = problem.output = {.strides = {problem.batch}, .distance = 1};
  return problem;
}

struct Kind {
  std::string name;
  clients::Problem problem;
  Wanted wanted;
};

std::vector<Kind> kinds() {
  using enum Staging;
  using enum Parity;
  using enum Cycle;
  return {{"ClusterRow", {{8192}, 2}, cluster},
          {"ClusterRowInPlace", {{6000}, 2, c2c_inverse, f64, in_place}, cluster},
          {"ClusterRagged", {{5005}, 2}, ragged},
          {"ClusterWidened", {{5005}, 2}, widened},
          {"ClusterWidenedRealForward", {{96, 90}, 2, r2c, f32, in_place}, widened},
          {"ClusterWidenedRealInverse", {{50, 70}, 2, c2r, f64}, widened},
          {"ClusterEvenRealForward", {{9600}, 2, r2c}, cluster},
          {"ClusterEvenRealInverse", {{9600}, 2, c2r, f32, in_place}, cluster},
          {"ClusterOddRealForward", {{6075}, 2, r2c, f64, in_place}, cluster},
          {"ClusterOddRealInverse", {{6075}, 2, c2r, f64}, cluster},
          {"ClusterPlane", {{50, 70}, 2, c2c, f64, in_place}, ragged},
          {"ClusterVolume", {{16, 12, 20}, 2}, cluster},
          {"ClusterRealPlaneForward", {{96, 75}, 2, r2c}, cluster},
          {"ClusterRealPlaneInverse", {{96, 75}, 2, c2r}, rearranging},
          {"ClusterTwinsForward", {{96, 90}, 2, r2c}, both(has_twins, rearranging)},
          {"ClusterTwinsInverse", {{90, 100}, 2, c2r, f64, in_place}, both(has_twins, ragged)},
          {"TwinsInverse", {{60, 22}, 3, c2r}, twins_across_planes},
          {"ClusterColumns", columns({{1024}, 37}), grouped},
          {"ClusterOverlapped", columns({{1024}, 37}), overlapping(cluster)},
          {"ClusterBluestein", {{2003}, 2, c2c, f32, in_place}, convolving_cluster},
          {"BlockBluestein", {{134}, 7, r2c, f64}, convolving_block},
          {"RaderPrime", {{193}, 35, c2c_inverse, f64, in_place}, rader(1, 1, twiddled)},
          {"RaderColumns", columns({{211}, 21}), rader(1, 1, coprime)},
          {"RaderBetweenDigits", {{6 * 73}, 7}, rader(2, 3, coprime)},
          {"RaderThenPostProcess", {{6 * 97}, 7, r2c}, rader(3, 1, twiddled)},
          {"RaderDigitThenPostProcess", {{8 * 67}, 7, r2c, f16}, rader(1, 4, coprime)},
          {"RaderAfterPreProcess", {{6 * 67}, 7, c2r, f64}, rader(1, 3, coprime)},
          {"RaderDigitAfterPreProcess", {{8 * 67}, 7, c2r}, rader(4, 1, coprime)},
          {"RaderOddReal", {{3 * 101}, 7, c2r}, rader(3, 1, coprime)},
          {"PrunedForward", {{343}, 35, r2c, f32, in_place}, pruned},
          {"PrunedInverse", {{315}, 35, c2r, f64}, pruned},
          {"DirectEvenPostProcess", {{120}, 35, r2c}, mirror(direct, even)},
          {"DirectOddPostProcess", {{90}, 35, r2c}, mirror(direct, odd)},
          {"StagedEvenPostProcess", {{48}, 35, r2c}, mirror(staged, even)},
          {"StagedOddPostProcess", {{30}, 35, r2c}, mirror(staged, odd)},
          {"DirectEvenPreProcess", {{120}, 35, c2r}, mirror(direct, even)},
          {"DirectOddPreProcess", {{90}, 35, c2r}, mirror(direct, odd)},
          {"StagedEvenPreProcess", {{48}, 35, c2r}, mirror(staged, even)},
          {"StagedOddPreProcess", {{30}, 35, c2r}, mirror(staged, odd)},
          {"EagerTwiddles", {{1056}, 7}, loading(33, 1, Twiddles::eager)},
          {"EagerTwiddlesOfTwoItems", {{980}, 7, c2c, f16}, loading(7, 2, Twiddles::eager)},
          {"EagerTwiddlesAfterABarrier", {{4374}, 3, c2c, f64}, eager_after_barrier},
          {"LateTwiddles", {{533}, 7, c2c, f64}, loading(41, 1, Twiddles::late)},
          {"StagedOddRealRows", {{27}, 301, r2c}, staged_store},
          {"StagedOddRealPlanes", {{9, 4}, 35, r2c, f64, in_place}, staged_store},
          {"StagedRows", {{12}, 301}, staged_at_both_ends},
          {"Overlapped", columns({{60}, 87}), overlapping(block_of_rank(1))},
          {"OverlappedDouble", columns({{60}, 63, c2c_inverse, f64}), overlapping(any)},
          {"OverlappedHalf", columns({{60}, 75, c2c, f16}), overlapping(any)},
          {"OverlappedPostProcess", columns({{120}, 77, r2c}), overlapping(any)},
          {"OverlappedBluestein", columns({{67}, 35}), overlapping(convolving_block)},
          {"OverlappedHalfSpectra", {{36, 30}, 5, c2r}, overlapping(any)},
          {"BlockPlane", {{20, 18}, 5, r2c}, block_of_rank(2)},
          {"BlockVolume", {{8, 6, 10}, 5, c2r}, block_of_rank(3)}};
}

class DesignsOfKind : public Designs, public testing::WithParamInterface<Kind> {};

TEST_P(DesignsOfKind, AreRight) {
  const auto& [name, problem, wanted] = GetParam();
  if (name.starts_with("Cluster") && limits().blocks_per_cluster == 1) {
    GTEST_SKIP() << "the device has no clusters";
  }
  EXPECT_TRUE(runs_correctly(problem, pick(problem, limits(), wanted).value(), limits()));
}

INSTANTIATE_TEST_SUITE_P(, DesignsOfKind, testing::ValuesIn(kinds()),
                         [](const auto& test) { return test.param.name; });

// The columns that an overlapping tile stores depend on the address of each row.
TEST_F(Designs, OverlapAtAnyBatchStrideAndOffset) {
  std::mt19937_64 random(5);
  for (int trial = 0; trial < 24; ++trial) {
    clients::Problem problem = columns({{12}, 25 + random() % 100});
    problem.output.strides[0] += 1 + problem.batch % 2 + 2 * (random() % 2);
    problem.output.offsets[0] = random() % 4;
    const auto narrow = [](const Kernel& kernel) { return kernel.design.tiles[0].lines == 8; };
    EXPECT_TRUE(
        runs_correctly(problem, pick(problem, limits(), overlapping(narrow)).value(), limits()));
  }
}

// In place a tile would load what its neighbour has stored, and a callback would run twice.
TEST(Overlap, NeedsAnInputThatCanBeLoadedAgain) {
  const auto can_overlap = [](const Problem& problem) {
    const DeviceLimits limits = named_limits("h100").value();
    for (Node& tree : candidate_trees(problem, limits)) {
      for (Kernel* kernel : kernels_of(tree)) {
        for (const Design& design : find_designs(kernel->passes, limits, 10000)) {
          if (design.tiles[0].overlap > 0) return true;
        }
      }
    }
    return false;
  };
  for (const int64_t length : {500, 2000}) {
    Problem problem = as_columns(packed({length}, 1001));
    EXPECT_TRUE(can_overlap(problem));
    EXPECT_FALSE(can_overlap(as_in_place(problem)));
    problem.input.callback = true;
    EXPECT_FALSE(can_overlap(problem));
  }
}

// Planes of any even size, with gaps and offsets that keep the reals in pairs.
void expect_twins_are_right(uint64_t seed, int count, const DeviceLimits& limits) {
  std::mt19937_64 random(seed);
  const auto one_of = [&](auto... choices) {
    return std::array{choices...}[random() % sizeof...(choices)];
  };
  while (count > 0) {
    clients::Problem problem{{4 + 2 * (random() % 80), 2 + 2 * (random() % 80)},
                             1 + random() % 3,
                             one_of(r2c, c2r),
                             one_of(f16, f32, f64)};
    for (clients::Layout* side : {&problem.input, &problem.output}) {
      const size_t pitch = problem.lengths[0] + 2 * (random() % 3);
      *side = {.strides = {1, pitch},
               .distance = pitch * problem.lengths[1] + 2 * (random() % 3),
               .offsets = {random() % 4, random() % 4}};
    }
    (problem.type == r2c ? problem.output : problem.input).planar = random() % 3 == 0;
    const std::optional<Node> tree = pick(problem, limits, has_twins, random());
    if (!tree) continue;
    EXPECT_TRUE(runs_correctly(problem, *tree, limits));
    --count;
  }
}

TEST_F(Designs, WithTwinsAreRightInAnyLayout) { expect_twins_are_right(100, 3, limits()); }

// Only rows far longer than a test can afford make a block too narrow for the last pass.
TEST_F(Designs, OfALongRowMayEndInACluster) {
  DeviceLimits small = limits();
  if (small.blocks_per_cluster == 1) GTEST_SKIP() << "the device has no clusters";
  small.shared_bytes_per_block = 16 << 10;
  small.registers_per_multiprocessor = 16 << 10;
  small.multiprocessors = 8;
  const auto grouped_last = [](const Kernel& kernel) { return kernel.passes[0].group() > 1; };
  for (const clients::Problem& problem :
       {clients::Problem{{240000}, 2, c2c_inverse}, {{240000}, 1, c2c, f32, in_place}}) {
    const Node tree = pick(problem, small, grouped_last).value();
    EXPECT_EQ(std::get<Sequence>(tree.value).children.size(), 2U);
    EXPECT_TRUE(runs_correctly(problem, tree, small));
  }
}

TEST_F(Designs, AreRightInSeveralLaunches) {
  const clients::Problem problem{{4096}, 7};
  for (const bool in_cluster : {false, true}) {
    DeviceLimits narrow = limits();
    if (in_cluster && narrow.blocks_per_cluster == 1) continue;
    const auto wanted = [&](const Kernel& kernel) {
      return cluster(kernel) == in_cluster &&
             cluster_count(kernel.passes[0], kernel.design.tiles[0]) == 7 &&
             volume(kernel.passes[0].batch) ==
                 7 * (in_cluster ? kernel.passes[0].cluster()->lines : 1);
    };
    const Node tree = pick(problem, narrow, wanted).value();
    const Design& design = std::get<Kernel>(tree.value).design;
    narrow.threads_per_launch = 3 * design.threads * design.blocks;
    EXPECT_TRUE(runs_correctly(problem, tree, narrow));
  }
}

clients::Problem random_problem(std::mt19937_64& random) {
  const auto one_of = [&](auto... choices) {
    return std::array{choices...}[random() % sizeof...(choices)];
  };
  clients::Problem problem{{},
                           1 + random() % 5,
                           one_of(c2c, c2c_inverse, r2c, c2r),
                           one_of(f16, f32, f32, f64, f64),
                           one_of(in_place, clients::out_of_place)};
  const int rank = one_of(1, 1, 2, 3);
  const size_t longest = rank == 1 ? one_of(64, 2000, 30000) : rank == 2 ? 150 : 30;
  const bool smooth = random() % 4 != 0;
  while (std::ssize(problem.lengths) < rank) {
    const auto length = static_cast<int64_t>(2 + random() % longest);
    if (!smooth || largest_prime_factor(length) <= 13) problem.lengths.push_back(length);
  }
  if (rank > 1 || longest > 2000) return problem;
  problem.batch = 1 + random() % 70;
  return !clients::is_real(problem.type) && random() % 2 == 0 ? columns(problem) : problem;
}

// Changes a number in the name, or adds or removes a keyword.
std::string edited(std::string name, std::mt19937_64& random) {
  const auto one_of = [&](auto... choices) {
    return std::array{choices...}[random() % sizeof...(choices)];
  };
  const size_t at = name.find_first_of("0123456789", random() % name.size());
  const size_t first = name.find_last_of(" x,", at) + 1;
  if (random() % 4 != 0) {
    const size_t count = name.find_first_of(" x,", at) - first;
    const int number = std::stoi(name.substr(first, count));
    return name.replace(
        first, count,
        std::to_string(one_of(1, 2, 3, 32, 96, number + 1, number + 8, 2 * number, number / 2)));
  }
  const std::string word = one_of(+"staged ", +"paired ", +"pruned ", +"overlapped ");
  const size_t found = name.find(word);
  if (found != std::string::npos) return name.erase(found, word.size());
  return name.insert(name.find(word[0] == 'o'      ? "threads"
                               : random() % 2 == 0 ? "lines"
                                                   : ""),
                     word);
}

// Gives one kernel of the tree a design that can run, but that the search does not offer.
bool edit_a_design(Node& tree, const DeviceLimits& limits, std::mt19937_64& random) {
  const std::vector<Kernel*> kernels = kernels_of(tree);
  Kernel& kernel = *kernels[random() % kernels.size()];
  const std::vector<Design> offered = find_designs(kernel.passes, limits, 10000);
  for (int tries = 0; tries < 200; ++tries) {
    const std::string name = edited(edited(to_string(kernel.design), random), random);
    const auto design = design_named(name, kernel.passes, limits);
    const auto is_named = [&](const Design& other) { return to_string(other) == name; };
    if (!design || std::ranges::any_of(offered, is_named)) continue;
    kernel.design = *design;
    return true;
  }
  return false;
}

void expect_edited_designs_are_right(uint64_t seed, int count, const DeviceLimits& limits) {
  std::mt19937_64 random(seed);
  while (count > 0) {
    const clients::Problem problem = random_problem(random);
    std::optional<Node> tree = pick(problem, limits, random() % 3 == 0 ? cluster : any, random());
    if (!tree || !edit_a_design(*tree, limits, random)) continue;
    EXPECT_TRUE(runs_correctly(problem, *tree, limits));
    --count;
  }
}

// A tuning file may name any of them.
TEST_F(Designs, ThatNoSearchOffersAreRightOrRefused) {
  expect_edited_designs_are_right(100, 6, limits());
}

// Each problem takes two or three compilations, so the long tests have many more.
void expect_planned_kernels_match_built_in_ones(uint64_t seed, int count,
                                                const DeviceLimits& limits) {
  clients::RandomProblems problems(seed);
  for (int trial = 0; trial < count; ++trial) {
    const clients::Problem problem = problems.next(30000);
    EXPECT_TRUE(runs_correctly(problem, plan_tree(engine_problem(problem), limits), limits));
  }
}

class DesignsUnder : public Designs, public testing::WithParamInterface<std::string> {};

TEST_P(DesignsUnder, GiveTheBitsOfTheBuiltInKernels) {
  if (!on_host() && GetParam() == "h100" && limits().blocks_per_cluster < 16)
    GTEST_SKIP() << "no H100";
  expect_planned_kernels_match_built_in_ones(GetParam().size() + GetParam().back(),
                                             on_host() ? 3 : 10, named_limits(GetParam()).value());
}

INSTANTIATE_TEST_SUITE_P(Limits, DesignsUnder,
                         testing::Values("h100", "amd-wave64", "amd-wave32", "host"));

class LongDesigns : public Designs, public testing::WithParamInterface<int> {};

TEST_P(LongDesigns, PickedAtRandomAreRight) {
  std::mt19937_64 random(GetParam());
  for (int trial = 0; trial < 20; ++trial) {
    const clients::Problem problem = random_problem(random);
    std::optional<Node> tree;
    if (trial % 2 == 0) tree = pick(problem, limits(), cluster, random());
    if (!tree) tree = pick(problem, limits(), any, random());
    EXPECT_TRUE(runs_correctly(problem, tree.value(), limits()));
  }
}

TEST_P(LongDesigns, ThatNoSearchOffersAreRightOrRefused) {
  expect_edited_designs_are_right(GetParam(), 20, limits());
}

TEST_P(LongDesigns, GiveTheBitsOfTheBuiltInKernels) {
  const char* name = std::array{"h100", "amd-wave64", "amd-wave32", "host"}[GetParam() % 4];
  expect_planned_kernels_match_built_in_ones(GetParam(), 30,
                                             on_host() ? named_limits(name).value() : limits());
}

TEST_P(LongDesigns, OfRareKindsAreRightInAnyLayout) {
  clients::RandomProblems problems(GetParam());
  constexpr std::array rare{pruned, any_rader, overlapped, any_rader, has_twins};
  for (int count = 0; count < 20;) {
    const clients::Problem problem = problems.next(100000);
    const auto tree = pick(problem, limits(), rare.at(count % rare.size()), count);
    if (!tree) continue;
    EXPECT_TRUE(runs_correctly(problem, *tree, limits()));
    ++count;
  }
}

TEST_P(LongDesigns, WithTwinsAreRightInAnyLayout) {
  expect_twins_are_right(GetParam(), 12, limits());
}

INSTANTIATE_TEST_SUITE_P(, LongDesigns, testing::Range(0, 16));

using BusyClusters = Designs;

// A race between blocks may show in one transform of many thousands.
TEST_F(BusyClusters, GiveTheSameBitsEveryTime) {
  if (on_host() || limits().blocks_per_cluster == 1) GTEST_SKIP() << "no GPU with clusters";
  const clients::Problem problem{{100, 100}, 3000, c2c, f64};
  std::vector<Node> trees = candidate_trees(engine_problem(problem), limits());
  std::erase_if(trees, [](Node& tree) { return !cluster(*kernels_of(tree)[0]); });
  const BoundTree program(std::make_shared<EmittedTree>(trees.at(0), limits()));
  const clients::Buffers buffers(problem);
  fill(view(input_side(problem), buffers.pointers().input), signal_for(input_side(problem)));

  const clients::DeviceMemory& output = buffers.memory().back();
  std::vector<uint64_t> first;
  std::vector<uint64_t> later(output.bytes() / sizeof(uint64_t));
  for (int run = 0; run < 20; ++run) {
    output.fill(std::byte{0xff});
    program.run(execution_of(problem, buffers.pointers()));
    clients::check(hipMemcpy(later.data(), output.data(), output.bytes(), hipMemcpyDeviceToHost),
                   "hipMemcpy");
    if (run == 0) first = later;
    ASSERT_TRUE(later == first) << "run " << run << " of " << to_string(program.tree());
  }
}

}  // namespace
}  // namespace stockade::test
