// Fields through the rocFFT interface, within one process.
#include <stockade/stockade.h>

#include <functional>
#include <string>

#include "clients/tests/api/helpers.hpp"
#include "clients/tests/distribute/cases.hpp"

namespace stockade::clients {
namespace {

constexpr Quad y_slabs{1, 2, 1, 1};
constexpr Quad z_slabs{1, 1, 2, 1};

using Bricks = ManyDevices;
using LongBricks = ManyDevices;

class RandomBricks : public ManyDevices, public testing::WithParamInterface<int> {};

TEST_P(RandomBricks, MatchFftw) {
  for (int seed = 100 * GetParam(); seed < 100 * GetParam() + 6; ++seed) {
    EXPECT_TRUE(spreads_correctly(place(random_case(seed, GetParam(), short_menu)))) << seed;
  }
}

INSTANTIATE_TEST_SUITE_P(Devices, RandomBricks, testing::Range(1, 9));

class BrickSweep : public RandomBricks {
 protected:
  static void check_shard(int cases, const Menu& menu) {
    for (int seed = cases * GetParam(); seed < cases * (GetParam() + 1); ++seed) {
      ASSERT_TRUE(spreads_correctly(place(random_case(seed, 1 + seed % 8, menu)))) << seed;
    }
  }
};

TEST_P(BrickSweep, SmallArraysMatchFftw) { check_shard(50, long_menu); }

TEST_P(BrickSweep, LargeArraysMatchFftw) { check_shard(16, large_menu); }

INSTANTIATE_TEST_SUITE_P(Long, BrickSweep, testing::Range(0, 40));

TEST_F(Bricks, HalvedStagesNeedLessThanAShareOfWorkMemory) {
  const ScopedVariable generic("STOCKADE_KERNELS", "generic");
  const ScopedVariable chunks("STOCKADE_CHUNK_BYTES", "1024");
  int devices = 0;
  check(hipGetDeviceCount(&devices), "hipGetDeviceCount");
  const auto expect_halves = [&](const Problem& problem, const Quad& grid) {
    Case test = place(grid_case(problem, grid, grid));
    test.chunk_bytes = 1024;
    EXPECT_TRUE(spreads_correctly(test));
    const size_t bricks = test.fields.input.size();
    if (static_cast<size_t>(devices) < bricks) return;
    const size_t data =
        std::max(input_side(problem).data_bytes(), output_side(problem).data_bytes());
    EXPECT_LT(plan_with_fields(problem, test.fields).work_bytes(), data / bricks) << test;
  };
  for (const auto type : {c2c, r2c, c2r}) {
    expect_halves({.lengths = {32, 32, 32}, .type = type}, z_slabs);
  }
  expect_halves({.lengths = {32, 32, 64}}, {2, 2, 2, 1});
}

TEST_F(Bricks, BatchSplitNeedsNoWorkMemory) {
  const Case test = place(
      grid_case({.lengths = {6}, .batch = 3, .placement = in_place}, {1, 1, 1, 4}, {1, 1, 1, 4}));
  EXPECT_EQ(plan_with_fields(test.problem, test.fields).work_bytes(), 0U);
  EXPECT_TRUE(spreads_correctly(test));
}

TEST_F(Bricks, DoubleAndHalfPrecision) {
  for (const auto precision : {f16, f64}) {
    const Problem problem{.lengths = {6, 6, 6}, .precision = precision};
    EXPECT_TRUE(spreads_correctly(place(grid_case(problem, z_slabs, z_slabs))));
  }
}

TEST_F(Bricks, FieldOnOneSideOnly) {
  const Layout layout{.strides = {1, 7, 50}, .offsets = {3}};
  Case scatter = place(grid_case({.lengths = {6, 6, 6}}, z_slabs, y_slabs));
  Case gather = scatter;
  scatter.fields.input.clear();
  scatter.problem.input = layout;
  gather.fields.output.clear();
  gather.problem.output = layout;
  EXPECT_TRUE(spreads_correctly(scatter));
  EXPECT_TRUE(spreads_correctly(gather));
}

TEST_F(Bricks, PlanarDataTakesTwoPointersForEachBrick) {
  const Problem problem{
      .lengths = {6, 6, 6}, .input = {.planar = true}, .output = {.planar = true}};
  EXPECT_TRUE(spreads_correctly(place(grid_case(problem, z_slabs, y_slabs))));
}

TEST_F(Bricks, SingleLinesOfCompositeAndPrimeLength) {
  for (const size_t length : {36, 17}) {
    for (const auto type : {c2c, c2c_inverse, r2c, c2r}) {
      const Problem problem{.lengths = {length}, .type = type};
      EXPECT_TRUE(spreads_correctly(place(grid_case(problem, {2, 1, 1, 1}, {2, 1, 1, 1}))));
    }
  }
}

// Two bricks of four rows, as an input and an output field. They have no entry for the batch.
void add_halves_of_a_plane(rocfft_plan_description description) {
  const Owned<rocfft_field, rocfft_field_create, rocfft_field_destroy> field;
  const std::array<size_t, 2> strides{1, 8};
  for (const size_t row : {0, 4}) {
    const std::array<size_t, 2> lower{0, row};
    const std::array<size_t, 2> upper{8, row + 4};
    rocfft_brick brick = nullptr;
    ok(rocfft_brick_create(&brick, lower.data(), upper.data(), strides.data(), 2, 0));
    ok(rocfft_field_add_brick(field, brick));
    ok(rocfft_brick_destroy(brick));
  }
  ok(rocfft_plan_description_add_infield(description, field));
  ok(rocfft_plan_description_add_outfield(description, field));
}

TEST_F(Bricks, ThoseOfASingleTransformNeedNoBatchEntry) {
  const ScopedVariable generic("STOCKADE_KERNELS", "generic");
  const Problem problem{.lengths = {8, 8}, .placement = in_place};
  const Plan plan = plan_with_fields(problem, {}, nullptr, add_halves_of_a_plane);
  const Values input = random_input(problem);
  const DeviceMemory memory(std::vector<std::complex<float>>(input.begin(), input.end()));
  auto* data = memory.data<std::complex<float>>();
  execute_with_fields(plan, {data, data + 32}, {});
  const auto result = memory.download<std::complex<float>>();
  EXPECT_TRUE(is_accurate(problem, {result.begin(), result.end()}, reference(problem, input)));
}

// Slabs of one array on one device, so that pointers can overlap in any way.
TEST_F(Bricks, BuffersThatShareMemoryAreRightOrRefused) {
  const Problem problem{.lengths = {6, 6, 6}};
  const Field slabs = grid_field(input_side(problem), z_slabs, {0, 0});
  const Plan plan = plan_with_fields(problem, {slabs, slabs});
  const Plan in_place_plan = plan_with_fields(placed(problem, in_place), {slabs, slabs});
  const Values input = random_input(problem);
  std::vector<std::complex<float>> host(input.begin(), input.end());
  host.resize(2 * input.size());
  constexpr size_t slab = 108;
  for (const size_t shift : {size_t{0}, size_t{1}, slab, slab + 7}) {
    const DeviceMemory memory(host);
    auto* data = memory.data<std::complex<float>>();
    execute_with_fields(plan, {data, data + slab}, {data + shift, data + shift + slab});
    const auto result = memory.download<std::complex<float>>();
    const Values output(result.begin() + shift, result.begin() + shift + 2 * slab);
    EXPECT_TRUE(is_accurate(problem, output, reference(problem, input))) << shift;

    EXPECT_THROW(execute_with_fields(plan, {data, data}, {data, data + slab - 1}),
                 std::runtime_error);
    EXPECT_THROW(execute_with_fields(in_place_plan, {data, data + 1}, {}), std::runtime_error);
  }
}

// Big enough for a device to be still at work when the next step is issued.
TEST_F(LongBricks, LargeGrids) {
  for (const auto type : {c2c, r2c, c2r}) {
    Case test = grid_case({.lengths = {128, 64, 96}, .type = type, .placement = in_place},
                          {2, 2, 2, 1}, {1, 4, 2, 1});
    test.chunk_bytes = 1 << 17;
    EXPECT_TRUE(spreads_correctly(place(test)));
  }
  const Problem line{.lengths = {1000003}, .precision = f64};
  EXPECT_TRUE(spreads_correctly(place(grid_case(line, {3, 1, 1, 1}, {4, 1, 1, 1}))));
}

class BadBricks : public ManyDevices {
 protected:
  void expect_refusal(const Case& test, const std::string& reason) {
    EXPECT_THROW(plan_with_fields(test.problem, test.fields), std::runtime_error);
    EXPECT_PRED_FORMAT2(testing::IsSubstring, reason, failure_reason());
  }

