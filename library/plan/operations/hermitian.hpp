// Memory holds only bins 0 .. n / 2 of a real signal's spectrum, while the tile works on all n.
#pragma once

#include <algorithm>

#include "plan/operations/operation.hpp"

namespace stockade {

struct Hermitian : OperationDefaults {
  Scope scope;
  int64_t real_factor =
      0;                  // not 0: only the bins with k mod real_factor up to half of it take part
  int64_t stride = 0;     // of a whole transform, in scalars
  int64_t top_digit = 0;  // of a whole transform's index, if the tile's axis is that
  bool real_ends = true;  // bins 0 and n / 2 are real

  static const char* name(End end) { return end == End::load ? "unfold" : "fold"; }
  [[nodiscard]] double share_in_memory() const { return real_factor == 1 ? 0.5 : 1; }
  static bool keeps_alignment() { return false; }  // the mirrored half is one element off

  [[nodiscard]] OperationCost cost(TileSize /*tile*/) const {
    return {.takes_registers = scope.whole};
  }

  [[nodiscard]] std::string wrap(End end, int /*first_slot*/, const std::string& inner) const {
    const std::string bins = scope.whole ? instance("Whole", type_of(end), top_digit)
                             : real_factor == 0
                                 ? instance("InTile", scope.length)
                                 : instance("InHalfTile", scope.length, real_factor, type_of(end));
    return instance("Hermitian", bins, real_ends, inner);
  }

  void set_arguments(End /*end*/, kernels::EndArguments& arguments) const {
    if (!scope.whole) return;
    arguments.whole_length = scope.length;
    arguments.whole_stride = stride;
    arguments.real_factor = real_factor;
  }

  void set_script(kernels::ScriptEnd& end, kernels::Script& /*script*/) const {
    end.fold = {scope.length, scope.whole};
    end.real_ends = real_ends;
    end.doubles_all = !scope.whole && real_factor != 0;
    end.fold_factor = wide_divisor(std::max<int64_t>(real_factor, 1));
    end.fold_stride = stride;
  }

  auto operator<=>(const Hermitian&) const = default;
};

}  // namespace stockade
