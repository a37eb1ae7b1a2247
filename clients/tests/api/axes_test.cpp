// What stockade_plan_create refuses, the next fast length, and bfloat16 through hipFFT.
#include <hipfft/hipfftXt.h>
#include <stockade/stockade.h>

#include <numeric>

#include "clients/tests/api/helpers.hpp"
#include "clients/tests/support/axes.hpp"

namespace stockade::clients {
namespace {

using StatedAxes = DeviceTest;

// The status, and the sentence without the name of the function.
std::pair<rocfft_status, std::string> refusal_of(const stockade_problem& problem,
                                                 rocfft_plan_description description = nullptr) {
  rocfft_plan plan = nullptr;
  const rocfft_status status = stockade_plan_create(&plan, &problem, description);
  EXPECT_EQ(plan, nullptr);
  const std::string sentence = stockade_last_failure();
  size_t bytes = 0;
  EXPECT_EQ(stockade_problem_get_work_buffer_size(&bytes, &problem, description), status);
  return {status, sentence.substr(sentence.find(": ") + 2)};
}

TEST_F(StatedAxes, RefusalNamesTheAxisAtFault) {
  const auto expect = [](stockade_axis second, rocfft_status status, const std::string& reason) {
    const AxesProblem problem{
        {{stockade_axis_real, 8, 1, 1}, second, {stockade_axis_batch, 3, 100, 100}}};
    EXPECT_EQ(refusal_of(problem.stated()), std::pair(status, "axis 1: " + reason));
  };
  expect({stockade_axis_dct2, 0, 8, 8}, rocfft_status_invalid_dimensions, "its length is 0");
  expect({stockade_axis_dct1, 1, 8, 8}, rocfft_status_invalid_dimensions,
         "a DCT-I needs a length of at least 2");
  expect({stockade_axis_real, 4, 8, 8}, rocfft_status_invalid_dimensions,
         "an earlier axis is real too");
  expect({stockade_axis_kind(15), 4, 8, 8}, rocfft_status_invalid_arg_value,
         "its kind is not a stockade_axis_kind");
  expect({stockade_axis_batch, 4, 8, -4}, rocfft_status_invalid_strides,
         "its output stride puts two elements in one place");
  expect({stockade_axis_dst1, SIZE_MAX, 8, 8}, rocfft_status_invalid_arg_value,
         "the lengths multiply to more than 2^40 points");
  expect({stockade_axis_batch, 2, PTRDIFF_MIN, 8}, rocfft_status_invalid_arg_value,
         "a stride is under -2^56");
}

TEST_F(StatedAxes, RefusesWhatIsWrongBesideTheAxes) {
  const AxesProblem valid{{{stockade_axis_dct2, 8, 1, 1}}};
  stockade_problem problem = valid.stated();
  problem.axis_count = STOCKADE_MAX_AXES + 1;
  EXPECT_EQ(refusal_of(problem).second, "axis_count is more than 64");
  problem = valid.stated();
  problem.axes = nullptr;
  EXPECT_EQ(refusal_of(problem).second, "axes is null");

  const Description strided;
  ok(set_strides(strided, {.strides = {2}}, {}));
  EXPECT_EQ(refusal_of(valid.stated(), strided).first, rocfft_status_invalid_strides);
  const Description planar;
  ok(rocfft_plan_description_set_data_layout(planar, rocfft_array_type_complex_planar,
                                             rocfft_array_type_unset, nullptr, nullptr, 0, nullptr,
                                             0, 0, nullptr, 0));
  EXPECT_EQ(refusal_of(valid.stated(), planar).first, rocfft_status_invalid_array_type);

  rocfft_plan plan = nullptr;
  EXPECT_EQ(stockade_plan_create(&plan, nullptr, nullptr), rocfft_status_invalid_arg_value);
  EXPECT_EQ(stockade_plan_create(nullptr, &problem, nullptr), rocfft_status_invalid_arg_value);
}

TEST(NextFastLength, IsTheFirstWhoseTransformHasOnlySmallFactors) {
  const auto is_fast = [](stockade_axis_kind kind, size_t n) {
    if (kind == stockade_axis_dct1 && n == 1) return false;
    size_t rest = logical_length(kind, n);
    const bool paired =
        kind != stockade_axis_complex && kind != stockade_axis_dct1 && kind != stockade_axis_dst1;
    for (size_t common = 0; (common = std::gcd(rest, 210)) > 1;) rest /= common;
    return rest == 1 && (!paired || n % 2 == 0 || n == 1);
  };
  size_t length = 0;
  for (int number = stockade_axis_complex; number <= stockade_axis_hc2r; ++number) {
    const auto kind = stockade_axis_kind(number);
    for (size_t least = 0, expected = 1; least < 1500; ++least) {
      while (expected < least || !is_fast(kind, expected)) ++expected;
      ok(stockade_next_fast_length(&length, kind, least));
      ASSERT_EQ(length, expected) << "kind " << kind << " from " << least;
    }
  }
  ok(stockade_next_fast_length(&length, stockade_axis_complex, (size_t{1} << 40) - 1));
  EXPECT_EQ(length, size_t{1} << 40);
  EXPECT_EQ(stockade_next_fast_length(&length, stockade_axis_complex, SIZE_MAX),
            rocfft_status_invalid_arg_value);
  EXPECT_EQ(stockade_next_fast_length(nullptr, stockade_axis_complex, 5),
            rocfft_status_invalid_arg_value);
}

TEST_F(StatedAxes, HipfftTakesBfloat16) {
  const ScopedVariable generic("STOCKADE_KERNELS", "generic");
  const auto type_of = [](const Side& side) { return hipDataType(side.real() ? 14 : 15); };
  const Layout embedded{.strides = {2, 50}, .distance = 333};
  for (const Problem& problem :
       std::vector<Problem>{{{20, 6}, 3, c2c_inverse, bf16},
                            {{20, 6}, 3, r2c, bf16, in_place},
                            {{21, 6}, 3, c2r, bf16},
                            {{20, 6}, 3, r2c, bf16, out_of_place, embedded, embedded}}) {
    std::array<long long, 2> n{6, static_cast<long long>(problem.lengths[0])};
    std::array<long long, 2> extents{0, 25};
    long long* const embed = problem.input.strides.empty() ? nullptr : extents.data();
    const Handle handle;
    size_t work_bytes = 0;
    ok(hipfftXtMakePlanMany(handle, 2, n.data(), embed, 2, 333, type_of(input_side(problem)), embed,
                            2, 333, type_of(output_side(problem)), 3, &work_bytes,
                            hipDataType(15)));
    EXPECT_TRUE(executes_correctly(problem, [&](const Pointers& at) {
      ok(hipfftXtExec(handle, at.input[0], at.output[0],
                      is_inverse(problem.type) ? HIPFFT_BACKWARD : HIPFFT_FORWARD));
    }));
  }
}

// Halfway between two neighbours the even one wins, and what is not finite stays so.
TEST_F(StatedAxes, Bfloat16RoundsToNearest) {
  const std::vector<uint32_t> singles{0x3f808000, 0x3f818000, 0x3f808001, 0xff7fffff, 0x7f800001};
  const Plan plan = plan_of(packed({{{stockade_axis_batch, singles.size(), 0, 0}},
                                    {stockade_format_single, stockade_format_bfloat16}}));
  const DeviceMemory input(singles);
  const DeviceMemory output(2 * singles.size());
  plan.execute({{input.data()}, {output.data()}});
  EXPECT_EQ(output.download<uint16_t>(),
            (std::vector<uint16_t>{0x3f80, 0x3f82, 0x3f81, 0xff80, 0x7fff}));
}

}  // namespace
}  // namespace stockade::clients
