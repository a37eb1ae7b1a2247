// What plans do only for speed, so that no result would show its absence.
#include <gtest/gtest.h>

#include <set>

#include "clients/tests/engine/problems.hpp"
#include "plan/planner.hpp"
#include "plan/tile/ends.hpp"
#include "plan/tile/layout.hpp"
#include "plan/tile/recipe.hpp"
#include "plan/tile/workload.hpp"

namespace stockade::test {
namespace {

Kernel kernel_for(const Problem& problem) {
  return std::get<Kernel>(plan_tree(problem, named_limits("h100").value()).value);
}

Tile tile_for(const Problem& problem) { return kernel_for(problem).design.tiles.at(0); }

TEST(Economy, TakesTheCheapestWayThroughAPrime) {
  EXPECT_EQ(tile_for(packed({31}, 1 << 20)).radices, (std::vector<std::vector<int>>{{31}}));
  EXPECT_TRUE(tile_for(packed({1009}, 65536)).is_rader());  // 1008 = 16 * 9 * 7
  const Tile convolved = tile_for(packed({563}, 65536));    // 562 = 2 * 281
  EXPECT_TRUE(convolved.bluestein);
  EXPECT_LT(line_points(convolved), 2048);
}

// Split up, these would take two kernels, or a pipeline whose tiles have many spare lines.
TEST(Economy, KeepsLongRoughRowsInOneBlock) {
  for (const int64_t length : {5121, 7003, 7767, 7983, 8047}) {
    const Node tree = plan_tree(packed({length}, 13104), named_limits("h100").value());
    const auto* kernel = std::get_if<Kernel>(&tree.value);
    EXPECT_TRUE(kernel != nullptr && kernel->passes.size() == 1) << to_string(tree);
  }
}

TEST(Economy, MovesWholeValuesWhereTheyAreAligned) {
  const Kernel kernel = kernel_for(packed({1000}, 65536));
  for (const End end : {End::load, End::store}) {
    const auto is_wide = [&](Alignment alignment) {
      return global_end(kernel, end, alignment).find("Interleaved") != std::string::npos;
    };
    EXPECT_TRUE(is_wide(Alignment::complex));
    EXPECT_FALSE(is_wide(Alignment::scalar));
  }
}

TEST(Economy, OverlapsColumnsOnlyAtOddStrides) {
  EXPECT_EQ(tile_for(as_columns(packed({500}, 131071))).overlap, 3);
  EXPECT_EQ(tile_for(as_columns(packed({500}, 131072))).overlap, 0);
}

TEST(Economy, ExchangesWholeSectorsInACluster) {
  for (const Problem& problem : {packed({200, 200}, 1677), packed({44100}, 1521)}) {
    const Design design = kernel_for(problem).design;
    EXPECT_GT(design.blocks, 1) << to_string(design);
    EXPECT_EQ(design.tiles.back().lines % 4, 0) << to_string(design);
  }
}

TEST(Economy, DoesNotPriceSpareLinesAsData) {
  Kernel kernel = kernel_for(packed({200, 200}, 1677));
  const auto filled = [&](int receiving_lines) {
    kernel.design.tiles.front().lines = 25;
    kernel.design.tiles.back().lines = receiving_lines;
    return workload_of(kernel.passes, kernel.design.tiles, 8, named_limits("h100").value()).filled;
  };
  EXPECT_EQ(filled(25), 1);
  EXPECT_DOUBLE_EQ(filled(28), (1 + 25.0 / 28) / 2);
}

TEST(Economy, RelaysWholeCacheLinesInAPipeline) {
  const Kernel kernel =
      kernel_for(packed({1440, 720}, 129, Precision::f32, Transform::real_inverse));
  EXPECT_TRUE(is_pipelined(kernel.passes[0]));
  EXPECT_EQ(kernel.design.tiles[0].lines % 16, 0) << to_string(kernel.design);
}

// How many groups of consecutive items, as many as there are banks, meet a bank twice.
int conflicting_groups(const Layout& layout, const std::vector<size_t>& nest, int banks) {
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
  for (const Precision precision : {Precision::f32, Precision::f64}) {
    for (int64_t length = 512; length <= 4096; length *= 2) {
      const Kernel kernel = kernel_for(packed({length}, 65536, precision));
      SCOPED_TRACE(to_string(Node{kernel}));
      const Pass& pass = kernel.passes[0];
      const Tile& tile = kernel.design.tiles[0];
      const Layout layout = lay_out(pass, tile, steps_of(pass, tile), false, {1 << 20, 1 << 20});
      for (const std::vector<size_t>& nest : layout.nests) {
        EXPECT_EQ(conflicting_groups(layout, nest, precision == Precision::f32 ? 16 : 8), 0);
      }
    }
  }
}

int64_t shared_bytes_of(const Kernel& kernel) {
  return write_recipe(kernel, named_limits("h100").value(), Alignment::complex).shared_bytes;
}

int64_t fitting_blocks(const Kernel& kernel) {
  return kernel.design.shared_partition / shared_footprint(shared_bytes_of(kernel));
}

TEST(Economy, LeavesRoomToPadAConvolutionThatTransposes) {
  for (const Problem& problem :
       {packed({9369}, 3581), packed({34534}, 1943), packed({2996}, 11199, Precision::f64)}) {
    const Kernel kernel = kernel_for(problem);
    SCOPED_TRACE(to_string(Node{kernel}));
    EXPECT_TRUE(kernel.design.tiles[0].bluestein);
    Kernel alone = kernel;
    alone.design.resident_blocks = 1;
    EXPECT_EQ(shared_bytes_of(kernel), shared_bytes_of(alone));
    EXPECT_GE(fitting_blocks(kernel), kernel.design.resident_blocks);
  }
}

TEST(Economy, KeepsConflictsRatherThanHalveTheResidentBlocks) {
  Kernel kernel = kernel_for(packed({9369}, 3581));
  kernel.design.tiles[0] = {.radices = {{30, 24}}, .lines = 16, .bluestein = true};
  kernel.design.resident_blocks = 2;
  kernel.design.shared_partition = 228 << 10;
  const int64_t padded_bytes = shared_bytes_of(kernel);
  kernel.design.shared_partition = 196 << 10;
  EXPECT_LT(shared_bytes_of(kernel), padded_bytes);
  EXPECT_EQ(fitting_blocks(kernel), 2);
}

}  // namespace
}  // namespace stockade::test
