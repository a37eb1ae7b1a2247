#include "clients/run/supervise.hpp"

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <system_error>

namespace stockade::clients {

void throw_system_error(const std::string& subject) {
  throw std::system_error(errno, std::generic_category(), subject);
}

void become(char* const* command) {
  execvp(command[0], command);
  const int reason = errno;
  std::fprintf(stderr, "stockade-run: %s: %s\n", command[0], std::strerror(reason));
  _exit(reason == ENOENT ? 127 : 126);
}

int supervise(char* const* command) {
  sigset_t watched;
  sigset_t before;
  sigemptyset(&watched);
  for (const int number : {SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2})
    sigaddset(&watched, number);
  sigprocmask(SIG_BLOCK, &watched, &before);
  // Were it ignored, the child's status would be thrown away.
  const auto on_child = std::signal(SIGCHLD, SIG_DFL);
  const pid_t child = fork();
  if (child < 0) throw_system_error(command[0]);
  if (child == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);  // the one signal that we cannot pass on
    std::signal(SIGCHLD, on_child);
    sigprocmask(SIG_SETMASK, &before, nullptr);
    become(command);
  }
  int status = 0;
  while (waitpid(child, &status, WNOHANG) == 0) {
    siginfo_t sent{};
    const int number = sigwaitinfo(&watched, &sent);
    // What a terminal sends has reached the child already.
    if (number > 0 && number != SIGCHLD && sent.si_code != SI_KERNEL) kill(child, number);
  }
  return status;
}

void end_as(int status) {
  if (WIFSIGNALED(status)) {
    prctl(PR_SET_DUMPABLE, 0);  // our core would replace the program's
    sigset_t fatal;
    sigemptyset(&fatal);
    sigaddset(&fatal, WTERMSIG(status));
    std::signal(WTERMSIG(status), SIG_DFL);
    sigprocmask(SIG_UNBLOCK, &fatal, nullptr);
    std::raise(WTERMSIG(status));
  }
  _exit(WEXITSTATUS(status));
}

}  // namespace stockade::clients
