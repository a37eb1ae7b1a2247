// The cache as programs meet it: what a new process has to compile.
#include <future>

#include "clients/tests/startup/sandbox.hpp"

namespace stockade::clients {
namespace {

class Cache : public DeviceTest {
 protected:
  Sandbox sandbox;

  [[nodiscard]] int compiled(const Variables& variables = {}) const {
    return sandbox.compiled_by(one_kernel, variables);
  }
};

TEST_F(Cache, IsOnByDefaultAndNotAtHome) {
  EXPECT_EQ(compiled(), 1);
  EXPECT_EQ(compiled(), 0);
  EXPECT_EQ(files_in(sandbox.default_cache()).size(), 1U);
  EXPECT_TRUE(files_in(sandbox / "home").empty());
}

TEST_F(Cache, DamagedEntryOrUnsafeFolderCostsOneCompilation) {
  EXPECT_EQ(compiled(), 1);
  fs::resize_file(files_in(sandbox.default_cache()).at(0), 1000);
  EXPECT_EQ(compiled(), 1);
  EXPECT_EQ(compiled(), 0);
  fs::permissions(sandbox.default_cache(), fs::perms::all);
  EXPECT_EQ(compiled(), 1);
}

TEST_F(Cache, EitherSideCanBeTurnedOff) {
  EXPECT_EQ(compiled({{"ROCFFT_RTC_CACHE_WRITE_DISABLE", "1"}}), 1);
  EXPECT_FALSE(fs::exists(sandbox.default_cache()));
  EXPECT_EQ(compiled({{"ROCFFT_RTC_CACHE_READ_DISABLE", "0"}}), 1);
  EXPECT_EQ(compiled({{"ROCFFT_RTC_CACHE_WRITE_DISABLE", "1"}}), 0);
  EXPECT_EQ(compiled({{"ROCFFT_RTC_CACHE_READ_DISABLE", "1"}}), 1);
}

TEST_F(Cache, StaysWithinItsSize) {
  EXPECT_EQ(compiled({{"STOCKADE_CACHE_MEGABYTES", "0"}}), 1);
  EXPECT_TRUE(files_in(sandbox.default_cache()).empty());
}

TEST_F(Cache, PathsThatHoldNothingStillGivePlans) {
  fs::create_directory(sandbox / "read-only");
  fs::permissions(sandbox / "read-only", fs::perms::owner_read | fs::perms::owner_exec);
  for (const fs::path& path : {fs::path(":memory:"), fs::path("/dev/null"),
                               sandbox / "missing/cache.db", sandbox / "read-only/cache.db"}) {
    EXPECT_EQ(compiled({{"ROCFFT_RTC_CACHE_PATH", path}}), 1) << path;
  }
  EXPECT_TRUE(fs::is_character_file("/dev/null"));
  EXPECT_FALSE(fs::exists(sandbox / "missing") || fs::exists(sandbox.default_cache()));
}

TEST_F(Cache, SixteenProcessesShareAPathAndLeaveItsFileIntact) {
  const fs::path database = sandbox / "cache.db";
  const std::string content = "SQLite format 3, or what is left of it";
  write_file(database, content);
  const Variables shared{{"ROCFFT_RTC_CACHE_PATH", database}};
  std::vector<std::future<int>> processes(16);
  for (auto& process : processes) {
    process = std::async(std::launch::async, [&] { return compiled(shared); });
  }
  for (auto& process : processes) EXPECT_LE(process.get(), 1);

  EXPECT_EQ(read_file(database), content);
  EXPECT_EQ(files_in(sandbox / "cache.db.stockade").size(), 1U);
  EXPECT_EQ(compiled(shared), 0);
  EXPECT_EQ(compiled({{"ROCFFT_RTC_SYS_CACHE_PATH", database}}), 0);
}

TEST_F(Cache, ThreadsThatWantOneKernelCompileItOnce) {
  const ScopedVariable empty_cache("STOCKADE_CACHE_DIR", sandbox / "cache");
  const ScopedVariable no_reading("ROCFFT_RTC_CACHE_READ_DISABLE", "1");
  Log rtc("32", "ROCFFT_LOG_RTC_PATH");
  std::vector<std::future<Plan>> plans(8);
  for (auto& plan : plans) {
    plan = std::async(std::launch::async, [] { return Plan({.lengths = {22}}); });
  }
  for (auto& plan : plans) EXPECT_TRUE(transforms_correctly({.lengths = {22}}, plan.get()));
  EXPECT_EQ(compilations(rtc), 1);
}

}  // namespace
}  // namespace stockade::clients
