// Multiplies the values that a Pick finds by the twiddles of a real-to-real transform.
#pragma once

#include "plan/operations/operation.hpp"

namespace stockade {

using kernels::Turn;

struct Rotation : OperationDefaults {
  Turn turn{};
  int64_t length = 0;  // of the real-to-real transform
  Powers roots{};      // none for Turn::one_plus_i

  static const char* name(End /*end*/) { return "rotate"; }

  [[nodiscard]] OperationCost cost(TileSize /*tile*/) const {
    const double loads = turn == Turn::by_factors ? 2 : turn == Turn::by_table ? 1 : 0;
    return {.flops = 2 + 3 * loads,
            .table_loads = loads,
            .table_values = turn == Turn::by_table ? static_cast<double>(roots.count) : 0,
            .takes_registers = loads > 0};
  }

  [[nodiscard]] std::string wrap(End end, int /*first_slot*/, const std::string& inner) const {
    return instance("Rotated",
                    instance("KnownTurn", type_of(end), enumerator("Turn", turn),
                             turn == Turn::by_table ? length : 0),
                    inner);
  }

  void add_tables(Tables& tables) const {
    tables.rotation = roots;
    tables.rotation_in_factors = turn == Turn::by_factors;
  }

  void set_script(kernels::ScriptEnd& end, kernels::Script& /*script*/) const { end.turn = turn; }

  auto operator<=>(const Rotation&) const = default;
};

}  // namespace stockade
