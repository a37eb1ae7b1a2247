// Spells a planned kernel out as the name of a template instantiation, and lists its tables.
#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <vector>

#include "plan/device_limits.hpp"
#include "plan/node.hpp"

namespace stockade {

// exp(-2 pi i j step / order) for j < count.
struct Powers {
  int64_t order;
  int64_t step;
  int64_t count;

  auto operator<=>(const Powers&) const = default;
};

// The spectrum of a chirp of `length` points padded to `padded`, in rows of `pitch` values.
struct Convolution {
  int64_t length = 0;  // 0 if the kernel has none
  int64_t padded = 0;
  int64_t pitch = 0;

  auto operator<=>(const Convolution&) const = default;
};

struct Tables {
  std::vector<Powers> twiddles;  // one table holds them all, end to end
  int64_t twiddle_order = 0;     // between passes
  int64_t chirp_length = 0;
  Convolution convolution;
  std::vector<int> cycle;  // the lengths of its axes
  std::vector<uint16_t> permutation;
};

struct Recipe {
  std::string name;
  int64_t shared_bytes = 0;
  std::vector<Tables> tables;  // for each of parts_of(kernel)
};

// Adds the tables of a pass that do not depend on its layout.
void note_tables(const Pass& pass, const Tile& tile, Tables& tables);

// Whether the buffers will start on a multiple of the size of a complex value.
enum class Alignment { complex, scalar };

Recipe write_recipe(const Kernel& kernel, const DeviceLimits& limits, Alignment alignment);

}  // namespace stockade
