// Multiplies output k of the line at index c by exp(-2 pi i k c / order), between two passes.
#pragma once

#include "plan/operations/operation.hpp"

namespace stockade {

struct Twiddle : OperationDefaults {
  int64_t order = 0;
  // lower() sets the rest, which are as in kernels::Twiddled.
  int split = 1;
  int factors = 0;  // for each group of lines
  int groups = 0;
  int group = 1;

  [[nodiscard]] std::string name(End /*end*/) const { return "twiddle " + std::to_string(order); }
  [[nodiscard]] int pitch() const { return factors | 1; }
  [[nodiscard]] int shared_slots() const { return pitch() * groups; }

  static OperationCost cost(TileSize /*tile*/) {
    return {.flops = 8, .table_loads = 1.2, .takes_registers = true};
  }

  [[nodiscard]] std::string wrap(End /*end*/, int first_slot, const std::string& inner) const {
    return instance("Twiddled", first_slot, pitch(), split, group, inner);
  }

  void add_tables(Tables& tables) const { tables.root_order = order; }

  void set_script(kernels::ScriptEnd& /*end*/, kernels::Script& script) const {
    script.twiddle = {factors, divisor(factors), pitch(), script.twiddle.first_slot,
                      split,   divisor(split)};
  }

  auto operator<=>(const Twiddle&) const = default;
};

}  // namespace stockade
