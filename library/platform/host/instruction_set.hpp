// The vector instructions that kernels can be compiled for.
#pragma once

#include <string>
#include <string_view>

#include "platform/host/lanes.hpp"

namespace stockade::platform {

struct InstructionSet {
  std::string_view name;
  int vector_bytes;
  std::string_view flags;  // for the compiler, with spaces between them
  const LaneCode* lanes;
  bool (*is_present)();
};

// The widest that this machine has, unless STOCKADE_HOST_VECTORS names a narrower one.
const InstructionSet& instruction_set();

// Null for any other name. "cpu" is instruction_set().
const InstructionSet* instruction_set_named(std::string_view name);

// For messages.
std::string instruction_set_names();

}  // namespace stockade::platform
