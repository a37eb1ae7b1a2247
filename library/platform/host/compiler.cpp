#include <fcntl.h>
#include <spawn.h>
#include <sys/utsname.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <sstream>
#include <system_error>
#include <vector>

#include "common/error.hpp"
#include "common/scope_exit.hpp"
#include "platform/host/built_in.hpp"
#include "platform/host/runtime.hpp"
#include "platform/host/scratch_folder.hpp"
#include "platform/platform.hpp"

namespace stockade::platform {
namespace {

std::string compiler() {
  const char* chosen = std::getenv("STOCKADE_HOST_COMPILER");
  return chosen != nullptr && *chosen != '\0' ? chosen : STOCKADE_BUILD_COMPILER;
}

std::vector<std::string> command_for(const Target& target) {
  std::vector<std::string> command{
      compiler(), "-std=c++17",          "-pipe",           "-shared",
      "-fPIC",    "-fvisibility=hidden", "-fno-exceptions", "-fno-strict-aliasing"};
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

bool has_compiler() {
  const auto runs = [](const std::filesystem::path& file) {
    return access(file.c_str(), X_OK) == 0;
  };
  const std::filesystem::path program = compiler();
  if (program.has_parent_path()) return runs(program);
  const char* path = std::getenv("PATH");
  std::istringstream folders(path != nullptr ? path : "/bin:/usr/bin");
  for (std::string folder; std::getline(folders, folder, ':');) {
    if (runs(folder / program)) return true;
  }
  return false;
}

// What is built in does not look for races.
bool is_built_in(const std::string& type, const Target& target) {
  return built_in_entry(type) != nullptr && (target.architecture != "checked" || !has_compiler());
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
