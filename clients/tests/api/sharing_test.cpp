// Layouts and buffers that share memory: the result is right, or the call is refused.
#include <random>

#include "clients/common/buffers.hpp"
#include "clients/tests/api/callbacks.hpp"
#include "clients/tests/api/helpers.hpp"
#include "clients/tests/support/random_problems.hpp"

namespace stockade::clients {
namespace {

using SharedOutputs = RefusalTest;

TEST_F(SharedOutputs, AreRefusedByRocfft) {
  EXPECT_EQ(planning_status({.lengths = {8}, .batch = 2, .type = r2c, .output = {{1}, 4}}),
            rocfft_status_invalid_distance);
  EXPECT_EQ(planning_status({.lengths = {8}, .output = {{0}}}), rocfft_status_invalid_strides);
  EXPECT_EQ(planning_status({.lengths = {4, 3}, .output = {{2, 3}}}),
            rocfft_status_invalid_strides);
}

TEST_F(SharedOutputs, AreRefusedByHipfftWithTheReason) {
  const Handle handle;
  std::array n{8, 8};
  std::array small{4, 4};
  size_t bytes = 0;
  refused(hipfftMakePlanMany(handle, 1, n.data(), n.data(), 1, 8, n.data(), 1, 4, HIPFFT_R2C, 2,
                             &bytes),
          HIPFFT_INVALID_VALUE, "output distance");
  refused(hipfftMakePlanMany(handle, 2, n.data(), n.data(), 1, 64, small.data(), 1, 64, HIPFFT_C2C,
                             1, &bytes),
          HIPFFT_INVALID_VALUE, "output strides");
  refused(hipfftEstimateMany(1, n.data(), n.data(), 1, 8, n.data(), 0, 8, HIPFFT_C2C, 1, &bytes),
          HIPFFT_INVALID_VALUE, "output strides");
}

TEST_F(SharedOutputs, AreNotThoseThatOnlyInterleave) {
  EXPECT_TRUE(transforms_correctly({.lengths = {3, 4}, .output = {{2, 3}}}));
  EXPECT_TRUE(transforms_correctly({.lengths = {8}, .batch = 3, .output = {{3}, 8}}));
  EXPECT_TRUE(transforms_correctly({.lengths = {8}, .batch = 3, .input = {{0}, 1}}));
}

TEST_F(SharedOutputs, DoNotComeOfTheDefaultDistance) {
  const Description description;
  ok(set_strides(description, {{3, 1}}, {{3, 1}}));
  const Problem problem{
      .lengths = {4, 3}, .batch = 2, .input = {{3, 1}, 12}, .output = {{3, 1}, 12}};
  EXPECT_TRUE(computes(create_plan(problem, description).get(), problem));
}

// All planes of a problem lie in one allocation, each at a byte offset that the test chooses.
class SharedBuffers : public DeviceTest {
 protected:
  using Offsets = std::array<size_t, 2>;

