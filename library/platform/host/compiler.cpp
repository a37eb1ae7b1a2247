#include <fcntl.h>
#include <spawn.h>
#include <sys/utsname.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <vector>

#include "common/error.hpp"
#include "common/scope_exit.hpp"
#include "platform/host/runtime.hpp"
#include "platform/host/scratch_folder.hpp"
#include "platform/platform.hpp"

namespace stockade::platform {
namespace {

std::vector<std::string> command_for(const Target& target) {
  const char* chosen = std::getenv("STOCKADE_HOST_COMPILER");
  std::vector<std::string> command{chosen != nullptr ? chosen : STOCKADE_BUILD_COMPILER,
                                   "-std=c++17",
                                   "-pipe",
                                   "-shared",
                                   "-fPIC",
                                   "-fvisibility=hidden",
                                   "-fno-exceptions",
                                   "-fno-strict-aliasing"};
  // Tests compile many kernels and run each briefly.
  const bool checked = target.architecture == "checked";
  command.emplace_back(checked ? "-O1" : "-O2");
  if (checked) command.emplace_back("-DSTOCKADE_CHECKED=true");
#ifdef STOCKADE_SANITIZE
  command.insert(command.end(), {"-fsanitize=" STOCKADE_SANITIZE, "-fno-sanitize-recover=all",
                                 "-fno-sanitize-address-use-after-scope", "-g1"});
#endif
  return command;
}

// Runs `command`, with no shell, and sends all that it prints to `log`.
void run(std::vector<std::string> command, const std::string& log) {
  std::vector<char*> words;
  words.reserve(command.size() + 1);
  for (std::string& word : command) words.push_back(word.data());
  words.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  const ScopeExit destroy([&] { posix_spawn_file_actions_destroy(&actions); });
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log.c_str(), O_WRONLY | O_CREAT, 0600);
  posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  pid_t child = 0;
  if (const int error = posix_spawnp(&child, words[0], &actions, nullptr, words.data(), environ)) {
    throw Error(Fault::compiler, "cannot run the compiler " + command[0] + ": " +
                                     std::generic_category().message(error));
  }
  while (waitpid(child, nullptr, 0) < 0 && errno == EINTR) {
  }
}

}  // namespace

DeviceLimits usual_limits(const std::string& architecture) {
  if (architecture != "cpu" && architecture != "checked") {
    throw Error(Fault::compiler, "this build compiles for the architecture cpu");
  }
  return named_limits("host").value();
}

std::string compiler_identity(const Target& target) {
  utsname system{};
  uname(&system);
  std::string identity = std::string(system.machine) + ' ' + __VERSION__;
  for (const std::string& word : command_for(target)) identity += ' ' + word;
  return identity;
}

std::string compile(const std::string& source, const Target& target) {
  if (host::should_fail(host::Operation::compile)) {
    throw Error(Fault::compiler, "a test made the compiler fail");
  }
  const ScratchFolder folder;
  std::vector<std::string> command = command_for(target);
  command.insert(command.end(),
                 {folder.write("kernel.cpp", source), "-o", folder.path_of("kernel.so")});
  run(command, folder.path_of("log"));
  // The application may reap children itself, so the result tells of success, not the status.
  std::string code = folder.read("kernel.so");
  if (code.empty()) throw Error(Fault::compiler, command[0] + " failed: " + folder.read("log"));
  return code;
}

}  // namespace stockade::platform
