// Strides, distances, offsets, planes, scale and alignment.
#include "clients/tests/accuracy/cases.hpp"

namespace stockade::clients {
namespace {

using Layouts = CaseTest;
TEST_P(Layouts, AreRightThereAndBack) {
  EXPECT_TRUE(transforms_correctly(problem()));
  if (!input_side(problem()).may_overlap()) {
    EXPECT_TRUE(transforms_correctly(reversed(problem())));
  }
}

Problem laid_out(Problem problem, const Layout& input, const Layout& output) {
  problem.input = input;
  problem.output = output;
  return problem;
}

// The same layout on both sides, in each placement.
std::vector<Case> both_placements(const std::string& name, Problem problem, const Layout& layout) {
  problem = laid_out(problem, layout, layout);
  std::vector<Case> table{{name, problem}};
  problem.placement = in_place;
  table.emplace_back(name + "_in_place", problem);
  return table;
}

INSTANTIATE_TEST_SUITE_P(
    Strided, Layouts,
    cases({
        both_placements("batch_fastest", {{4, 4}, 4}, {{4, 16}, 1}),
        both_placements("batch_fastest_double", {{4, 4}, 4, c2c, f64}, {{4, 16}, 1}),
        both_placements("columns", {{360}, 77}, {{77}, 1}),
        both_placements("prime_interleaved", {{2053}, 4}, {{4}, 1}),
        both_placements("prime_interleaved_with_gaps", {{2053}, 2}, {{4}, 2}),
        both_placements("prime_interleaved_double", {{2053}, 4, c2c, f64}, {{4}, 1}),
        both_placements("several_passes_with_gaps", {{48000}, 2}, {{3}, 1}),
        both_placements("skipped_axis", {{16, 16}, 5}, {{1, 85}, 17}),
        {{"rows_to_columns", laid_out({{64}, 100}, {}, {{100}, 1})},
         {"axes_reversed", laid_out({{5, 6, 7}, 2}, {}, {{42, 7, 1}, 211})},
         {"prime_past_a_block", laid_out({{20011}, 3}, {{3}, 1}, {{2}})},
         {"distance_of_a_single_transform", laid_out({{256, 256}}, {{}, 1}, {{}, 1})}},
    }),
    case_name);

INSTANTIATE_TEST_SUITE_P(
    Real, Layouts,
    cases({{
        {"odd_row_starts", laid_out({{4, 3}, 2, r2c}, {{1, 5}, 15}, {{1, 3}, 9})},
        {"odd_row_starts_double", laid_out({{4, 3}, 2, r2c, f64}, {{1, 5}, 15}, {{1, 3}, 9})},
        {"odd_distance_past_a_block", laid_out({{131072}, 2, r2c}, {{}, 131073}, {})},
        {"even_columns", laid_out({{100}, 33, r2c}, {{33}, 1}, {{33}, 1})},
        {"odd_columns", laid_out({{45}, 33, r2c, f64}, {{33}, 1}, {{2}})},
        {"padded_volume", laid_out({{16, 16, 16}, 1, r2c}, {{1, 20, 340}}, {{1, 10, 170}})},
    }}),
    case_name);

INSTANTIATE_TEST_SUITE_P(OverlappingFrames, Layouts,
                         cases({{
                             {"real", laid_out({{256}, 99, r2c}, {{}, 64}, {})},
                             {"real_odd_hop", laid_out({{256}, 99, r2c}, {{}, 37}, {})},
                             {"real_odd_length", laid_out({{15}, 100, r2c}, {{}, 1}, {})},
                             {"complex", laid_out({{1024}, 9}, {{}, 100}, {})},
                             {"several_passes", laid_out({{65536}, 3}, {{}, 1001}, {})},
                             {"sliding_window", laid_out({{16, 16}, 20}, {{1, 40}, 1}, {})},
                         }}),
                         case_name);

// Writing one row's result would destroy input that other rows have yet to read.
INSTANTIATE_TEST_SUITE_P(
    InPlaceOutOfLine, Layouts,
    cases({{
        {"unpadded_real_rows", laid_out({{256}, 300, r2c, f32, in_place}, {{1}, 256}, {{1}, 129})},
        {"unpadded_real_plane", laid_out({{256, 256}, 1, r2c, f32, in_place}, {{1, 256}}, {})},
        {"real_columns", laid_out({{100}, 33, r2c, f32, in_place}, {{33}, 1}, {{33}, 1})},
        {"rows_to_columns", laid_out({{64}, 500, c2c, f32, in_place}, {}, {{500}, 1})},
        {"wider_rows", laid_out({{1024}, 50, c2c, f32, in_place}, {}, {{}, 1030})},
        {"shifted", laid_out({{1024}, 50, c2c, f32, in_place}, {}, {.offsets = {5}})},
        {"several_passes", laid_out({{65536}, 3, c2c, f32, in_place}, {}, {{}, 70000})},
        {"overlapping_frames", laid_out({{256}, 99, r2c, f32, in_place}, {{}, 64}, {})},
    }}),
    case_name);

const Layout planar{.offsets = {2, 7}, .planar = true};

INSTANTIATE_TEST_SUITE_P(Planar, Layouts,
                         cases({
                             both_placements("both_sides", {{60}, 50}, planar),
                             both_placements("several_passes", {{48000}, 2}, planar),
                             both_placements("half_plane", {{7, 9}, 3, c2c, f16}, planar),
                             {{"one_side", laid_out({{131}, 5, c2c, f64}, planar, {})},
                              {"one_side_of_a_plane", laid_out({{256, 256}}, {}, planar)},
                              {"even_real", laid_out({{256}, 5, r2c}, {}, planar)},
                              {"odd_real_plane", laid_out({{15, 7}, 2, r2c}, {}, planar)}},
                         }),
                         case_name);

INSTANTIATE_TEST_SUITE_P(
    Offsets, Layouts,
    cases({
        both_placements("equal", {{65536}}, {.offsets = {3}}),
        {{"unequal", laid_out({{8}}, {.offsets = {3}}, {.offsets = {5}})},
         {"odd_real", laid_out({{256}, 3, r2c}, {.offsets = {1}}, {.offsets = {2}})},
         {"real_in_line",
          laid_out({{256}, 3, r2c, f32, in_place}, {.offsets = {6}}, {.offsets = {3}})}},
    }),
    case_name);

// One problem for each route from input to output: each must scale exactly once.
using Scale = CaseTest;
TEST_P(Scale, MultipliesEachResult) {
  Problem scaled = problem();
  scaled.scale = token_scale;
  EXPECT_TRUE(transforms_correctly(scaled));
  scaled.scale = -1.0 / 3;
  EXPECT_TRUE(transforms_correctly(reversed(scaled)));
}

INSTANTIATE_TEST_SUITE_P(Routes, Scale,
                         cases({rows(c2c, f32, {1, 60, 857, 48000, 20011}), rows(c2c, f64, {512}),
                                rows(r2c, f32, {1, 15, 256, 131072, 20011}),
                                batches(c2c, f32, {{16, 16, 16}}),
                                batches(r2c, f32, {{256, 256}})}),
                         case_name);

using Alignment = CaseTest;
TEST_P(Alignment, OfOneRealNumberIsEnough) {
  EXPECT_TRUE(transforms_correctly(problem(), {.misaligned = true}));
  EXPECT_TRUE(transforms_correctly(reversed(problem()), {.misaligned = true}));
}

INSTANTIATE_TEST_SUITE_P(Pointers, Alignment,
                         cases({rows(c2c, f32, {64, 48000}), rows(r2c, f32, {256}),
                                rows(r2c, f64, {1000}), rows(r2c, f16, {256}),
                                batches(r2c, f64, {{35, 35, 35}})}),
                         case_name);

}  // namespace
}  // namespace stockade::clients
