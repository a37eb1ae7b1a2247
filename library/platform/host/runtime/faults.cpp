// Fault injection, for tests of how failures are handled.
#include <array>
#include <atomic>

#include "platform/host/runtime.hpp"

namespace stockade::host {
namespace {

struct Counter {
  std::atomic<int64_t> next = 0;
  std::atomic<int64_t> failing = -1;
};

Counter& counter(FallibleCall operation) {
  static constinit std::array<Counter, 3> counters;
  return counters.at(static_cast<size_t>(operation));
}

}  // namespace

bool should_fail(FallibleCall operation) {
  return counter(operation).next++ == counter(operation).failing;
}

void fail_nth(FallibleCall operation, int64_t n) {
  counter(operation).failing = n < 0 ? -1 : count(operation) + n;
}

int64_t count(FallibleCall operation) { return counter(operation).next; }

}  // namespace stockade::host
