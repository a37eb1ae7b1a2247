// Where a process keeps its parts of each stage: in the user's buffers, or in work memory.
#pragma once

#include <vector>

#include "distribute/plan/array.hpp"

namespace stockade::distribute {

// The memory of one part, as it arrives. It has no segments if the part is another process's.
struct Home {
  std::vector<Array> segments;  // no chunk straddles two
  bool transforms_in_place = false;
};

using Homes = std::vector<Home>;  // of the parts of a stage

struct Housing {
  std::vector<Homes> stages;
  bool arrives_in_output = false;  // whether the homes of the last stage are the output bricks
};

// Makes a region of the schedule hold at least `bytes`, and returns the next aligned offset.
int64_t reserve(Schedule& schedule, const Region& region, int64_t bytes);

// Whether every stage can be transformed where it lies.
bool can_halve(const Route& route);

// The route that halved and quartered stages need. If the last stage cannot arrive in the output
// bricks, one more follows it, which only copies within each device.
Route ending_in_output(Route route);

// Whole stages share no memory with their neighbours. Otherwise some of each stage moves into the
// memory that the stage before it leaves first.
Housing house(const Route& route, int process, Stages stages, Schedule& schedule);

}  // namespace stockade::distribute
