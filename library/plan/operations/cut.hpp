// Pads a load with zeros or crops a store, where memory holds only a range of an axis. A load can
// take a factor for each index of that range.
#pragma once

#include "plan/operations/operation.hpp"
#include "problem/problem.hpp"

namespace stockade {

using kernels::Factors;

struct Cut : OperationDefaults {
  Range range{};
  int64_t length = 0;  // of the axis at this end
  int64_t stride = 0;  // in scalars
  int64_t period = 0;  // not 0: the end has half the spectrum of this many reals
  Factors factors = Factors::none;
  int64_t first_factor = 0;  // of a window, among the plan's
  bool whole = false;
  bool paired = false;  // lower() sets it

  [[nodiscard]] const char* name(End end) const {
    if (factors == Factors::filter) return "multiply";
    if (factors == Factors::window) return range.count < length ? "window and pad" : "window";
    return end == End::load ? "pad" : "crop";
  }

  [[nodiscard]] double share_in_memory() const {
    return static_cast<double>(range.count) / static_cast<double>(length);
  }

  [[nodiscard]] bool keeps_alignment() const { return range.first % 16 == 0 && period == 0; }

  [[nodiscard]] OperationCost cost(TileSize /*tile*/) const {
    const double loads = factors == Factors::none ? 0 : 1;
    return {.flops = 2 * loads,
            .table_loads = loads,
            .instructions = paired ? 6.0 : 2.0,
            .takes_registers = loads > 0};
  }

  [[nodiscard]] std::string wrap(End end, int /*first_slot*/, const std::string& inner) const {
    return instance(
        "Cut", type_of(end),
        instance("KnownCut", enumerator("Factors", factors), paired, whole, period != 0), inner);
  }

  void set_arguments(End /*end*/, kernels::EndArguments& arguments) const {
    arguments.cut_first = range.first;
    arguments.cut_end = range.first + range.count;
    arguments.cut_shift = range.first * stride;
    if (period != 0) arguments.whole_length = period;
  }

  void set_script(kernels::ScriptEnd& end, kernels::Script& /*script*/) const {
    end.cuts = true;
    end.cut = {factors, paired, whole, period != 0};
  }

  auto operator<=>(const Cut&) const = default;
};

}  // namespace stockade
