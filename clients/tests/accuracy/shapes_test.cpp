// Lengths and shapes in their default layouts, in both directions and both placements.
#include <numeric>

#include "clients/tests/accuracy/cases.hpp"

namespace stockade::clients {
namespace {

void expect_right_every_way(const Problem& shape) {
  for (Problem problem : {shape, reversed(shape)}) {
    Trial trial{.input = random_input(problem)};
    trial.expected = reference(problem, trial.input);
    for (const auto placement : {out_of_place, in_place}) {
      problem.placement = placement;
      EXPECT_TRUE(transforms_correctly(problem, trial));
    }
  }
}

using Shape = CaseTest;
TEST_P(Shape, IsRight) { expect_right_every_way(problem()); }

using ShapeUnderAmdLimits = CaseTest;
TEST_P(ShapeUnderAmdLimits, IsRight) {
  for (const char* limits : {"amd-wave64", "amd-wave32"}) {
    SCOPED_TRACE(std::string("STOCKADE_LIMITS=") + limits);
    const ScopedVariable variable("STOCKADE_LIMITS", limits);
    EXPECT_TRUE(transforms_correctly(problem()));
  }
}

INSTANTIATE_TEST_SUITE_P(SmoothRows, Shape,
                         cases({rows(c2c, f32, {1,    2,    3,    4,    5,     7,    8,    11,
                                                13,   16,   60,   64,   243,   256,  1000, 1024,
                                                1331, 2197, 4096, 5005, 15625, 16384}),
                                rows(c2c, f64, {1, 2, 6, 9, 25, 32, 143, 512, 2401, 5040, 8192}),
                                rows(c2c, f16, {2, 7, 1000, 4096})}),
                         case_name);

INSTANTIATE_TEST_SUITE_P(RoughRows, Shape,
                         cases({rows(c2c, f32, {17, 61, 257, 857, 4199, 8191}),
                                rows(c2c, f64, {19, 131, 2018}), rows(c2c, f16, {257})}),
                         case_name);

INSTANTIATE_TEST_SUITE_P(SeveralPasses, Shape,
                         cases({rows(c2c, f32, {48000, 65536, 262144}),
                                rows(c2c, f64, {17 * 4096, 59049, 67 * 67 * 67}),
                                rows(c2c, f16, {65536})}),
                         case_name);

INSTANTIATE_TEST_SUITE_P(PrimesPastABlock, Shape,
                         cases({rows(c2c, f32, {20011}), rows(c2c, f64, {20011, 2 * 10007}),
                                rows(c2c, f16, {20011})}),
                         case_name);

INSTANTIATE_TEST_SUITE_P(RealRows, Shape,
                         cases({rows(r2c, f32, {1, 2, 3, 4, 15, 256, 257, 514, 2048, 3375}),
                                rows(r2c, f64, {6, 945, 1000}), rows(r2c, f16, {15, 256}),
                                exactly({{{15}, 1, r2c}, {{15}, 70000, r2c}})}),
                         case_name);

INSTANTIATE_TEST_SUITE_P(RealPastABlock, Shape,
                         cases({rows(r2c, f32, {131072, 20011, 2 * 20011}), rows(r2c, f64, {59049}),
                                rows(r2c, f16, {131072})}),
                         case_name);

INSTANTIATE_TEST_SUITE_P(
    PlanesAndVolumes, Shape,
    cases({batches(c2c, f32, {{256, 256}, {60, 257}, {3, 48000}, {48000, 3}, {16, 16, 16}}),
           batches(c2c, f64, {{2, 20011}, {25, 19, 6}}), batches(c2c, f16, {{1000, 60}}),
           batches(r2c, f32, {{256, 256}, {15, 7, 11}}), batches(r2c, f64, {{6, 19, 25}}),
           batches(r2c, f16, {{256, 60}})}),
    case_name);

INSTANTIATE_TEST_SUITE_P(
    AxesOfLengthOne, Shape,
    cases({batches(c2c, f32, {{1, 1, 1}, {1, 16, 1}}),
           batches(r2c, f32, {{2, 1}, {1, 2}, {2, 2}, {1, 1, 1}, {1, 5, 4}, {4, 1, 5}})}),
    case_name);

INSTANTIATE_TEST_SUITE_P(Sample, ShapeUnderAmdLimits,
                         cases({rows(c2c, f32, {60, 857, 4096, 8191, 16384}),
                                rows(c2c_inverse, f64, {8192}), rows(r2c, f32, {3375}),
                                rows(c2r, f32, {32768}), batches(c2c, f16, {{1000, 60}}),
                                batches(r2c, f32, {{256, 256}})}),
                         case_name);

// The lengths up to `last` with no prime factor over 13.
std::vector<size_t> smooth_lengths(size_t last) {
  std::vector<size_t> lengths{1};
  for (const size_t prime : {2, 3, 5, 7, 11, 13}) {
    for (size_t index = 0; index < lengths.size(); ++index) {
      if (lengths[index] * prime <= last) lengths.push_back(lengths[index] * prime);
    }
  }
  return lengths;
}

std::vector<size_t> all_lengths(size_t last) {
  std::vector<size_t> lengths(last);
  std::iota(lengths.begin(), lengths.end(), 1);
  return lengths;
}

INSTANTIATE_TEST_SUITE_P(LongSmoothSweep, Shape,
                         cases({rows(c2c, f32, smooth_lengths(16384)),
                                rows(c2c, f64, smooth_lengths(8192))}),
                         case_name);

INSTANTIATE_TEST_SUITE_P(LongSweep, Shape,
                         cases({rows(c2c, f32, all_lengths(256)),
                                rows(r2c, f64, all_lengths(256))}),
                         case_name);

INSTANTIATE_TEST_SUITE_P(
    LongLarge, Shape,
    cases({rows(c2c, f32, {1 << 22, 1 << 24, 1000003}), rows(c2c, f64, {4826809, 1000003}),
           rows(c2c, f16, {1 << 22}), rows(r2c, f32, {1 << 23, 4782969, 1000003}),
           batches(c2c, f32, {{5999, 5999}}), batches(r2c, f64, {{108, 108, 180}})}),
    case_name);

}  // namespace
}  // namespace stockade::clients
