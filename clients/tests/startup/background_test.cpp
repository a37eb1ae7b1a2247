// The default: a plan runs at once on the built-in kernels, and a helper process compiles its own.
#include <stockade/stockade.h>
#include <stockade/stockade_hipfft.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <thread>

#include "clients/common/buffers.hpp"
#include "clients/tests/startup/sandbox.hpp"
#include "clients/tests/support/graph.hpp"

namespace stockade::clients {
namespace {

template <class Condition>
bool eventually(Condition condition) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(2);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return true;
}

class Background : public DeviceTest {
 protected:
  [[nodiscard]] size_t cached() const {
    return std::ranges::count(files_in(sandbox / "cache"), ".stockade-kernel",
                              &fs::path::extension);
  }

  // Whether the log has had a line with this text.
  bool logged(const std::string& text) {
    for (const std::string& line : rtc.take_lines()) log_ += line + '\n';
    return log_.find(text) != std::string::npos;
  }

  int compiled() {
    logged("");
    return compilations(log_);
  }

  // Executes until the plan has moved, and returns whether every result had the bits of the first.
  bool stays_the_same_until(const std::string& line, const Problem& problem, const Plan& plan) {
    const Values input = random_input(problem);
    const Values first = result_of(problem, plan, input);
    bool same = is_accurate(problem, first, reference(problem, input));
    const auto run = [&] { same = same && identical(result_of(problem, plan, input), first); };
    EXPECT_TRUE(eventually([&] { return run(), logged(line); })) << log_;
    run();
    return same;
  }

  static constexpr const char* moved = "moves to its own kernels";
  Sandbox sandbox;
  ScopedVariable kernels{"STOCKADE_KERNELS", ""};
  ScopedVariable cache{"STOCKADE_CACHE_DIR", sandbox / "cache"};
  Log rtc{"32", "ROCFFT_LOG_RTC_PATH"};

 private:
  std::string log_;
};

TEST_F(Background, PlanMovesToItsOwnKernelsWithTheSameBits) {
  const Problem problem{{268}, 5, r2c};
  const Plan plan(problem);
  EXPECT_EQ(compiled(), 0);
  EXPECT_TRUE(stays_the_same_until(moved, problem, plan));
  EXPECT_EQ(compiled(), 1);
  EXPECT_EQ(cached(), 1U);
  EXPECT_EQ(waitpid(-1, nullptr, WNOHANG), -1) << "the program has a child";
}

TEST_F(Background, NeedsNoCache) {
  const ScopedVariable no_reading("ROCFFT_RTC_CACHE_READ_DISABLE", "1");
  const ScopedVariable no_writing("ROCFFT_RTC_CACHE_WRITE_DISABLE", "1");
  const Problem problem{{26}, 5};
  EXPECT_TRUE(stays_the_same_until(moved, problem, Plan(problem)));
  EXPECT_EQ(compiled(), 1);
  EXPECT_EQ(cached(), 0U);
}

TEST_F(Background, ProgramThatPlansForEveryExecutionGetsItsKernels) {
  const ScopedVariable no_writing("ROCFFT_RTC_CACHE_WRITE_DISABLE", "1");
  const Problem problem{{33}, 5};
  EXPECT_TRUE(eventually([&] { return transforms_correctly(problem) && logged(moved); }));
  EXPECT_EQ(compiled(), 1);
}

TEST_F(Background, WaitingCompilesAtOnce) {
  const Plan plan({{34}, 5});
  plan.wait_for_kernels();
  EXPECT_TRUE(logged(moved));
  EXPECT_EQ(stockade_plan_wait_for_kernels(nullptr), rocfft_status_failure);

  const Handle handle;
  EXPECT_EQ(stockade_hipfft_wait_for_kernels(handle), HIPFFT_INVALID_PLAN);
  make_plan(handle, {{35}, 5});
  ok(stockade_hipfft_wait_for_kernels(handle));
  EXPECT_EQ(cached(), 2U);
  EXPECT_TRUE(computes(handle, {{35}, 5, c2c_inverse, f32, in_place}));
  EXPECT_EQ(compiled(), 2);
}

TEST_F(Background, BlobHasTheKernelsOfAPlanThatHasNotRun) {
  const auto blob_bytes = [] {
    void* blob = nullptr;
    size_t bytes = 0;
    ok(rocfft_cache_serialize(&blob, &bytes));
    ok(rocfft_cache_buffer_free(blob));
    return bytes;
  };
  const size_t before = blob_bytes();
  const Plan plan({{51}, 5});
  const size_t after = blob_bytes();
  EXPECT_GT(after, before);
  plan.wait_for_kernels();
  EXPECT_EQ(blob_bytes(), after);
}

TEST_F(Background, CaptureWaitsForTheCompiler) {
  const Problem problem{{38}, 5};
  const Handle handle;
  const Stream stream;
  const Buffers buffers(problem);
  make_plan(handle, problem);
  ok(hipfftSetStream(handle, stream));
  const Graph graph(stream, [&] { ok(execute(handle, problem, buffers.pointers())); });
  EXPECT_TRUE(logged(moved));
}

TEST_F(Background, WithoutAHelperABusyPlanCompilesForItself) {
  const ScopedVariable in_process("ROCFFT_RTC_PROCESS", "0");
  const Problem problem{{39}, 5};
  const Plan plan(problem);
  EXPECT_TRUE(transforms_correctly(problem, plan));
  EXPECT_EQ(compiled(), 0);
  EXPECT_TRUE(stays_the_same_until(moved, problem, plan));
}

TEST_F(Background, ShortProgramFindsItsKernelsAtItsNextRun) {
  const Variables variables{{"STOCKADE_KERNELS", ""}, {"STOCKADE_CACHE_DIR", sandbox / "cache"}};
  const Outcome first = sandbox.run({"../tests/short_program"}, variables);
  ASSERT_EQ(first.status, 0) << first.output;
  ASSERT_EQ(compilations(first.output), 1);
  EXPECT_TRUE(eventually([&] { return cached() == 1; }));
  EXPECT_EQ(compilations(sandbox.run({"../tests/short_program"}, variables).output), 0);
}

#ifdef STOCKADE_PLATFORM_HOST
class BackgroundCompiler : public Background {
 protected:
  void compile_by(const std::string& script) {
    write_file(sandbox / "compiler", "#!/bin/sh\n" + script + '\n');
    fs::permissions(sandbox / "compiler", fs::perms::owner_all);
  }