  // Destroying the description comes between the failure and the test.
  std::string failure_reason() {
    for (const std::string& line : failures_.take_lines()) {
      if (line.find(" failed: ") != std::string::npos) return line;
    }
    return {};
  }

  static Case slabs() { return place(grid_case({.lengths = {6, 6, 6}}, z_slabs, y_slabs)); }

 private:
  Log failures_{"1", "ROCFFT_LOG_TRACE_PATH"};
};

TEST_F(BadBricks, AreRefusedWithAReason) {
  const auto refused_if = [&](const std::function<void(Case&)>& change, const std::string& reason) {
    Case test = slabs();
    change(test);
    expect_refusal(test, reason);
  };
  refused_if([](Case& test) { --test.fields.input[1].lower[2]; }, "overlaps brick 0");
  refused_if([](Case& test) { --test.fields.output[1].extents[0]; },
             "output bricks leave a gap of 18");
  refused_if([](Case& test) { ++test.fields.input[1].lower[2]; }, "leaves the field");
  refused_if([](Case& test) { test.fields.input[0].extents[0] = SIZE_MAX; }, "leaves the field");
  refused_if([](Case& test) { test.fields.input[1].extents[2] = SIZE_MAX; }, "lower bound above");
  refused_if([](Case& test) { test.fields.output[0].strides[2] = SIZE_MAX; }, "2^56");
  refused_if([](Case& test) { test.fields.output[1].strides[0] = 0; }, "brick 1 on");
  refused_if([](Case& test) { test.fields.output[0].strides[1] = 5; }, "two elements in one place");
  refused_if([](Case& test) { test.fields.output[0].device = 1000; }, "device");
  refused_if([](Case& test) { test.fields.output[0].device = -1; }, "device");
  refused_if([](Case& test) { test.problem.type = r2c; },
             "output brick 0 on device 0 of rank 0 leaves");
  refused_if(
      [](Case& test) {
        test.problem.placement = in_place;
        test.fields.output[0].device = 1;
      },
      "its input brick is on another device");
  const ScopedVariable chunks("STOCKADE_CHUNK_BYTES", "8M");
  expect_refusal(slabs(), "STOCKADE_CHUNK_BYTES");
}

TEST_F(BadBricks, BadArgumentsAreRefused) {
  constexpr auto invalid = rocfft_status_invalid_arg_value;
  const Quad zeros{};
  const Quad sixes{6, 6, 6, 6};
  const Description description;
  const Owned<rocfft_field, rocfft_field_create, rocfft_field_destroy> field;
  rocfft_brick brick = nullptr;
  EXPECT_EQ(rocfft_brick_create(nullptr, zeros.data(), sixes.data(), sixes.data(), 2, 0), invalid);
  EXPECT_EQ(rocfft_brick_create(&brick, zeros.data(), nullptr, sixes.data(), 2, 0), invalid);
  EXPECT_EQ(rocfft_brick_create(&brick, zeros.data(), sixes.data(), sixes.data(), 5, 0),
            rocfft_status_invalid_dimensions);
  EXPECT_EQ(rocfft_field_create(nullptr), invalid);
  EXPECT_EQ(rocfft_field_add_brick(field, nullptr), invalid);
  EXPECT_EQ(rocfft_plan_description_add_infield(description, field), invalid);
  EXPECT_EQ(rocfft_plan_description_add_outfield(description, nullptr), invalid);
  EXPECT_EQ(rocfft_plan_description_set_comm(description, rocfft_comm_mpi, nullptr), invalid);
  EXPECT_EQ(rocfft_plan_description_set_comm(nullptr, rocfft_comm_none, nullptr), invalid);
  EXPECT_EQ(rocfft_brick_destroy(nullptr), rocfft_status_success);
  EXPECT_EQ(rocfft_field_destroy(nullptr), rocfft_status_success);
  failure_reason();

  ok(rocfft_brick_create(&brick, zeros.data(), sixes.data(), sixes.data(), 2, 0));
  ok(rocfft_field_add_brick(field, brick));
  ok(rocfft_brick_destroy(brick));
  ok(rocfft_plan_description_add_infield(description, field));
  rocfft_plan plan = nullptr;
  EXPECT_EQ(rocfft_plan_create(&plan, out_of_place, c2c, f32, 2, sixes.data(), 2, description),
            rocfft_status_failure);
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "one for the batch", failure_reason());
  EXPECT_EQ(rocfft_plan_create(&plan, out_of_place, c2c, f32, 3, sixes.data(), 1, description),
            rocfft_status_failure);
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "a dimension for each axis", failure_reason());
}

