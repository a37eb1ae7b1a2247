#include "platform/graph_share.hpp"

#include <atomic>
#include <cstdlib>
#include <mutex>
#include <thread>
#include <utility>

#include "common/fork_gate.hpp"

namespace stockade::platform {
namespace {

constinit std::atomic<GraphShare*> waiting = nullptr;
constinit std::atomic<bool> has_thread = false;  // that has yet to look at `waiting`
constinit std::mutex releasing;
constinit bool exiting = false;

void release_waiting() {
  const ForkGate gate;
  const std::lock_guard lock(releasing);
  if (exiting) return;
  has_thread = false;
  for (GraphShare* share = waiting.exchange(nullptr); share != nullptr;) {
    delete std::exchange(share, share->next);
  }
}

void stop_releasing() {
  const std::lock_guard lock(releasing);
  exiting = true;
}

}  // namespace

// The runtime has started by now, so this handler runs before those that shut it down.
GraphShare::GraphShare(std::shared_ptr<const void> shared) : resource(std::move(shared)) {
  [[maybe_unused]] static const int registered = std::atexit(stop_releasing);
}

void GraphShare::release(void* share) noexcept {
  auto* newest = static_cast<GraphShare*>(share);
  newest->next = waiting;
  while (!waiting.compare_exchange_weak(newest->next, newest)) {
  }
  if (has_thread.exchange(true)) return;
  try {
    std::thread(release_waiting).detach();
  } catch (const std::exception&) {
    has_thread = false;  // the next release tries again
  }
}

}  // namespace stockade::platform
