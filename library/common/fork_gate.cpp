#include "common/fork_gate.hpp"

#include <pthread.h>

#include <atomic>
#include <chrono>
#include <thread>

namespace stockade {
namespace {

// A call may be waiting for the forking thread, as a collective one can through another rank.
constexpr std::chrono::seconds longest_wait{60};
constexpr std::chrono::microseconds pause{200};

constinit std::atomic<int> calling_threads = 0;
constinit std::atomic<int> forking_threads = 0;
constinit std::atomic<bool> overrun = false;
constinit thread_local int depth = 0;
constinit thread_local bool gave_up = false;

// From here to the end of fork this thread counts as nested, so other handlers may call us.
void before_fork() {
  const int own = depth++ > 0 ? 1 : 0;
  ++forking_threads;
  const auto deadline = std::chrono::steady_clock::now() + longest_wait;
  while (calling_threads > own && !gave_up) {
    std::this_thread::sleep_for(pause);
    gave_up = std::chrono::steady_clock::now() > deadline;
  }
}

void in_parent() {
  --depth;
  --forking_threads;
  gave_up = false;
}

void in_child() {
  calling_threads = --depth > 0 ? 1 : 0;
  forking_threads = 0;
  if (gave_up) overrun = true;
}

// fork runs the newest handler first, so a library closes its gate before those that it calls.
[[maybe_unused]] const int registered = pthread_atfork(before_fork, in_parent, in_child);

}  // namespace

ForkGate::ForkGate() noexcept {
  if (depth++ > 0) return;
  for (++calling_threads; forking_threads > 0; ++calling_threads) {
    --calling_threads;
    while (forking_threads > 0) std::this_thread::sleep_for(pause);
  }
}

ForkGate::~ForkGate() {
  if (--depth == 0) --calling_threads;
}

void ForkGate::close_first() noexcept { pthread_atfork(before_fork, in_parent, in_child); }

bool ForkGate::was_overrun() noexcept { return overrun; }

}  // namespace stockade
