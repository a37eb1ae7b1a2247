// A child of fork has only the thread that called it, so a lock that another thread held would stay
// locked there. fork therefore waits for the calls in progress, and new calls wait for fork.
#pragma once

namespace stockade {

// Lives as long as a call into the library. Calls may nest.
class ForkGate {
 public:
  ForkGate() noexcept;
  ~ForkGate();
  ForkGate(const ForkGate&) = delete;
  ForkGate& operator=(const ForkGate&) = delete;

  // For a library that has just opened one that it calls. Were that one's gate closed first, a call
  // could wait there while fork waits for it here.
  static void close_first() noexcept;

  // Whether this process comes from a fork that gave up waiting, so that no lock can be trusted.
  static bool was_overrun() noexcept;
};

}  // namespace stockade
