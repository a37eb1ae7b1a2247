// Work memory, and problems too large for a reference on the host.
#include <algorithm>
#include <bit>

#include "clients/common/verify.hpp"
#include "clients/tests/accuracy/cases.hpp"

namespace stockade::clients {
namespace {

constexpr size_t two_to_the(int power) { return size_t{1} << power; }

// Both directions and placements of a batch of 2^28 points. These are planned, never run.
std::vector<Problem> large_variants(Problem problem) {
  problem.batch = two_to_the(28) / points(problem);
  std::vector<Problem> variants{problem, reversed(problem)};
  problem.placement = in_place;
  variants.insert(variants.end(), {problem, reversed(problem)});
  return variants;
}

// Half data counts as single, and a plan of several passes may take 16 MiB more for speed.
size_t work_limit(Problem problem, size_t padded_points = 0) {
  if (problem.precision == f16) problem.precision = f32;
  const size_t complex_bytes = problem.precision == f32 ? 8 : 16;
  return two_to_the(24) +
         std::max({input_side(problem).data_bytes(), output_side(problem).data_bytes(),
                   2 * padded_points * complex_bytes});
}

using NoWorkMemory = CaseTest;
TEST_P(NoWorkMemory, IsNeeded) {
  for (const Problem& variant : large_variants(problem())) {
    EXPECT_EQ(Plan(variant).work_bytes(), 0) << variant;
  }
}

INSTANTIATE_TEST_SUITE_P(AxesThatFitABlock, NoWorkMemory,
                         cases({rows(c2c, f32, {857, 1024, 4096}), rows(c2c, f16, {4096}),
                                rows(r2c, f32, {256, 2048, 3375}),
                                batches(c2c, f32, {{16, 16, 16}})}),
                         case_name);

// Two passes may take counters, with which they keep the data in the cache between them.
using WorkMemoryOfPlanes = CaseTest;
TEST_P(WorkMemoryOfPlanes, IsAtMostTwoCountersEach) {
  for (const Problem& variant : large_variants(problem())) {
    EXPECT_LE(Plan(variant).work_bytes(), 512 + 8 * variant.batch) << variant;
  }
}

INSTANTIATE_TEST_SUITE_P(AxesThatFitABlock, WorkMemoryOfPlanes,
                         cases({batches(c2c, f32, {{256, 256}, {60, 257}})}), case_name);

using WorkMemory = CaseTest;
TEST_P(WorkMemory, IsAtMostTheSizeOfTheData) {
  for (const Problem& variant : large_variants(problem())) {
    const size_t bytes = Plan(variant).work_bytes();
    EXPECT_LE(bytes, work_limit(variant)) << variant;
    EXPECT_EQ(bytes % 16, 0) << variant;
  }
}

INSTANTIATE_TEST_SUITE_P(SeveralPasses, WorkMemory,
                         cases({rows(c2c, f32, {65536, 20011}), rows(c2c, f16, {65536, 20011}),
                                rows(r2c, f32, {131072, 20011, 2 * 20011}), rows(r2c, f64, {59049}),
                                batches(c2c, f32, {{3, 48000}}), batches(c2c, f64, {{2, 20011}}),
                                batches(r2c, f32, {{256, 256}, {15, 7, 11}}),
                                batches(r2c, f16, {{256, 60}})}),
                         case_name);

// Checked on the device, by a round trip and by directly summed bins.
class Verified : public CaseTest {
 protected:
  static void expect_verified() {
    try {
      const Verification verification = verify(problem());
      EXPECT_LE(verification.bins_error, verification.bound) << problem();
      EXPECT_LE(verification.round_trip_error, verification.bound) << problem();
    } catch (const OutOfDeviceMemory& shortage) {
      GTEST_SKIP() << shortage.what();
    }
  }
};

using LargePrime = Verified;
TEST_P(LargePrime, IsRightWithinTwoPaddedTransformsOfWorkMemory) {
  const size_t padded_points = std::bit_ceil(2 * points(problem()) - 1);
  EXPECT_LE(Plan(problem()).work_bytes(), work_limit(problem(), padded_points));
  expect_verified();
}

// The padded batch exceeds the limit, so it must go in chunks; no chunk size divides a prime.
INSTANTIATE_TEST_SUITE_P(InChunks, LargePrime, cases({exactly({{{20011}, 127, c2c, f64}})}),
                         case_name);

INSTANTIATE_TEST_SUITE_P(LongInChunks, LargePrime,
                         cases({exactly({{{20011}, 1009, r2c},
                                         {{20011}, 1009, c2r},
                                         {{1000003}, 13, c2c, f32, in_place},
                                         {{10000019}}})}),
                         case_name);

// With AMD's smaller blocks, three passes start at a length that is still quick on a CPU.
using ThreePasses = Verified;
TEST_P(ThreePasses, AreRight) {
  const ScopedVariable limits("STOCKADE_LIMITS", "amd-wave64");
  expect_verified();
}

INSTANTIATE_TEST_SUITE_P(UnderAmdLimits, ThreePasses, cases({rows(c2c, f64, {4782969})}),
                         case_name);

using Huge = Verified;
TEST_P(Huge, IsRight) { expect_verified(); }

const Layout far_apart{.distance = two_to_the(31) + 64};
const Layout far_columns{.strides = {two_to_the(26) + two_to_the(21)}, .distance = 1};

// In place, so that data and work memory together fit a device of 80 GB.
INSTANTIATE_TEST_SUITE_P(
    , Huge,
    cases({{
        {"distance_past_2_31", {{64}, 2, c2c, f32, in_place, far_apart, far_apart}},
        {"stride_past_2_32", {{64}, 40, c2c, f16, in_place, far_columns, far_columns}},
        {"real_forward_3_16", {{43046721}, 1, r2c}},
        {"real_inverse_3_16", {{43046721}, 1, c2r}},
        {"real_inverse_two_long_rows", {{two_to_the(24), 2}, 1, c2r}},
        {"real_inverse_long_prime_columns", {{15, 4194319}, 1, c2r}},
        {"real_inverse_tightly_padded", {{1, 5, 24000077}, 1, c2r, f64}},
        {"real_forward_long_real_factor", {{1047922920}, 1, r2c, f64}},
        {"real_inverse_long_real_factor", {{2257920000}, 1, c2r, f64, in_place}},
        {"unpadded_long_real_rows",
         {{two_to_the(24), 3}, 1, r2c, f32, in_place, {{1, two_to_the(24)}}}},
        {"prime_plane", {{5999, 5999}}},
        {"three_of_2_30", {{two_to_the(30)}, 3, c2c, f32, in_place}},
        {"batch_past_2_32_elements", {{4096}, two_to_the(20) + 3, c2c, f32, in_place}},
        {"batch_past_2_32_rows", {{2}, two_to_the(32) + 3, c2c, f16, in_place}},
        {"real_batch_past_2_32_elements", {{1000}, 4400001, r2c, f32, in_place}},
        {"volume_past_2_32_points", {{2048, 2048, 1050}, 1, c2c, f32, in_place}},
        {"row_past_2_32_points", {{33 * two_to_the(27)}, 1, c2c, f32, in_place}},
        {"real_row_past_2_32_points", {{33 * two_to_the(27)}, 1, r2c, f32, in_place}},
    }}),
    case_name);

}  // namespace
}  // namespace stockade::clients
