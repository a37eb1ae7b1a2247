// The defaults and state of the rocfft API, and its answer to each misuse.
#include <cmath>
#include <cstring>
#include <limits>

#include "clients/tests/api/helpers.hpp"

namespace stockade::clients {
namespace {

using Rocfft = DeviceTest;

constexpr size_t huge = std::numeric_limits<size_t>::max();
constexpr auto invalid_value = rocfft_status_invalid_arg_value;

TEST(RocfftVersion, FitsThirtyBytesAndStartsWithThreeNumbers) {
  std::array<char, 30> text{};
  ok(rocfft_get_version_string(text.data(), text.size()));
  EXPECT_TRUE(std::string(text.data()).starts_with("1.0.40.stockade-")) << text.data();
  const size_t length = std::strlen(text.data());
  EXPECT_EQ(rocfft_get_version_string(text.data(), length + 1), rocfft_status_success);
  EXPECT_EQ(rocfft_get_version_string(text.data(), length), invalid_value);
  EXPECT_EQ(rocfft_get_version_string(nullptr, 30), rocfft_status_failure);
}

TEST_F(Rocfft, DefaultsArePackedButForRealRowsInPlace) {
  const Layout packed{.strides = {1, 6}, .distance = 24};
  const Layout padded{.strides = {1, 8}, .distance = 32};
  const Layout bins{.strides = {1, 4}, .distance = 16};
  for (const Problem& forward :
       {Problem{{6, 4}, 3, r2c, f64, out_of_place, packed, bins},
        Problem{{6, 4}, 3, r2c, f64, in_place, padded, bins},
        Problem{{8}, 3, r2c, f32, in_place, {.distance = 10}, {.distance = 5}}}) {
    for (const Problem& problem : {forward, reversed(forward)}) {
      EXPECT_TRUE(computes(create_plan(problem).get(), problem));
      EXPECT_TRUE(computes(create_plan(problem, Description()).get(), problem));
    }
  }
}

TEST_F(Rocfft, DefaultDistanceFollowsTheStrides) {
  const Description description;
  ok(set_strides(description, {.strides = {2}}, {.strides = {2}}));
  const Problem apart{{8}, 3, r2c, f32, out_of_place, {{2}, 16}, {{2}, 10}};
  const Problem together{{8}, 3, r2c, f32, in_place, {{2}, 20}, {{2}, 10}};
  EXPECT_TRUE(computes(create_plan(apart, description).get(), apart));
  EXPECT_TRUE(computes(create_plan(together, description).get(), together));
}

TEST_F(Rocfft, StridesThatAreNeverAppliedMayBeAnything) {
  const Description description;
  ok(set_strides(description, {{1, huge, 7}, huge}, {{1, 0, 7}, huge}));
  const Problem problem{.lengths = {8, 1}};
  EXPECT_TRUE(computes(create_plan(problem, description).get(), problem));
}

TEST_F(Rocfft, OffsetsAreApplied) {
  for (const auto placement : {out_of_place, in_place}) {
    for (const size_t out_offset : {3, 5, 6}) {
      for (const auto type : {c2c, r2c, c2r}) {
        EXPECT_TRUE(transforms_correctly(
            {{8}, 3, type, f32, placement, {.offsets = {3}}, {.offsets = {out_offset}}}));
      }
      EXPECT_TRUE(transforms_correctly({{8},
                                        3,
                                        c2c,
                                        f32,
                                        placement,
                                        {.offsets = {3, 5}, .planar = true},
                                        {.offsets = {3, out_offset}, .planar = true}}));
    }
  }
}

TEST_F(Rocfft, EachPlanFollowsTheLayoutInForceWhenItWasMade) {
  const Problem first{.lengths = {4, 4}, .input = {{1, 4}}, .output = {{1, 8}}};
  const Problem second{.lengths = {4, 4}, .input = {{1, 8}}, .output = {{1, 4}}};
  const Description description;
  ok(set_strides(description, first.input, first.output));
  const OwnedPlan first_plan = create_plan(first, description);
  ok(set_strides(description, second.input, second.output));
  EXPECT_TRUE(computes(create_plan(second, description).get(), second));
  EXPECT_TRUE(computes(first_plan.get(), first));
}

TEST_F(Rocfft, NullArraysAndZeroDistancesKeepTheEarlierLayout) {
  const Problem problem{
      .lengths = {8}, .batch = 3, .input = {{2}, 17, {1}}, .output = {{2}, 19}, .scale = 0.25};
  const Description description;
  ok(rocfft_plan_description_set_scale_factor(description, problem.scale));
  ok(rocfft_plan_description_set_data_layout(description, rocfft_array_type_complex_planar,
                                             rocfft_array_type_real, problem.input.offsets.data(),
                                             nullptr, 1, problem.input.strides.data(), 17, 1,
                                             problem.output.strides.data(), 18));
  ok(set_strides(description, {}, {.distance = 19}));
  EXPECT_TRUE(computes(create_plan(problem, description).get(), problem));
}

// Out of place, tiles of such columns overlap and a long axis is reordered on its way.
TEST_F(Rocfft, OutOfPlacePlanTakesOneBufferForBothSides) {
  const Layout columns{{1001}, 1};
  const Layout packed_reals{{1}, 60};
  for (const Problem& problem :
       std::vector<Problem>{{{500}, 1001, c2c, f32, in_place, columns, columns},
                            {{120}, 1001, c2c, f64, in_place, columns, {{1}, 120}},
                            {{60}, 1001, r2c, f32, in_place, packed_reals, {{1}, 31}},
                            {{long_length}, 1, c2c, f32, in_place}}) {
    const Problem planned = placed(problem, out_of_place);
    const Plan plan(planned);
    EXPECT_TRUE(computes(plan.handle(), problem));
    EXPECT_TRUE(computes(plan.handle(), planned));
  }
}

TEST_F(Rocfft, WorkBufferMayBeAbsentLargerOrTakenBack) {
  const Problem problem{.lengths = {long_length}, .placement = in_place};
  const Plan plan(problem);
  const DeviceMemory work(plan.work_bytes() + 100);
  const Info info;
  EXPECT_GT(plan.work_bytes(), 0U);
  EXPECT_EQ(plan.work_bytes() % 16, 0U);
  ok(rocfft_execution_info_set_work_buffer(info, work.data(), work.bytes()));
  work.fill(std::byte{0});
  EXPECT_TRUE(computes(plan.handle(), problem, info));
  const std::vector<std::byte> untouched(work.bytes());
  EXPECT_TRUE(work.download() != untouched);

  ok(rocfft_execution_info_set_work_buffer(info, work.data(), 0));
  work.fill(std::byte{0});
  EXPECT_TRUE(computes(plan.handle(), problem, info));
  EXPECT_TRUE(work.download() == untouched);
}

TEST_F(Rocfft, WorkBufferNeedsNoAlignment) {
  const Problem problem{.lengths = {long_length}, .placement = in_place};
  const Plan plan(problem);
  const DeviceMemory work(plan.work_bytes() + 8);
  const Info info;
  for (const int shift : {1, 4}) {
    ok(rocfft_execution_info_set_work_buffer(info, work.data() + shift, plan.work_bytes()));
    EXPECT_TRUE(computes(plan.handle(), problem, info));
  }
}

class RocfftMisuse : public RefusalTest {
 protected:
  static rocfft_status try_plan(const Problem& problem,
                                rocfft_plan_description description = nullptr) {
    int not_a_plan = 0;
    auto* plan = reinterpret_cast<rocfft_plan>(&not_a_plan);
    const rocfft_status status = rocfft_plan_create(
        &plan, problem.placement, problem.type, problem.precision, problem.lengths.size(),
        problem.lengths.data(), problem.batch, description);
    EXPECT_EQ(plan == nullptr, status != rocfft_status_success);
    if (plan != nullptr) rocfft_plan_destroy(plan);
    return status;
  }

