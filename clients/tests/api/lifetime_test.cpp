// Living inside another program: exit order, growth, many plans and the locale.
#include <malloc.h>

#include <clocale>
#include <list>
#include <locale>

#include "clients/tests/api/helpers.hpp"

namespace stockade::clients {
namespace {

using Lifetime = DeviceTest;
using LongLifetime = DeviceTest;
using HugeLifetime = DeviceTest;

// Built before the library is first used, and so destroyed after everything of the library's.
struct Survivors {
  hipfftHandle handle = nullptr;
  rocfft_plan plan = nullptr;

  ~Survivors() {
    if (handle == nullptr) return;
    const bool clean = hipfftDestroy(handle) == HIPFFT_SUCCESS &&
                       rocfft_plan_destroy(plan) == rocfft_status_success &&
                       rocfft_cleanup() == rocfft_status_success;
    if (!clean) std::_Exit(1);
  }
} survivors;

[[noreturn]] void exit_with_live_plans() {
  const Problem problem{{long_length}};
  ok(rocfft_setup());
  ok(hipfftPlan1d(&survivors.handle, long_length, HIPFFT_C2C, 1));
  survivors.plan = create_plan({{131}}).release();
  std::exit(computes(survivors.handle, problem) ? 0 : 2);
}

TEST_F(Lifetime, StaticObjectDestroysItsPlansAtExit) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const ScopedVariable trace("ROCFFT_LAYER", "1");
  EXPECT_EXIT(exit_with_live_plans(), testing::ExitedWithCode(0),
              "hipfftDestroy,plan,0x.*rocfft_cleanup");
}

TEST_F(Lifetime, PlansOutliveEveryCleanup) {
  const Problem problem{{8}, 3};
  const Plan before_setup(problem);
  for (int round = 0; round < 2; ++round) {
    ok(rocfft_setup());
    const Plan after_setup(problem);
    ok(rocfft_cleanup());
    EXPECT_TRUE(transforms_correctly(problem, before_setup));
    EXPECT_TRUE(transforms_correctly(problem, after_setup));
  }
}

constexpr std::array<size_t, 7> common_lengths{2, 8, 400, 512, 1024, 1200, 2048};

TEST_F(LongLifetime, SixtyThreePlansLiveAtOnce) {
  std::list<std::pair<Problem, Handle>> plans;
  for (const size_t length : common_lengths) {
    for (const size_t batch : {3, 4, 512}) {
      for (const auto type : {r2c, c2r, c2c}) {
        auto& [problem, handle] = plans.emplace_back();
        problem = {{length}, batch, type};
        make_plan(handle, problem);
      }
    }
  }
  for (const auto& [problem, handle] : plans) EXPECT_TRUE(computes(handle, problem));
}

struct Footprint {
  int64_t device_bytes = -static_cast<int64_t>(free_device_bytes());
  int64_t heap_bytes = static_cast<int64_t>(mallinfo2().uordblks + mallinfo2().hblkhd);
  int64_t descriptors = std::distance(std::filesystem::directory_iterator("/proc/self/fd"), {});
};

// How much the process grows in the second half of `count` short lives of real plans.
Footprint growth(size_t count, const std::function<size_t(size_t)>& length_of) {
  const DeviceMemory data(1 << 20);
  data.fill(std::byte{0});
  Footprint halfway;
  for (size_t i = 0; i < count; ++i) {
    if (i == count / 2) halfway = {};
    for (const auto type : {r2c, c2r}) {
      const Problem problem{{length_of(i)}, 3, type};
      const Handle handle;
      make_plan(handle, problem);
      ok(execute(handle, problem, {{data.data()}, {data.data() + data.bytes() / 2}}));
      ok(hipDeviceSynchronize());
    }
  }
  const Footprint end;
  return {end.device_bytes - halfway.device_bytes, end.heap_bytes - halfway.heap_bytes,
          end.descriptors - halfway.descriptors};
}

TEST_F(Lifetime, RepeatedPlansLeaveNothingBehind) {
  const Footprint grown =
      growth(700, [](size_t i) { return common_lengths[i % common_lengths.size()]; });
  EXPECT_LT(grown.heap_bytes, 32 << 10);
  EXPECT_EQ(grown.descriptors, 0);
}

TEST_F(LongLifetime, SixThousandLengthsLeaveLittleBehind) {
  const Footprint grown = growth(6000, [](size_t i) { return i + 1; });
  EXPECT_LT(grown.device_bytes, 256 << 20);
  EXPECT_LT(grown.heap_bytes, 64 << 20);
  EXPECT_EQ(grown.descriptors, 0);
}

std::vector<DeviceMemory> take_all_device_memory() {
  std::vector<DeviceMemory> taken;
  for (size_t bytes = free_device_bytes(); bytes >= 1 << 20;) {
    try {
      taken.emplace_back(bytes);
    } catch (const OutOfDeviceMemory&) {
      bytes /= 2;
    }
  }
  static_cast<void>(hipGetLastError());
  return taken;
}

TEST_F(HugeLifetime, PlanThatFoundNoMemorySucceedsOnceThereIsSome) {
  if (free_device_bytes() < size_t{32} << 30) GTEST_SKIP() << "needs 32 GiB of device memory";
  const Handle handle;
  const auto plan = [&] { return hipfftMakePlan1d(handle, 100000007, HIPFFT_R2C, 1, nullptr); };
  std::vector<DeviceMemory> taken = take_all_device_memory();
  EXPECT_EQ(plan(), HIPFFT_ALLOC_FAILED);
  EXPECT_EQ(hipGetLastError(), hipSuccess);
  taken.clear();
  EXPECT_EQ(plan(), HIPFFT_SUCCESS);
}

struct DecimalComma : std::numpunct<char> {
  [[nodiscard]] char do_decimal_point() const override { return ','; }
  [[nodiscard]] char do_thousands_sep() const override { return '.'; }
  [[nodiscard]] std::string do_grouping() const override { return "\3"; }
};

TEST_F(Lifetime, LocaleNeitherMattersNorChanges) {
  const std::locale commas(std::locale::classic(), new DecimalComma);
  const std::locale previous = std::locale::global(commas);
  std::setlocale(LC_ALL, "de_DE.UTF-8");  // where it is installed
  const std::string c_locale = std::setlocale(LC_ALL, nullptr);

  Log bench("2", "ROCFFT_LOG_BENCH_PATH");
  EXPECT_TRUE(transforms_correctly({.lengths = {1000}, .scale = 0.5}));
  const std::string command = bench.take_lines().at(0);
  EXPECT_TRUE(command.starts_with("rocfft-bench --length 1000 ") && command.ends_with(" 0.5"))
      << command;
  EXPECT_EQ(std::setlocale(LC_ALL, nullptr), c_locale);
  EXPECT_TRUE(std::locale::global(previous) == commas);
}

}  // namespace
}  // namespace stockade::clients
