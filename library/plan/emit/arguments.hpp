// What a launch tells a kernel, but for the addresses of buffers and tables.
#pragma once

#include <variant>

#include "kernels/lanes/arguments.hpp"
#include "plan/node.hpp"

namespace stockade {

using KernelArguments = std::variant<kernels::PassArguments, kernels::ScriptArguments,
                                     kernels::PipelineArguments, kernels::LaneArguments>;

// Without a script, which emit_built_in() adds.
KernelArguments arguments_of(const Kernel& kernel);

// Scalars from one element to the next along axes[0], where a pair of reals is one element.
int64_t first_stride(const Pass& pass, const Tile& tile, End end);

// Scalars from the real part of a value to the imaginary part, unless storage is planar.
int64_t imaginary_gap(const Pass& pass, const Tile& tile, End end);

// A kernel finds its first batch axes in its arguments, and the others in a table.
void set_near_batch(const Pass& pass, std::span<const PassAxis> axes, End end,
                    kernels::EndArguments& arguments);
void set_far_batch(const Pass& pass, std::span<const PassAxis> axes, End end, Tables& tables);

}  // namespace stockade