  static testing::AssertionResult is_right(const Problem& problem, const Plan& plan, Offsets from,
                                           Offsets to, const Execute& run = {}) {
    const Side input = input_side(problem);
    const Side output = output_side(problem);
    const auto at = [](std::byte* base, Offsets offsets) {
      return Planes{base + offsets[0], base + offsets[1]};
    };
    const auto read = [&](const Side& side, std::vector<std::byte>& bytes, Offsets offsets) {
      Values values;
      for (size_t i = 0; i < side.grid.count(); ++i) {
        const Complex value = view(side, at(bytes.data(), offsets)).load(side.grid.coordinates(i));
        values.emplace_back(value.re, value.im);
      }
      return values;
    };
    std::vector<std::byte> host(std::max({from[0], from[1], to[0], to[1]}) +
                                std::ranges::max(buffer_sizes(problem)));
    const Values values = random_input(problem);
    for (size_t i = 0; i < values.size(); ++i) {
      view(input, at(host.data(), from))
          .store(input.grid.coordinates(i),
                 {static_cast<double>(values[i].real()), static_cast<double>(values[i].imag())});
    }
    const Values expected = reference(problem, read(input, host, from));
    const DeviceMemory memory(host);
    const Pointers pointers{at(memory.data(), from), at(memory.data(), to)};
    if (run) {
      run(pointers);
    } else {
      plan.execute(pointers);
    }
    host = memory.download();
    return is_accurate(problem, read(output, host, to), expected) << problem;
  }
};

TEST_F(SharedBuffers, OutputShiftedAgainstTheInput) {
  const Problem problem{{64}, 100};
  const Plan plan(problem);
  for (const size_t bytes : {4, 8, 64 * 8, 6399 * 8}) {
    EXPECT_TRUE(is_right(problem, plan, {0}, {bytes}));
    EXPECT_TRUE(is_right(problem, plan, {bytes}, {0}));
  }
  const Handle handle;
  make_plan(handle, problem);
  EXPECT_TRUE(is_right(problem, plan, {0}, {8},
                       [&](const Pointers& pointers) { ok(execute(handle, problem, pointers)); }));
}

TEST_F(SharedBuffers, OnePointerWithTwoOffsets) {
  const Problem problem{
      .lengths = {64}, .batch = 100, .input = {.offsets = {3}}, .output = {.offsets = {70}}};
  EXPECT_TRUE(is_right(problem, Plan(problem), {0}, {0}));
}

TEST_F(SharedBuffers, PlanesInCommon) {
  const Problem problem{
      .lengths = {64}, .batch = 100, .input = {.planar = true}, .output = {.planar = true}};
  const Plan plan(problem);
  constexpr size_t plane = 6400 * sizeof(float);
  EXPECT_TRUE(is_right(problem, plan, {0, plane}, {0, 2 * plane}));
  EXPECT_TRUE(is_right(problem, plan, {0, plane}, {plane, 0}));
  const DeviceMemory memory(4 * plane);
  std::byte* data = memory.data();
  EXPECT_EQ(
      execute(plan.handle(), {{data, data + plane}, {data + 2 * plane, data + 2 * plane + 4}}),
      rocfft_status_invalid_arg_value);
}

TEST_F(SharedBuffers, WithCallbacks) {
  const Problem problem{{64}, 100};
  const Plan plan(problem);
  const DeviceMemory ones(std::vector<float>(hungry_values, 1));
  void* function = hungry_callbacks().load;
  void* data = ones.data();
  const Info info;
  ok(rocfft_execution_info_set_load_callback(info, &function, &data, 0));
  EXPECT_TRUE(is_right(problem, plan, {0}, {64 * 50 * 8}, [&](const Pointers& pointers) {
    ok(execute(plan.handle(), pointers, info));
  }));
}

TEST_F(SharedBuffers, WorkBufferInsideTheDataGoesUnused) {
  const Problem problem{.lengths = {64}, .batch = 100, .placement = in_place, .output = {{100}, 1}};
  const Plan plan(problem);
  ASSERT_GT(plan.work_bytes(), 0U);
  EXPECT_TRUE(is_right(problem, plan, {0}, {0}, [&](const Pointers& pointers) {
    plan.execute(pointers, {pointers.input[0] + 16, plan.work_bytes()});
  }));
}

TEST_F(SharedBuffers, ThatOnlyInterleaveStayOnTheFastPath) {
  const ScopedVariable no_cache("ROCFFT_RTC_CACHE_READ_DISABLE", "1");
  const Problem problem{.lengths = {14}, .batch = 100, .input = {{2}}, .output = {{2}}};
  const Plan plan(problem);
  Log rtc("32", "ROCFFT_LOG_RTC_PATH");
  EXPECT_TRUE(is_right(problem, plan, {0}, {8}));
  EXPECT_TRUE(rtc.take_lines().empty());
  EXPECT_TRUE(is_right(problem, plan, {0}, {16}));
  EXPECT_FALSE(rtc.take_lines().empty());
}

TEST_F(SharedBuffers, OfRandomProblemsAtRandomDistances) {
  const ScopedVariable generic("STOCKADE_KERNELS", "generic");
  const ScopedVariable unchecked("STOCKADE_HOST_CHECK", "0");
  RandomProblems problems(16);
  std::mt19937_64 random(16);
  for (int trial = 0; trial < 300; ++trial) {
    const Problem problem = placed(problems.next(20000), out_of_place);
    const size_t span = (std::ranges::max(buffer_sizes(problem)) + 15) / 16 * 16;
    const auto place = [&] { return 8 * (random() % (span / 8)) * (random() % 2); };
    const size_t from = place();
    const size_t to = place();
    const Offsets output = trial % 2 == 0 ? Offsets{to, to + span} : Offsets{to + span, to};
    ASSERT_TRUE(is_right(problem, Plan(problem), {from, from + span}, output)) << trial;
  }
}

}  // namespace
}  // namespace stockade::clients
