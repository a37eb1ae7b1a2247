// Where a process keeps its parts of each phase: in the user's buffers, or in work memory.
#pragma once

#include <vector>

#include "distribute/plan/array.hpp"

namespace stockade::distribute {

// The memory of one part, as it arrives. It has no segments if the part is another process's.
struct Home {
  std::vector<Array> segments;  // no chunk straddles two
  bool transforms_in_place = false;
};

using Homes = std::vector<Home>;  // of the parts of a phase

struct HomeAssignment {
  std::vector<Homes> phases;
  bool arrives_in_output = false;  // whether the homes of the last phase are the output bricks
};

// Makes a region of the schedule hold at least `bytes`, and returns the next aligned offset.
int64_t reserve(Schedule& schedule, const Region& region, int64_t bytes);

// Whether every phase can be transformed where it lies.
bool can_halve(const Route& route);

// The route that halved and quartered phases need. If the last phase cannot arrive in the output
// bricks, one more follows it, which only copies within each device.
Route ending_in_output(Route route);

// Whole phases share no memory with their neighbours. Otherwise some of each phase moves into the
// memory that the phase before it leaves first.
HomeAssignment assign_homes(const Route& route, int process, Phases phases, Schedule& schedule);

}  // namespace stockade::distribute