TEST_F(BadBricks, BadExecutionsAreRefused) {
  const Case test = place(grid_case({.lengths = {6, 6, 6}}, z_slabs, z_slabs));
  const Plan plan = plan_with_fields(test.problem, test.fields);
  const DeviceMemory memory(4096);
  std::array<void*, 2> pointers{memory.data(), memory.data()};
  std::array<void*, 2> one_missing{memory.data(), nullptr};
  const auto execute = [&](void** input, rocfft_execution_info info) {
    return rocfft_execute(plan.handle(), input, pointers.data(), info);
  };
  EXPECT_EQ(execute(one_missing.data(), nullptr), rocfft_status_invalid_arg_value);
  EXPECT_EQ(execute(nullptr, nullptr), rocfft_status_invalid_arg_value);

  const Info short_of_work;
  ok(rocfft_execution_info_set_work_buffer(short_of_work, memory.data(), 16));
  EXPECT_EQ(execute(pointers.data(), short_of_work), rocfft_status_invalid_work_buffer);
}

TEST_F(Bricks, InlinedCallbacksRunOnEveryDevice) {
  static constexpr const char* source = R"(
__device__ float thrice(void* buffer, unsigned long long index, void*, void*) {
  return 3 * static_cast<float*>(buffer)[index];
}
__device__ void halve(void* buffer, unsigned long long index, float2 value, void*, void*) {
  static_cast<float2*>(buffer)[index] = {value.x / 2, value.y / 2};
})";
  for (const auto placement : {out_of_place, in_place}) {
    Case test = place(
        grid_case({.lengths = {6, 6, 6}, .type = r2c, .placement = placement}, z_slabs, z_slabs));
    test.describe = [](rocfft_plan_description description) {
      ok(stockade_plan_description_set_load_source(description, "thrice", source));
      ok(stockade_plan_description_set_store_source(description, "halve", source));
    };
    test.gain = 1.5;
    EXPECT_TRUE(spreads_correctly(test));
  }
}

}  // namespace
}  // namespace stockade::clients
