// The threads that run the CPU's kernels.
#include <sched.h>
#include <sys/wait.h>
#include <unistd.h>

#include <thread>

#include "clients/tests/startup/sandbox.hpp"

namespace stockade::clients {
namespace {

class Workers : public DeviceTest {
 protected:
  const Problem large{{256}, 1000};
  const Problem in_chunks{{240, 240}, 9, c2r};

  // By a new thread, since OpenMP keeps workers for each that has asked for any.
  static ptrdiff_t threads_started_by(const Problem& problem, int cores) {
    const auto threads = [] {
      return std::distance(fs::directory_iterator("/proc/self/task"), {});
    };
    const Plan plan(problem);
    ptrdiff_t started = 0;
    std::jthread([&] {
      cpu_set_t allowed = allowed_cores();
      for (int core = 0; CPU_COUNT(&allowed) > cores; ++core) CPU_CLR(core, &allowed);
      sched_setaffinity(0, sizeof allowed, &allowed);
      const ptrdiff_t before = threads();
      EXPECT_TRUE(transforms_correctly(problem, plan));
      started = threads() - before;
    }).join();
    return started;
  }

  static cpu_set_t allowed_cores() {
    cpu_set_t cores{};
    sched_getaffinity(0, sizeof cores, &cores);
    return cores;
  }

 private:
  ScopedVariable unchecked_{"STOCKADE_HOST_CHECK", "0"};
  ScopedVariable generic_{"STOCKADE_KERNELS", "generic"};
};

TEST_F(Workers, KeepToTheAffinity) {
  EXPECT_LE(threads_started_by(large, 1), 0);
  EXPECT_LE(threads_started_by(in_chunks, 1), 0);
  const cpu_set_t cores = allowed_cores();
  if (CPU_COUNT(&cores) < 2 || std::getenv("OMP_NUM_THREADS") != nullptr)
    GTEST_SKIP() << "one thread";
  EXPECT_EQ(threads_started_by(large, 2), 1);
}

TEST_F(Workers, LeaveSmallTransformsToTheCaller) {
  EXPECT_LE(threads_started_by({{256}, 16}, 2), 0);
}

TEST_F(Workers, AreNotMissedAfterFork) {
  ASSERT_TRUE(transforms_correctly(in_chunks));
  const pid_t child = fork();
  if (child == 0) {
    alarm(60);
    _exit(transforms_correctly(large) && transforms_correctly(in_chunks) ? 0 : 1);
  }
  int status = -1;
  waitpid(child, &status, 0);
  EXPECT_EQ(status, 0);
  EXPECT_TRUE(transforms_correctly(large));
}

}  // namespace
}  // namespace stockade::clients