  static rocfft_status try_types(const Problem& problem, int input, int output,
                                 const size_t* offsets = nullptr) {
    const Description description;
    ok(rocfft_plan_description_set_data_layout(description, rocfft_array_type{input},
                                               rocfft_array_type{output}, offsets, nullptr, 0,
                                               nullptr, 0, 0, nullptr, 0));
    return try_plan(problem, description);
  }
};

TEST_F(RocfftMisuse, Sizes) {
  refused(try_plan({}), rocfft_status_invalid_dimensions, "rank");
  refused(try_plan({{8, 8, 8, 8}}), rocfft_status_invalid_dimensions, "rank");
  refused(try_plan({{0}}), invalid_value, "lengths");
  refused(try_plan({{8, 0}}), invalid_value, "lengths");
  refused(try_plan({{8, 8, 0}}), invalid_value, "lengths");
  refused(try_plan({{8}, 0}), invalid_value, "batch");
  for (const auto type : {c2c, r2c, c2r}) {
    refused(try_plan({{huge}, 1, type, f32, in_place}), invalid_value, "length");
    refused(try_plan({{1UL << 32, 1UL << 32}, 1, type}), invalid_value, "length");
    refused(try_plan({{8}, huge, type}), invalid_value, "batch");
  }
}

TEST_F(RocfftMisuse, UnknownEnumerators) {
  for (const int value : {-1, 4}) {
    refused(try_plan({.lengths = {8}, .type = rocfft_transform_type{value}}), invalid_value,
            "transform_type");
    refused(try_plan({.lengths = {8}, .precision = rocfft_precision{value}}), invalid_value,
            "precision");
    refused(try_plan({.lengths = {8}, .placement = rocfft_result_placement{value}}), invalid_value,
            "placement");
  }
}

TEST_F(RocfftMisuse, EveryPairOfArrayTypes) {
  // The digits of the accepted input and output types; 5 is `unset`.
  const std::vector<std::pair<Problem, std::string>> accepted{
      {{{8}, 3, c2c, f32, out_of_place}, "00 01 05 10 11 15 50 51 55"},
      {{{8}, 3, c2c, f32, in_place}, "00 05 11 50 55"},
      {{{8}, 3, r2c, f32, out_of_place}, "23 24 25 53 54 55"},
      {{{8}, 3, r2c, f32, in_place}, "23 25 53 55"},
      {{{8}, 3, c2r, f32, out_of_place}, "32 35 42 45 52 55"},
      {{{8}, 3, c2r, f32, in_place}, "32 35 52 55"}};
  for (const auto& [problem, pairs] : accepted) {
    for (int input = 0; input <= 6; ++input) {
      for (int output = 0; output <= 6; ++output) {
        const std::string pair = std::to_string(input) + std::to_string(output);
        const bool valid = pairs.find(pair) != std::string::npos;
        EXPECT_EQ(try_types(problem, input, output),
                  valid ? rocfft_status_success : rocfft_status_invalid_array_type)
            << problem << " " << pair;
      }
    }
  }
}

TEST_F(RocfftMisuse, Descriptions) {
  const Description description;
  refused(rocfft_plan_description_create(nullptr), invalid_value, "description");
  refused(set_strides(nullptr, {}, {}), invalid_value, "description");
  refused(rocfft_plan_description_set_scale_factor(nullptr, 1), invalid_value, "description");
  refused(rocfft_plan_description_set_scale_factor(description, NAN), invalid_value,
          "scale_factor");
  refused(rocfft_plan_description_set_scale_factor(description, INFINITY), invalid_value,
          "scale_factor");
  ok(set_strides(description, {{1, 4}}, {{1}}));
  refused(try_plan({{4, 4}}, description), rocfft_status_invalid_strides, "out_stride_count");
  ok(set_strides(description, {{1, huge}}, {{1, 4}}));
  refused(try_plan({{4, 4}}, description), invalid_value, "stride");
  EXPECT_EQ(try_types({{8}}, 0, 0, &huge), rocfft_status_invalid_offset);
}

TEST_F(RocfftMisuse, NullPlansAndResults) {
  const Plan plan({.lengths = {8}});
  size_t size = 8;
  rocfft_plan unmade = nullptr;
  refused(rocfft_plan_create(nullptr, in_place, c2c, f32, 1, &size, 1, nullptr), invalid_value,
          "plan");
  refused(rocfft_plan_create(&unmade, in_place, c2c, f32, 1, nullptr, 1, nullptr), invalid_value,
          "lengths");
  refused(rocfft_plan_get_work_buffer_size(nullptr, &size), rocfft_status_failure, "plan");
  refused(rocfft_plan_get_work_buffer_size(plan.handle(), nullptr), invalid_value, "bytes");
  refused(rocfft_plan_get_print(nullptr), rocfft_status_failure, "plan");
  refused(execute(nullptr, {}), rocfft_status_failure, "plan");
  ok(rocfft_plan_destroy(nullptr));
  ok(rocfft_plan_description_destroy(nullptr));
  ok(rocfft_execution_info_destroy(nullptr));
}

TEST_F(RocfftMisuse, Infos) {
  const Info info;
  refused(rocfft_execution_info_create(nullptr), invalid_value, "info");
  refused(rocfft_execution_info_set_stream(nullptr, nullptr), invalid_value, "info");
  refused(rocfft_execution_info_set_work_buffer(nullptr, nullptr, 0), invalid_value, "info");
  refused(rocfft_execution_info_set_work_buffer(info, nullptr, 16),
          rocfft_status_invalid_work_buffer, "buffer");
  for (const auto set :
       {rocfft_execution_info_set_load_callback, rocfft_execution_info_set_store_callback}) {
    refused(set(nullptr, nullptr, nullptr, 0), invalid_value, "info");
    refused(set(info, nullptr, nullptr, 4), invalid_value, "shared_bytes");
  }
}

TEST_F(RocfftMisuse, Buffers) {
  const Plan plan({.lengths = {8}, .batch = 3, .output = {.planar = true}});
  const DeviceMemory memory(1024);
  std::byte* data = memory.data();
  void* pointer = data;
  refused(rocfft_execute(plan.handle(), nullptr, &pointer, nullptr), invalid_value, "input");
  refused(rocfft_execute(plan.handle(), &pointer, nullptr, nullptr), invalid_value, "output");
  refused(execute(plan.handle(), {{}, {data, data}}), invalid_value, "input");
  refused(execute(plan.handle(), {{data}, {data + 256}}), invalid_value, "output");
  refused(execute(plan.handle(), {{data + 2}, {data + 256, data + 512}}), invalid_value, "aligned");

  const Info info;
  ok(rocfft_execution_info_set_load_callback(info, &pointer, nullptr, 0));
  refused(execute(plan.handle(), {{data}, {data + 256, data + 512}}, info), rocfft_status_failure,
          "planar");
}

TEST_F(RocfftMisuse, WorkBufferTooSmall) {
  const Plan plan({.lengths = {long_length}, .placement = in_place});
  const DeviceMemory data(long_length * sizeof(hipfftComplex));
  const DeviceMemory work(plan.work_bytes() - 1);
  const Info info;
  ok(rocfft_execution_info_set_work_buffer(info, work.data(), work.bytes()));
  refused(execute(plan.handle(), {{data.data()}}, info), rocfft_status_invalid_work_buffer,
          "work buffer");
}

}  // namespace
}  // namespace stockade::clients
