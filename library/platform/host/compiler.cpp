#include <fcntl.h>
#include <spawn.h>
#include <sys/utsname.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <sstream>
#include <system_error>
#include <vector>

#include "common/environment.hpp"
#include "common/error.hpp"
#include "common/scope_exit.hpp"
#include "platform/elf.hpp"
#include "platform/host/instruction_set.hpp"
#include "platform/host/runtime.hpp"
#include "platform/host/scratch_folder.hpp"
#include "platform/platform.hpp"

namespace stockade::platform {
namespace {

std::string compiler() {
  const std::string_view chosen = environment::variable("STOCKADE_HOST_COMPILER");
  return std::string(chosen.empty() ? STOCKADE_BUILD_COMPILER : chosen);
}

// Where to find the compiler, and where it finds its assembler and linker.
std::string search_path() {
  const std::string given(environment::variable("PATH"));
  return given + (given.empty() ? "" : ":") + "/usr/local/bin:/usr/bin:/bin";
}

// Empty if it is missing.
std::string compiler_file() {
  const auto runs = [](const std::filesystem::path& file) {
    return access(file.c_str(), X_OK) == 0;
  };
  const std::filesystem::path program = compiler();
  if (program.has_parent_path()) return runs(program) ? program : "";
  std::istringstream folders(search_path());
  for (std::string folder; std::getline(folders, folder, ':');) {
    if (runs(folder / program)) return folder / program;
  }
  return "";
}

std::vector<std::string> command_for(const Target& target) {
  std::vector<std::string> command{compiler(),
                                   "-std=c++17",
                                   "-pipe",
                                   "-shared",
                                   "-fPIC",
                                   "-fvisibility=hidden",
                                   "-fno-exceptions",
                                   "-fno-strict-aliasing",
                                   "-ffp-contract=off"};
  // Tests compile many kernels and run each briefly.
  const bool checked = target.architecture == "checked";
  command.emplace_back(checked ? "-O1" : "-O2");
  if (checked) command.emplace_back("-DSTOCKADE_CHECKED=true");
  if (const InstructionSet* set = instruction_set_named(target.architecture)) {
    std::istringstream flags{std::string(set->flags)};
    for (std::string flag; flags >> flag;) command.push_back(flag);
  }
#ifdef STOCKADE_SANITIZE
  command.insert(command.end(), {"-fsanitize=" STOCKADE_SANITIZE, "-fno-sanitize-recover=all",
                                 "-fno-sanitize-address-use-after-scope", "-g1"});
#endif
  return command;
}

std::vector<char*> pointers_to(std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
  return pointers;
}

// Runs the compiler, with no shell, and sends all that it prints to the folder's "log". Returns its
// wait status, or 0 if the application has reaped it.
int run(std::vector<std::string> command, const ScratchFolder& folder) {
  std::vector<std::string> variables = environment::entries();
  std::erase_if(variables, [](const std::string& entry) {
    return entry.starts_with("PATH=") || entry.starts_with("TMPDIR=");
  });
  variables.insert(variables.end(), {"PATH=" + search_path(), "TMPDIR=" + folder.path_of("")});

  const std::string log = folder.path_of("log");
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  const ScopeExit destroy([&] { posix_spawn_file_actions_destroy(&actions); });
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log.c_str(), O_WRONLY | O_CREAT, 0600);
  posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  pid_t child = 0;
  if (const int error = posix_spawn(&child, compiler_file().c_str(), &actions, nullptr,
                                    pointers_to(command).data(), pointers_to(variables).data())) {
    throw Error(Fault::compiler, "cannot run the compiler " + command[0] + ": " +
                                     std::generic_category().message(error));
  }
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  return status;
}

}  // namespace

DeviceLimits usual_limits(const std::string& architecture) {
  if (const InstructionSet* set = instruction_set_named(architecture))
    return cpu_profile(set->vector_bytes);
  if (architecture != "unchecked" && architecture != "checked") {
    throw Error(Fault::compiler, "this build compiles for the architecture cpu, or one of " +
                                     instruction_set_names());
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

bool has_compiler() { return !compiler_file().empty(); }

std::string compile(const std::string& source, const Target& target,
                    std::span<const std::string> objects) {
  if (!objects.empty())
    throw Error(Fault::compiler, "on the host platform a callback must be given as source");
  if (host::should_fail(host::FallibleCall::compile)) {
    throw Error(Fault::compiler, "a test made the compiler fail");
  }
  const ScratchFolder folder;
  std::vector<std::string> command = command_for(target);
  command.insert(command.end(),
                 {folder.write("kernel.cpp", source), "-o", folder.path_of("kernel.so")});
  const int status = run(command, folder);
  std::string code = folder.read("kernel.so");
  if (status != 0 || !is_whole_elf(code)) {
    const char* outcome = WIFSIGNALED(status) ? " was killed: " : " failed: ";
    throw Error(Fault::compiler, command[0] + outcome + folder.read("log"));
  }
  return code;
}

}  // namespace stockade::platform
