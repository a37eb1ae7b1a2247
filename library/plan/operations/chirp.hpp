// Multiplies by exp(-pi i j^2 / n) at both ends of Bluestein's convolution, and pads or cuts to n.
#pragma once

#include "plan/operations/operation.hpp"

namespace stockade {

struct Chirp : OperationDefaults {
  Scope scope;

  [[nodiscard]] const char* name(End /*end*/) const { return scope.whole ? "chirp" : ""; }
  static double share_in_memory() { return 0.5; }

  // Within a tile, all lines and both ends read the same entries.
  [[nodiscard]] OperationCost cost(TileSize tile) const {
    return {
        .flops = 2,
        .table_loads = 0.5,
        .table_values = 0.5 * static_cast<double>(tile.points) * (scope.whole ? tile.lines : 0.5),
        .takes_registers = true};
  }

  [[nodiscard]] std::string wrap(End end, int /*first_slot*/, const std::string& inner) const {
    return instance(
        "Chirped",
        scope.whole ? instance("Whole", type_of(end), 0) : instance("InTile", scope.length), inner);
  }

  void add_tables(Tables& tables) const { tables.chirp_length = scope.length; }

  void set_arguments(End /*end*/, kernels::EndArguments& arguments) const {
    if (scope.whole) arguments.whole_length = scope.length;
  }

  void set_script(kernels::ScriptEnd& end, kernels::Script& /*script*/) const {
    end.chirp = {scope.length, scope.whole};
  }

  auto operator<=>(const Chirp&) const = default;
};

}  // namespace stockade
