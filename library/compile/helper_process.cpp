#include "compile/helper_process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>
#include <utility>

#include "common/environment.hpp"
#include "common/error.hpp"
#include "common/scope_exit.hpp"
#include "compile/cache_settings.hpp"

namespace stockade {
namespace {

std::vector<char*> pointers_to(std::vector<std::string>& words) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

// In a session of its own, with none of the program's descriptors or signal settings.
int spawn(std::vector<std::string> command, int output, pid_t& child) {
  std::vector<std::string> variables = environment::entries();
  std::erase_if(variables,
                [](const std::string& entry) { return entry.starts_with("ROCFFT_LAYER="); });
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  const ScopeExit destroy([&] {
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
  });
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
  sigset_t signals;
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(&attributes, &signals);
  sigfillset(&signals);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  posix_spawnattr_setflags(&attributes,
                           POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
  return posix_spawn(&child, command[0].c_str(), &actions, &attributes, pointers_to(command).data(),
                     pointers_to(variables).data());
}

}  // namespace

HelperProcess::HelperProcess(std::span<const ModuleRequest> requests,
                             const std::string& architecture)
    : starter_(getpid()) {
  const std::string program = library_folder() / "stockade" / "stockade-compile";
  std::vector<std::string> command{program, architecture};
  for (const ModuleRequest& request : requests) {
    command.insert(command.end(), {request.name.type, std::to_string(request.name.resident_blocks),
                                   request.callbacks ? "1" : "0"});
  }
  std::array<int, 2> ends{-1, -1};
  int error = program[0] != '/' ? ENOENT : pipe2(ends.data(), O_CLOEXEC) != 0 ? errno : 0;
  const ScopeExit close_ends([&] {
    for (const int end : ends) close(end);
  });
  if (error == 0) error = spawn(std::move(command), ends[1], child_);
  if (error != 0)
    throw Error(Fault::compiler,
                "cannot start " + program + ": " + std::generic_category().message(error));
  pipe_ = std::exchange(ends[0], -1);
  fcntl(pipe_, F_SETFL, O_NONBLOCK);
  fcntl(pipe_, F_SETPIPE_SZ, 1 << 18);  // so that most kernels arrive in one poll
}

HelperProcess::~HelperProcess() {
  // After fork the program may have closed the descriptor, and opened another with its number.
  if (getpid() != starter_) return;
  close(pipe_);
  reap();
}

// The program may have reaped it first.
void HelperProcess::reap() {
  if (child_ != 0 && waitpid(child_, nullptr, WNOHANG) != 0) child_ = 0;
}

// After fork, the output is the parent's to read.
std::optional<std::string> HelperProcess::poll() {
  if (getpid() != starter_) return "";
  reap();
  for (std::array<char, 1 << 14> piece{};;) {
    const ssize_t count = read(pipe_, piece.data(), piece.size());
    if (count < 0 && (errno == EAGAIN || errno == EINTR)) return std::nullopt;
    if (count <= 0) return std::move(output_);
    output_.append(piece.data(), count);
  }
}

}  // namespace stockade
