// The functions of stockade.h that size a problem and explain failures.
#include <dlfcn.h>
#include <stockade/stockade.h>

#include <thread>

#include "clients/tests/api/helpers.hpp"

namespace stockade::clients {
namespace {

using Extensions = DeviceTest;

rocfft_status size_of(const Problem& problem, size_t* bytes,
                      rocfft_plan_description description = nullptr) {
  return stockade_get_work_buffer_size(bytes, problem.placement, problem.type, problem.precision,
                                       problem.lengths.size(), problem.lengths.data(),
                                       problem.batch, description);
}

TEST_F(Extensions, GiveTheWorkSizeOfThePlanWithoutCompiling) {
  const ScopedVariable generic("STOCKADE_KERNELS", "generic");
  size_t total = 0;
  for (const Problem& problem : std::vector<Problem>{{{64}, 3},
                                                     {{long_length}, 2, c2c, f32, in_place},
                                                     {{300, 200}, 1, c2r, f64},
                                                     {{20011}, 2, r2c}}) {
    size_t expected = 0;
    ok(rocfft_plan_get_work_buffer_size(create_plan(problem).get(), &expected));
    size_t bytes = 1;
    ok(size_of(problem, &bytes));
    EXPECT_EQ(bytes, expected) << problem;
    total += bytes;
  }
  EXPECT_GT(total, 0U);

  const ScopedVariable specialized("STOCKADE_KERNELS", "specialized");
  Log compiled("32", "ROCFFT_LOG_RTC_PATH");
  ok(size_of({{77777}, 5}, &total));
  EXPECT_EQ(compiled.take_lines(), std::vector<std::string>{});
}

TEST_F(Extensions, RefuseToSizeWhatPlanningRefuses) {
  size_t bytes = 7;
  EXPECT_EQ(size_of({{8}, 1}, nullptr), rocfft_status_invalid_arg_value);
  EXPECT_EQ(size_of({{8, 8, 8, 8}, 1}, &bytes), rocfft_status_invalid_dimensions);
  EXPECT_EQ(size_of({{8}, 0}, &bytes), rocfft_status_invalid_arg_value);
  const Description description;
  ok(set_strides(description, {}, {.strides = {0}}));
  EXPECT_EQ(size_of({{8}, 1}, &bytes, description), rocfft_status_invalid_strides);
  EXPECT_EQ(bytes, 7U);
}

TEST(StatusNames, AreThoseOfTheEnumerators) {
  EXPECT_STREQ(stockade_status_name(rocfft_status_success), "rocfft_status_success");
  EXPECT_STREQ(stockade_status_name(rocfft_status_invalid_work_buffer),
               "rocfft_status_invalid_work_buffer");
  EXPECT_STREQ(stockade_status_name(-1), "not a rocfft_status");
  EXPECT_STREQ(stockade_hipfft_result_name(HIPFFT_NOT_SUPPORTED), "HIPFFT_NOT_SUPPORTED");
  EXPECT_STREQ(stockade_hipfft_result_name(1000), "not a hipfftResult");
}

TEST_F(Extensions, ExplainTheLastFailureOfEachThread) {
  size_t bytes = 0;
  EXPECT_NE(size_of({{8}, 0}, &bytes), rocfft_status_success);
  std::thread([&] {
    EXPECT_STREQ(stockade_last_failure(), "");
    EXPECT_EQ(stockade_last_failure_cause(), stockade_cause_none);
    EXPECT_NE(size_of({{size_t{1} << 41}, 1}, &bytes), rocfft_status_success);
    EXPECT_EQ(stockade_last_failure_cause(), stockade_cause_limit);
  }).join();
  ok(size_of({{8}, 1}, &bytes));
  EXPECT_STREQ(stockade_last_failure(), "stockade_get_work_buffer_size failed: batch is 0");
  EXPECT_EQ(stockade_last_failure_cause(), stockade_cause_argument);
}

TEST_F(Extensions, ExplainFailuresOfLibhipfft) {
  void* library = dlopen((library_folder() / "libhipfft.so").c_str(), RTLD_NOW);
  ASSERT_NE(library, nullptr) << dlerror();
  const auto estimate =
      reinterpret_cast<decltype(&hipfftEstimate3d)>(dlsym(library, "hipfftEstimate3d"));
  size_t bytes = 0;
  EXPECT_EQ(estimate(8, 0, 8, HIPFFT_C2C, &bytes), HIPFFT_INVALID_SIZE);
  EXPECT_STREQ(stockade_last_failure(), "hipfftEstimate3d failed: ny is less than 1");
  EXPECT_EQ(estimate(1 << 20, 1 << 20, 8, HIPFFT_C2C, &bytes), HIPFFT_INVALID_SIZE);
  EXPECT_STREQ(stockade_last_failure(),
               "hipfftEstimate3d failed: the lengths multiply to more than 2^40 points");
}

TEST(LastFailure, TakesAnySentence) {
  stockade_set_last_failure(stockade_cause_other, std::string(10000, 'x').c_str());
  EXPECT_EQ(stockade_last_failure(), std::string(4095, 'x'));
  stockade_set_last_failure(stockade_cause_memory, stockade_last_failure() + 4090);
  EXPECT_STREQ(stockade_last_failure(), "xxxxx");
  stockade_set_last_failure(stockade_cause_none, nullptr);
  EXPECT_STREQ(stockade_last_failure(), "");
}

}  // namespace
}  // namespace stockade::clients
