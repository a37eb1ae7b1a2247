// Finds the values of a DFT among the reals of a real-to-real transform.
#pragma once

#include <array>

#include "plan/operations/operation.hpp"

namespace stockade {

using kernels::Picking;

struct Pick : OperationDefaults {
  Picking picking{};
  int64_t length = 0;  // of the real-to-real transform
  int64_t stride = 0;
  // These are as in kernels::PickRule. lower() sets `paired`.
  bool reversed = false;
  bool alternating = false;
  bool conjugated = false;
  bool weighted = false;
  bool paired = false;
  bool whole = false;
  bool in_tile = false;  // see kernels::PickedInTile; lower() sets it

  // Whether neighbours in memory go to values that lie far apart.
  [[nodiscard]] bool interleaves() const {
    return picking == Picking::shuffled || picking == Picking::zipped;
  }

  [[nodiscard]] const char* name(End /*end*/) const {
    constexpr std::array names{"shuffle",         "even extension", "odd extension",
                               "quarter wave",    "halfcomplex",    "real parts",
                               "imaginary parts", "quarter wave",   "zip"};
    return names.at(static_cast<size_t>(picking));
  }

  [[nodiscard]] double share_in_memory() const {
    const bool extends = picking == Picking::even_extension || picking == Picking::odd_extension;
    return extends || picking == Picking::real_parts || picking == Picking::imaginary_parts ? 0.5
                                                                                            : 1;
  }

  [[nodiscard]] OperationCost cost(TileSize /*tile*/) const {
    return {.instructions = 6, .takes_registers = !in_tile};
  }

  [[nodiscard]] std::string form(End end) const {
    return instance("KnownPick", type_of(end), whole ? 0 : length, stride == 1 ? 1 : 0,
                    enumerator("Picking", picking), reversed, alternating, conjugated, weighted,
                    paired);
  }

  [[nodiscard]] std::string wrap(End end, int /*first_slot*/, const std::string& inner) const {
    return in_tile ? inner : instance("Picked", form(end), inner);
  }

  void set_arguments(End /*end*/, kernels::EndArguments& arguments) const {
    arguments.r2r_length = length;
    arguments.r2r_stride = stride;
  }

  void set_script(kernels::ScriptEnd& end, kernels::Script& /*script*/) const {
    end.picks = true;
    end.pick = {picking, reversed, alternating, conjugated, weighted, paired, whole};
  }

  auto operator<=>(const Pick&) const = default;
};

}  // namespace stockade
