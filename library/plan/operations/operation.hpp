// An operation is work fused into the load or the store of a pass. Each has a file here, which says
// all that planning needs of it, and a header of the same name in kernels/operations.
#pragma once

#include <cstdint>
#include <string>

#include "kernels/built_in/script.hpp"
#include "plan/emit/type_names.hpp"
#include "plan/kernel/tables.hpp"

namespace stockade {

enum class End { load, store };

inline const char* type_of(End end) { return end == End::load ? "Input" : "Output"; }

inline kernels::WideDivisor wide_divisor(int64_t value) {
  return {static_cast<uint64_t>(value), UINT64_MAX / value};
}

inline kernels::Divisor divisor(int value) {
  return {static_cast<unsigned>(((int64_t{1} << 31) + value - 1) / value)};
}

// The transform whose index an operation depends on; see kernels/operations/scope.hpp.
struct Scope {
  int64_t length = 0;
  bool whole = false;  // it takes several passes; otherwise it is the first axis of the tile

  auto operator<=>(const Scope&) const = default;
};

// The size of the tile that an operation is part of.
struct TileSize {
  int64_t points;  // of a line
  int lines;
};

struct OperationCost {
  double flops = 0;  // for each value, like the next two
  double table_loads = 0;
  double instructions = 0;
  double table_values = 0;  // that one tile reads
  bool takes_registers = false;
};

// What holds for an operation unless it says otherwise. Each also has a name(End) for the plan log.
struct OperationDefaults {
  // The share of a line's elements that memory holds, and whether they keep their alignment there.
  static double share_in_memory() { return 1; }
  static bool keeps_alignment() { return true; }
  static int shared_slots() { return 0; }
  static OperationCost cost(TileSize /*tile*/) { return {}; }

  // The source or sink that applies it to `inner`. Its shared slots start at `first_slot`.
  static std::string wrap(End /*end*/, int /*first_slot*/, const std::string& inner) {
    return inner;
  }
  static void add_tables(Tables& /*tables*/) {}
  static void set_arguments(End /*end*/, kernels::EndArguments& /*arguments*/) {}
  static void set_script(kernels::ScriptEnd& /*end*/, kernels::Script& /*script*/) {}

  auto operator<=>(const OperationDefaults&) const = default;
};

}  // namespace stockade
