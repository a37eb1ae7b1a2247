// Stores the magnitude of each complex value, or its square.
#pragma once

#include "plan/operations/operation.hpp"
#include "problem/problem.hpp"

namespace stockade {

struct Measured : OperationDefaults {
  Measure measure{};

  [[nodiscard]] const char* name(End /*end*/) const {
    return measure == Measure::power ? "power" : "magnitude";
  }
  static double share_in_memory() { return 0.5; }

  [[nodiscard]] OperationCost cost(TileSize /*tile*/) const {
    return {.flops = measure == Measure::power ? 4.0 : 20.0};
  }

  [[nodiscard]] std::string wrap(End /*end*/, int /*first_slot*/, const std::string& inner) const {
    return instance("Measured", instance("KnownMeasure", enumerator("Measure", measure)), inner);
  }

  void set_script(kernels::ScriptEnd& end, kernels::Script& /*script*/) const {
    end.measure = measure;
  }

  auto operator<=>(const Measured&) const = default;
};

}  // namespace stockade