 private:
  ScopedVariable compiler_{"STOCKADE_HOST_COMPILER", sandbox / "compiler"};
};

TEST_F(BackgroundCompiler, ThatFailsLeavesThePlanRunning) {
  compile_by("echo no room; exit 1");
  const Problem problem{{42}, 5};
  const Plan plan(problem);
  EXPECT_TRUE(stays_the_same_until("no room", problem, plan));
  EXPECT_EQ(stockade_plan_wait_for_kernels(plan.handle()), rocfft_status_failure);
  EXPECT_NE(std::string(stockade_last_failure()).find("no room"), std::string::npos);
  EXPECT_TRUE(transforms_correctly(problem, plan));
}

TEST_F(BackgroundCompiler, ThatKillsTheHelperOnceIsTriedAgain) {
  const std::string mark = sandbox / "killed";
  compile_by("mkdir " + mark + " && kill -9 $PPID || exec '" STOCKADE_BUILD_COMPILER "' \"$@\"");
  const Problem problem{{44}, 5};
  EXPECT_TRUE(stays_the_same_until(moved, problem, Plan(problem)));
  EXPECT_TRUE(logged("the helper gave no code"));
}

TEST_F(BackgroundCompiler, IsNotAskedForThousandsOfProblemsThatRunOnce) {
  compile_by("exit 1");
  const DeviceMemory data(8 * 300);
  data.fill(std::byte{0});
  for (size_t length = 100; length < 300; ++length) {
    Plan({{length}, 1, c2c, f32, in_place}).execute({{data.data()}, {data.data()}});
  }
  EXPECT_LE(compiled(), 32);
}

TEST_F(Background, ProgramUnloadsTheLibraryAndEndsWhileTheCompilerRuns) {
  const std::string gate = sandbox / "ended";
  write_file(sandbox / "compiler", "#!/bin/sh\nfor wait in $(seq 1200); do [ -e " + gate +
                                       " ] && exec '" STOCKADE_BUILD_COMPILER
                                       "' \"$@\"; sleep 0.1; done\n");
  fs::permissions(sandbox / "compiler", fs::perms::owner_all);
  const Outcome outcome =
      sandbox.run({"../tests/unloading_host", library_folder() / "libhipfft.so"},
                  {{"STOCKADE_KERNELS", ""},
                   {"STOCKADE_CACHE_DIR", sandbox / "cache"},
                   {"STOCKADE_HOST_COMPILER", sandbox / "compiler"}});
  EXPECT_EQ(outcome.status, 0) << outcome.output;
  EXPECT_EQ(cached(), 0U);
  write_file(gate, "");
  EXPECT_TRUE(eventually([&] { return cached() == 1; }));
}

TEST_F(Background, ChildOfForkGetsKernelsOfItsOwn) {
  const Problem problem{{46}, 5};
  const Plan plan(problem);
  EXPECT_TRUE(transforms_correctly(problem, plan));
  EXPECT_EXIT(_exit(stays_the_same_until(moved, problem, plan) && !HasFailure() ? 0 : 1),
              testing::ExitedWithCode(0), "");
  EXPECT_TRUE(transforms_correctly(problem, plan));
  EXPECT_TRUE(eventually([&] { return cached() == 1; }));
}
#endif

}  // namespace
}  // namespace stockade::clients
