// stockade-compile ARCHITECTURE [TYPE RESIDENT_BLOCKS CALLBACKS]...: the library's helper process.
// It puts the kernels in the cache, and writes them to standard output as an archive. It finishes
// even if the program that started it does not.
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <deque>
#include <filesystem>
#include <iostream>
#include <thread>

#include "compile/kernel_cache.hpp"

namespace stockade {
namespace {

void close_inherited_descriptors() {
  std::vector<int> inherited;
  for (const auto& entry : std::filesystem::directory_iterator("/proc/self/fd")) {
    inherited.push_back(std::stoi(entry.path().filename()));
  }
  for (const int descriptor : inherited) {
    if (descriptor > STDERR_FILENO) close(descriptor);
  }
}

// A user's helpers on one machine share a few turns, however many programs they serve. A turn is a
// name among the abstract sockets, which is free again however its holder ends. Nothing listens.
int take_turn() {
  const unsigned turns = std::clamp(std::thread::hardware_concurrency() / 2, 1U, 8U);
  const int holder = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
  const auto give_up = std::chrono::steady_clock::now() + std::chrono::minutes(5);
  while (holder >= 0 && std::chrono::steady_clock::now() < give_up) {
    for (unsigned turn = 0; turn < turns; ++turn) {
      sockaddr_un address{AF_UNIX, {}};
      const std::string name =
          "stockade-compile " + std::to_string(geteuid()) + ' ' + std::to_string(turn);
      std::ranges::copy(name, address.sun_path + 1);
      if (bind(holder, reinterpret_cast<sockaddr*>(&address), sizeof address) == 0 ||
          errno != EADDRINUSE)
        return holder;
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  return holder;
}

// Another helper may have compiled a kernel while this one waited for its turn.
std::string compiled(const std::vector<std::string>& arguments) {
  std::deque<std::string> texts;
  std::vector<ArchiveEntry> entries;
  const int turn = take_turn();
  for (size_t i = 2; i + 2 < arguments.size(); i += 3) {
    const KernelName name{arguments[i], std::stoi(arguments[i + 1])};
    const platform::Target target{arguments[1], arguments[i + 2] == "1"};
    entries.push_back({texts.emplace_back(cache_key(name, target)),
                       texts.emplace_back(*kernel_code(name, target))});
  }
  close(turn);
  return write_archive(entries);
}

}  // namespace
}  // namespace stockade

int main(int argc, char** argv) try {
  // The program need not know of a child, and must not wait for one.
  if (fork() > 0) _exit(0);
  stockade::close_inherited_descriptors();
  setpriority(PRIO_PROCESS, 0, 19);
  return std::cout << stockade::compiled({argv, argv + argc}) << std::flush ? 0 : 1;
} catch (const std::exception& error) {
  std::cout << error.what();
  return 1;
}
