// What one process does to follow a route: tasks, each in a queue, and the order among them.
#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <variant>
#include <vector>

#include "common/communicator.hpp"
#include "distribute/plan/route.hpp"
#include "plan/device_limits.hpp"

namespace stockade::distribute {

enum class Area {
  input,    // a buffer of the user's
  output,   // likewise
  home,     // holds a phase's part, or some of it
  spare,    // holds a chunk's transform, or what waits for its home; two, which are taken in turn
  slot,     // holds pieces on their way out and in; two, which rounds take in turn
  staging,  // a slot's twin in host memory, for a network that cannot read a device
};

struct Region {
  int device;
  Area area;
  int number;

  auto operator<=>(const Region&) const = default;
};

struct Address {
  Region region;
  int64_t offset = 0;  // bytes

  Address operator+(int64_t bytes) const { return {region, offset + bytes}; }
};

// A transform or a strided copy, for the engine.
struct LocalProblem {
  int device;
  Problem problem;

  bool operator==(const LocalProblem&) const = default;
};

struct Compute {
  size_t problem;  // in Schedule::problems
  Address from;
  Address to;
};

// Applies a pointwise rule to the first two axes of `box`.
struct Apply {
  Pointwise pointwise;
  Box box;
  Index strides;
  Address data;
};

// Between two devices, or a device and its staging.
struct Copy {
  Address from;
  Address to;
  int64_t bytes;
};

// The n-th send from one process to another meets the n-th receive.
struct Message {
  using Way = Transfer::Way;

  Way way;
  int partner;
  Address data;
  int64_t bytes;
};

// MPI counts in int, so longer messages go in pieces.
inline constexpr int64_t max_message_bytes = int64_t{1} << 30;

using Command = std::variant<Compute, Apply, Copy, Message>;

// Each device has a queue for kernels and one for copies. The network is the calling thread's.
struct Queue {
  enum class Kind { kernels, copies, network };

  Kind kind;
  int device = 0;

  auto operator<=>(const Queue&) const = default;
};

// Commands run in order, except that the messages of a task travel together. A task follows the
// earlier ones of its queue and those that it lists, and nothing else orders them.
struct Task {
  Queue queue;
  std::vector<size_t> after;
  std::vector<Command> commands;
  size_t phase = 0;  // the one that the data is in or is leaving
};

struct Schedule {
  std::vector<Task> tasks;  // in the order to issue them
  std::vector<LocalProblem> problems;
  std::map<Region, int64_t> region_bytes;  // all but the user's; multiples of 256
};

enum class Network { reads_devices, needs_staging };

// Halving the phases saves memory, at the price of copying a quarter of the data once more in each
// redistribution. Quartering saves more, and copies up to half. The other processes see no
// difference.
enum class Phases { whole, halved, quartered };

// Any but Phases::whole needs can_halve(route).
Schedule make_schedule(const Route& route, int process, Network network, Phases phases);

// Halves the phases, or quarters them, if the process would otherwise hold more than three times
// its data.
Schedule make_schedule(const Route& route, int process, Network network);

// The regions of a device, which lie end to end at the start of its work memory.
int64_t own_bytes(const Schedule& schedule, int device);

// Those, and what the engine needs for the local problems.
int64_t work_bytes(const Schedule& schedule, int device, const DeviceLimits& limits);

}  // namespace stockade::distribute
