// How a kernel carries out its passes.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "plan/methods/methods.hpp"

namespace stockade {

// One block's share of a pass.
struct Tile {
  Method method{};
  std::vector<std::vector<int>> radices{};  // for each axis, in the order they are applied
  int lines = 1;
  // Columns that the next tile transforms again, so that each stores whole sectors at any stride.
  int overlap = 0;
  bool paired = false;  // a real axis is transformed as half as many complex values
  // An odd real axis keeps half the bins of this digit, and the other stages have half the work.
  int pruned_digit = -1;
  // This end goes through shared memory an element at a time, which coalesces very short rows.
  bool staged_load = false;
  bool staged_store = false;
  bool in_registers = false;  // between its sweeps; see kernels::InRegisters
  // Not 0: one thread of a CPU runs the tile, this many lines at a time. It takes one item after
  // another, and reads every twiddle from a table.
  int lanes = 0;

  template <class Wanted>
  [[nodiscard]] bool uses() const {
    return std::holds_alternative<Wanted>(method);
  }
  auto operator<=>(const Tile&) const = default;
};

struct Design {
  std::vector<Tile> tiles;       // one for each pass
  int blocks = 1;                // in a cluster
  int threads = 0;               // in a block
  int resident_blocks = 1;       // that a multiprocessor should hold, which bounds their registers
  int64_t shared_partition = 0;  // bytes of a multiprocessor to keep from its first-level cache
  double cycles = 0;             // estimated
  bool built_in = false;         // it runs on a kernel that serves every size
  int64_t blocks_at_once =
      0;             // not 0: a built-in kernel has room in spare memory for so many tiles
  int portions = 0;  // of a pipeline's chunks, like the next two; see kernels/pipeline.hpp
  int lag = 0;
  int ring = 0;
};

// The length of the complex transform that the tile computes along an axis, before any padding.
int64_t complex_length(const Pass& pass, const Tile& tile, size_t axis);

// The length of the transform of one line, and how many of its values shared memory holds.
int64_t line_points(const Tile& tile);
int64_t line_slots(const Tile& tile);

// The bytes of one slot of the tile.
int64_t slot_bytes(const Pass& pass, const Tile& tile);

// How many values of a digit of the first axis the tile keeps.
int kept_values(const Tile& tile, int digit);

// The digit of a real axis whose stage is next to the reals.
int digit_by_reals(const Pass& pass, const Tile& tile);

// How many transforms a cluster, or an independent block, takes side by side.
int columns_of(const Pass& pass, const Tile& tile);

// The lines of a built-in kernel's tile: all along the batch axes before `axis`, and `taken` along
// it.
struct LineBox {
  size_t axis;
  int taken;
};

LineBox line_box(const Pass& pass, const Tile& tile);

// The batch axes from `line_box().axis` on, in units of that box.
std::vector<PassAxis> box_axes(const Pass& pass, const Tile& tile);

// How many clusters, or independent blocks, a launch has.
int64_t cluster_count(const Pass& pass, const Tile& tile);

// Names the choices made, as in "16x16x16 lines 1 threads 256".
std::string to_string(const Design& design);

}  // namespace stockade
