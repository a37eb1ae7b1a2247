// One phase's work and the exchange after it, as rounds that each handle a chunk of every part.
#pragma once

#include <map>
#include <vector>

#include "distribute/plan/homes.hpp"

namespace stockade::distribute {

using Commands = std::vector<Command>;

// The commands of one round, by device, in the order that a chunk meets them.
struct Round {
  std::map<int, Commands> produce;  // transform, pack, and copy within the device
  std::map<int, Commands> send;     // to other devices of the process, or to the staging
  Commands messages;
  std::map<int, Commands> deliver;  // from the staging
  std::map<int, Commands> consume;  // unpack, and bring home what has waited
};

// Adds the problem to those of the schedule, unless it is there.
Compute compute(Schedule& schedule, const Problem& problem, const Array& from, const Array& to);

struct Redistribution {
  const Phase& from;
  const Phase& to;
  const Homes& sources;
  const Homes& targets;
  int64_t chunk_bytes;
  Network network;
};

// Every process gets the same number of rounds. Round r uses slot and staging r % 2.
std::vector<Round> plan_rounds(const Redistribution& redistribution, Schedule& schedule);

}  // namespace stockade::distribute
