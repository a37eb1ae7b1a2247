// The first load and last store of a kernel: their place in memory and their policies.
#pragma once

#include <cstdint>
#include <string>

#include "kernels/arguments.hpp"
#include "plan/node.hpp"
#include "plan/tile/recipe.hpp"

namespace stockade {

const Pass& pass_at(const Kernel& kernel, End end);
const Tile& tile_at(const Kernel& kernel, End end);

// The strides, lengths and scales that a launch passes for one end; no pointers yet.
kernels::Side side_of(const Kernel& kernel, End end);

// Scalars from the real part of a value to the imaginary part, unless storage is planar.
int64_t imaginary_gap(const Kernel& kernel, End end);

// Whether any index of the kernel could pass 31 bits.
bool needs_wide_indices(const Kernel& kernel);

std::string shares_of(const Pass& pass, const Tile& tile);

// The source or sink in global memory, with the policies of the whole transform around it.
std::string global_end(const Kernel& kernel, End end, Alignment alignment);

std::string type_name(Precision precision);

}  // namespace stockade
