// What plans do only for speed, so that no result would show its absence.
#include <gtest/gtest.h>

#include <set>

#include "clients/tests/engine/problems.hpp"
#include "plan/cost/workload.hpp"
#include "plan/emit/emit.hpp"
#include "plan/kernel/access.hpp"
#include "plan/kernel/shared_layout.hpp"
#include "plan/planner.hpp"
#include "tuning/named_design.hpp"

namespace stockade::test {
namespace {

Kernel kernel_for(const Problem& problem, const std::string& design) {
  const std::vector passes{whole_pass(problem)};
  return {passes, design_named(design, passes, h100()).value()};
}

TEST(Economy, MovesWholeValuesOnlyWhereTheyAreAligned) {
  const auto depends_on_alignment = [](const Problem& problem) {
    const Kernel kernel = kernel_for(problem, "10x10x10 lines 1 threads 128 resident 4");
    return emit(kernel, h100(), Alignment::complex).name !=
           emit(kernel, h100(), Alignment::scalar).name;
  };
  EXPECT_TRUE(depends_on_alignment(packed({1000}, 64)));
  EXPECT_FALSE(depends_on_alignment(as_planar(packed({1000}, 64))));
}

TEST(Economy, LetsAnInlinedCallbackStreamAndJoinItsAlignedPairs) {
  Problem problem = packed({1024}, 64, Precision::f32, Transform::real_forward);
  problem.input.callback = problem.input.inlined = true;
  Kernel kernel = kernel_for(problem, "paired 8x8x8 lines 1 threads 64 resident 4");
  kernel.passes[0].load.streams = true;
  const auto names = [&](Alignment alignment, const char* caller) {
    return emit(kernel, h100(), alignment).name.find(caller) != std::string::npos;
  };
  EXPECT_TRUE(names(Alignment::complex, "UserLoad<true, Caching::streaming>"));
  EXPECT_TRUE(names(Alignment::scalar, "UserLoad<false, Caching::streaming>"));
}

TEST(Economy, OverlapsColumnsOnlyWhereThatMakesSectorsWhole) {
  const auto overlap = [](int64_t columns) {
    const Kernel kernel =
        kernel_for(as_columns(packed({500}, columns)), "25x20 lines 16 threads 256 resident 1");
    return aligning_overlap(kernel.passes, kernel.design.tiles[0], h100().cache_units);
  };
  EXPECT_EQ(overlap(131071), 3);
  EXPECT_EQ(overlap(131072), 0);
}

TEST(Economy, DoesNotPriceSpareLinesAsData) {
  std::vector<Node> trees = candidate_trees(packed({200, 200}, 1677), h100());
  std::erase_if(trees,
                [](Node& tree) { return kernels_of(tree)[0]->passes[0].cluster() == nullptr; });
  Kernel& kernel = *kernels_of(trees.at(0))[0];
  const auto filled = [&](int receiving_lines) {
    kernel.design.tiles.front().lines = 25;
    kernel.design.tiles.back().lines = receiving_lines;
    return workload_of(kernel.passes, kernel.design.tiles, 8, h100()).filled;
  };
  EXPECT_EQ(filled(25), 1);
  EXPECT_DOUBLE_EQ(filled(28), (1 + 25.0 / 28) / 2);
}

// How many groups of consecutive items, as many as there are banks, meet a bank twice.
int conflicting_groups(const SharedLayout& layout, const std::vector<size_t>& nest, int banks) {
  int items = 1;
  for (const size_t digit : nest) items *= layout.digits[digit].extent;
  int groups = 0;
  for (int first = 0; first + banks <= items; first += banks) {
    std::set<int> met;
    for (int item = first; item < first + banks; ++item) {
      int slot = 0;
      for (int rest = item; const size_t digit : nest) {
        slot += rest % layout.digits[digit].extent * layout.digits[digit].slot_stride;
        rest /= layout.digits[digit].extent;
      }
      met.insert(slot % banks);
    }
    groups += std::ssize(met) < banks ? 1 : 0;
  }
  return groups;
}

// Not every tile gets there: 4x8x8 in double precision, for one, keeps conflicts in a stage.
TEST(Economy, PadsPowersOfTwoFreeOfBankConflicts) {
  for (const auto& [precision, radices] : {std::pair(Precision::f32, std::vector{16, 32}),
                                           {Precision::f32, {16, 16, 16}},
                                           {Precision::f32, {16, 8, 16}},
                                           {Precision::f64, {8, 8, 8}},
                                           {Precision::f64, {16, 16, 16}}}) {
    const Pass pass = whole_pass(packed({product(radices)}, 65536, precision));
    const Tile tile{.radices = {radices}};
    const SharedLayout layout =
        lay_out(pass, tile, lower(pass, tile).sweeps(), {1 << 20, 1 << 20, 128, true});
    for (const std::vector<size_t>& nest : layout.nests) {
      EXPECT_EQ(conflicting_groups(layout, nest, precision == Precision::f32 ? 16 : 8), 0)
          << product(radices);
    }
  }
}

// Its items count in the order of the bins, whatever order would suit the banks.
TEST(Economy, PadsForTheProductOfARealConvolution) {
  Problem problem = as_convolution(packed({1024}, 65536));
  problem.axes[0].kind = AxisKind::real;
  const Pass pass = whole_pass(problem);
  const Tile tile{.radices = {{8, 8, 8}}, .paired = true};
  const SharedLayout layout =
      lay_out(pass, tile, lower(pass, tile).sweeps(), {1 << 20, 1 << 20, 128});
  std::set<int> banks;
  for (int bin = 0; bin < layout.banks; ++bin) {
    banks.insert(layout.bank_of(bin % 8 * layout.digit(0, 0).slot_stride +
                                bin / 8 * layout.digit(0, 1).slot_stride));
  }
  EXPECT_EQ(std::ssize(banks), layout.banks);
}

int64_t shared_bytes_of(const Kernel& kernel) {
  return emit(kernel, h100(), Alignment::complex).shared_bytes;
}

int64_t fitting_blocks(const Kernel& kernel) {
  return kernel.design.shared_partition / h100().shared_footprint(shared_bytes_of(kernel));
}

// Columns come in and rows go out, as in the first pass of a long transform.
TEST(Economy, KeepsConflictsRatherThanHalveTheResidentBlocks) {
  Problem problem = packed({347}, 4096);
  problem.axes[0].in_stride = 4096;
  problem.batch[0].in_stride = 1;
  Kernel kernel = kernel_for(problem, "30x24 lines 16 threads 256 resident 2");
  kernel.design.shared_partition = 228 << 10;
  const int64_t padded_bytes = shared_bytes_of(kernel);
  kernel.design.shared_partition = 186 << 10;
  EXPECT_LT(shared_bytes_of(kernel), padded_bytes);
  EXPECT_EQ(fitting_blocks(kernel), 2);
}

}  // namespace
}  // namespace stockade::test
