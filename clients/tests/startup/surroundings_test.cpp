// The host platform where things go wrong around it: its compiler, its folders, threads and fork.
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "clients/tests/startup/sandbox.hpp"
#include "compile/archive.hpp"
#include "platform/host/runtime.hpp"

namespace stockade::clients {
namespace {

class Surroundings : public testing::Test {
 protected:
  // A compiler that runs the real one, and then `epilogue` with $out as the name of its output.
  [[nodiscard]] std::string compiler_with(const std::string& epilogue) const {
    const fs::path script = sandbox / "compiler";
    write_file(script, "#!/bin/sh\nfor out; do :; done\n" STOCKADE_BUILD_COMPILER " \"$@\"\n" +
                           epilogue + "\n");
    fs::permissions(script, fs::perms::owner_all);
    return script;
  }

  Sandbox sandbox;
};

TEST_F(Surroundings, WhatAFailedCompilerLeavesIsNotCached) {
  for (const char* epilogue : {"kill -9 $$", "exit 1", "truncate -s 5000 \"$out\""}) {
    const Outcome outcome = sandbox.run({"rocfft-bench", "--length", "4"},
                                        {{"STOCKADE_HOST_COMPILER", compiler_with(epilogue)}});
    EXPECT_EQ(outcome.status, 1) << epilogue << outcome.output;
    EXPECT_TRUE(files_in(sandbox.default_cache()).empty()) << epilogue;
  }
}

TEST_F(Surroundings, EntryThatFailsToLoadIsCompiledAgain) {
  EXPECT_EQ(sandbox.compiled_by(one_kernel), 1);
  const fs::path file = files_in(sandbox.default_cache()).at(0);
  const std::string whole = read_file(file);
  const ArchiveEntry entry = read_archive(whole).value().at(0);
  std::string other_machine(entry.code);
  other_machine[18] = 1;
  std::string other_entry(entry.code);
  other_entry[other_entry.find("stockade_kernel")] = 'S';
  for (const std::string& code :
       {std::string(entry.code.substr(0, 5000)), other_machine, other_entry}) {
    write_file(file, write_archive({{entry.key, code}}));
    EXPECT_EQ(sandbox.compiled_by(one_kernel), 1);
    EXPECT_EQ(sandbox.compiled_by(one_kernel), 0);
  }
}

TEST_F(Surroundings, AnyTmpdirAndPathGiveAPlan) {
  write_file(sandbox / "file", "");
  // /proc cannot be written, has no room and allows no execution.
  for (const fs::path& folder :
       {fs::path(), sandbox / "missing", sandbox / "file", fs::path("/proc")}) {
    const Variables variables{
        {"TMPDIR", folder}, {"PATH", folder}, {"STOCKADE_CACHE_DIR", sandbox / "cache"}};
    fs::remove_all(sandbox / "cache");
    EXPECT_EQ(sandbox.compiled_by(one_kernel, variables), 1) << folder;
    EXPECT_EQ(sandbox.compiled_by(one_kernel, variables), 0) << folder;
  }
}

// In a process of its own, which has compiled nothing yet.
void expect_right_after(void (*change)(), const Problem& problem) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const ScopedVariable no_cache("ROCFFT_RTC_CACHE_READ_DISABLE", "1");
  EXPECT_EXIT((change(), std::exit(transforms_correctly(problem) ? 0 : 1)),
              testing::ExitedWithCode(0), "");
}

TEST(Process, WithNoEnvironmentThatIgnoresItsChildrenGetsAPlan) {
  expect_right_after(
      [] {
        unsetenv("PATH");
        std::signal(SIGCHLD, SIG_IGN);
      },
      one_kernel);
}

TEST(Process, WithNoMemoryForAThreadPlansAndRunsOnItsOwn) {
#ifdef __SANITIZE_THREAD__
  GTEST_SKIP() << "the sanitizer ends a program whose threads cannot start";
#endif
  expect_right_after(
      [] {
        pthread_attr_t attributes;
        pthread_attr_init(&attributes);
        pthread_attr_setstacksize(&attributes, size_t{1} << 60);
        pthread_setattr_default_np(&attributes);
      },
      {{65536}, 4});
}

TEST(Process, ForkedWhileAnotherThreadPlansCanPlanThatSize) {
#ifdef __SANITIZE_THREAD__
  GTEST_SKIP() << "the sanitizer does not follow the child of a program with threads";
#endif
  const ScopedVariable no_cache("ROCFFT_RTC_CACHE_READ_DISABLE", "1");
  const Problem problem{{39}};
  const int64_t before = host::count(host::FallibleCall::compile);
  const std::jthread planner([&] { const Plan plan(problem); });
  while (host::count(host::FallibleCall::compile) == before) std::this_thread::yield();
  const pid_t child = fork();
  if (child == 0) {
    alarm(100);
    std::_Exit(transforms_correctly(problem) ? 0 : 1);
  }
  int status = -1;
  ASSERT_EQ(waitpid(child, &status, 0), child);
  EXPECT_EQ(status, 0);
}

// The system marks a program as privileged when its real and effective groups differ as it starts.
[[noreturn]] void start_privileged(const fs::path& program) {
  if (setresgid(getgid() + 1, -1, -1) == 0) execl(program.c_str(), program.c_str(), nullptr);
  std::_Exit(2);
}

TEST_F(Surroundings, PrivilegedProgramIgnoresTheEnvironment) {
  const fs::path program = library_folder() / "../tests/privileged_plan";
#ifdef __SANITIZE_ADDRESS__
  GTEST_SKIP() << "the leak checker cannot trace a privileged program";
#endif
  if (geteuid() != 0) GTEST_SKIP() << "needs root";
  const ScopedVariable compiler("STOCKADE_HOST_COMPILER",
                                compiler_with("touch " + (sandbox / "obeyed").string()));
  const ScopedVariable prefix("GCC_EXEC_PREFIX", sandbox / "missing/");
  const ScopedVariable tuning("STOCKADE_TUNING_FILE", sandbox / "missing");
  const ScopedVariable layers("ROCFFT_LAYER", "1");
  const ScopedVariable trace("ROCFFT_LOG_TRACE_PATH", sandbox / "log");
  GTEST_FLAG_SET(death_test_style, "fast");
  EXPECT_EXIT(start_privileged(program), testing::ExitedWithCode(0), "");
  EXPECT_FALSE(exists(sandbox / "obeyed") || exists(sandbox / "log"));
}

}  // namespace
}  // namespace stockade::clients
