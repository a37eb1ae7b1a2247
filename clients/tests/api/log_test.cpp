// The logs, and the silence without them.
#include <dlfcn.h>

#include <cstdio>
#include <fstream>
#include <thread>

#include "clients/tests/api/helpers.hpp"

namespace stockade::clients {
namespace {

using Logs = DeviceTest;
using Lines = std::vector<std::string>;

bool contains(const std::string& text, const std::string& part) {
  return text.find(part) != std::string::npos;
}

TEST_F(Logs, NothingIsPrintedByDefault) {
  const Log none("0", "ROCFFT_LOG_TRACE_PATH");
  testing::internal::CaptureStdout();
  testing::internal::CaptureStderr();
  const bool right = transforms_correctly({{8}, 3});
  const hipfftResult result = hipfftMakePlan1d(Handle(), 0, HIPFFT_C2C, 1, nullptr);
  EXPECT_EQ(testing::internal::GetCapturedStdout() + testing::internal::GetCapturedStderr(), "");
  EXPECT_TRUE(right);
  EXPECT_EQ(result, HIPFFT_INVALID_SIZE);
}

TEST(Trace, GivesEachCallItsArgumentsAndEachErrorItsReason) {
  Log trace("0x1", "ROCFFT_LOG_TRACE_PATH");
  rocfft_plan_description_set_scale_factor(nullptr, 0.1);
  EXPECT_EQ(trace.take_lines(),
            (Lines{"rocfft_plan_description_set_scale_factor,description,0x0,scale_factor,0.1",
                   "rocfft_plan_description_set_scale_factor failed: description is null"}));
}

TEST(Trace, KeepsTheLinesOfThreadsWhole) {
  Log trace("1", "ROCFFT_LOG_TRACE_PATH");
  std::vector<std::jthread> threads(8);
  for (std::jthread& thread : threads) {
    thread = std::jthread([] {
      for (int i = 0; i < 100; ++i) rocfft_plan_destroy(nullptr);
    });
  }
  threads.clear();
  EXPECT_EQ(trace.take_lines(), Lines(800, "rocfft_plan_destroy,plan,0x0"));
}

TEST(Trace, IsOnlyAppendedTo) {
  const Log trace("1", "ROCFFT_LOG_TRACE_PATH");
  const char* path = std::getenv("ROCFFT_LOG_TRACE_PATH");
  std::ofstream(path) << "earlier\n";
  rocfft_plan_destroy(nullptr);
  hipfftDestroy(nullptr);
  ok(rocfft_setup());
  ok(rocfft_cleanup());
  std::ifstream file(path);
  EXPECT_EQ(std::string(std::istreambuf_iterator<char>(file), {}),
            "earlier\nrocfft_plan_destroy,plan,0x0\nhipfftDestroy,plan,0x0\nrocfft_setup\nrocfft_"
            "cleanup\n");
}

[[noreturn]] void misuse_libhipfft() {
  void* library = dlopen((library_folder() / "libhipfft.so").c_str(), RTLD_NOW);
  const auto estimate =
      reinterpret_cast<decltype(&hipfftEstimate1d)>(dlsym(library, "hipfftEstimate1d"));
  size_t size = 0;
  std::exit(estimate(-5, HIPFFT_C2C, 1, &size));
}

TEST(Trace, OfLibhipfftNeedsNoSetupAndFallsBackToStandardError) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const ScopedVariable layers("ROCFFT_LAYER", "1");
  const ScopedVariable path("ROCFFT_LOG_TRACE_PATH", testing::TempDir() + "no/such/folder");
  EXPECT_EXIT(misuse_libhipfft(), testing::ExitedWithCode(HIPFFT_INVALID_SIZE),
              "hipfftEstimate1d,nx,-5,type,41,.*hipfftEstimate1d failed: nx is less than 1");
}

TEST_F(Logs, BenchCommandRunsTheSameProblem) {
  const std::filesystem::path folder = library_folder() / "../bin";
  if (!exists(folder / "rocfft-bench")) GTEST_SKIP() << "rocfft-bench is not built";
  const ScopedVariable path("PATH", folder.string() + ":" + std::getenv("PATH"));
  for (const Problem& problem : {Problem{{6, 4}, 3, r2c, f64, in_place},
                                 Problem{{8},
                                         3,
                                         c2c_inverse,
                                         f32,
                                         out_of_place,
                                         {.offsets = {3, 5}, .planar = true},
                                         {.distance = 9, .offsets = {1, 2}, .planar = true},
                                         token_scale}}) {
    const std::string command = [&] {
      Log bench("2", "ROCFFT_LOG_BENCH_PATH");
      const Plan plan(problem);
      return bench.take_lines().at(0);
    }();
    std::FILE* bench = popen(command.c_str(), "r");
    std::string output(4096, '\0');
    output.resize(std::fread(output.data(), 1, output.size(), bench));
    EXPECT_EQ(pclose(bench), 0) << command;
    EXPECT_TRUE(contains(output, "Token: " + to_token(problem) + "\n")) << command << "\n"
                                                                        << output;
  }
}

TEST_F(Logs, PlanLayerShowsWhatGetPrintDoes) {
  Log log("8", "ROCFFT_LOG_PLAN_PATH");
  const Plan plan({.lengths = {1024}, .batch = 3});
  std::string logged;
  for (const std::string& line : log.take_lines()) logged += line + "\n";
  testing::internal::CaptureStdout();
  EXPECT_EQ(rocfft_plan_get_print(plan.handle()), rocfft_status_success);
  EXPECT_EQ(testing::internal::GetCapturedStdout(), logged);
  EXPECT_TRUE(contains(logged, "--length 1024") && contains(logged, "stockham")) << logged;
}

TEST_F(Logs, ProfileHasALineForEachExecution) {
  Log profile("4", "ROCFFT_LOG_PROFILE_PATH");
  EXPECT_TRUE(transforms_correctly({{8}, 3}));
  const Lines lines = profile.take_lines();
  ASSERT_EQ(lines.size(), 2U);
  EXPECT_TRUE(lines[0].starts_with("rocfft_execute,duration_ms,")) << lines[0];
  EXPECT_TRUE(contains(lines[0], ",problem,rocfft-bench --length 8 -b 3 ")) << lines[0];
}

}  // namespace
}  // namespace stockade::clients
