// Turns a planned kernel into the name of a template in kernels/, with its tables and arguments.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "plan/emit/arguments.hpp"
#include "plan/kernel/shared_layout.hpp"

namespace stockade {

struct EmittedKernel {
  std::string name;
  int64_t shared_bytes = 0;
  std::vector<Tables> tables;  // for each of parts_of(kernel), and then for a tile in lanes
  KernelArguments arguments;
};

// Whether the buffers will start on a multiple of the size of a complex value.
enum class Alignment { complex, scalar };

EmittedKernel emit(const Kernel& kernel, const DeviceLimits& limits, Alignment alignment);

// The two emitters. A specialized kernel has all its steps in its name. A built-in one gets them as
// a script, and serves any alignment.
EmittedKernel emit_specialized(const Kernel& kernel, const DeviceLimits& limits,
                               Alignment alignment);
EmittedKernel emit_built_in(const Kernel& kernel, const DeviceLimits& limits);

// One of those for the tile of a kernel in lanes, with the moves of its image around it.
EmittedKernel emit_in_lanes(const Kernel& kernel, const DeviceLimits& limits);

// That of the first pass of a specialized kernel.
SharedLayout shared_layout_of(const Kernel& kernel, const DeviceLimits& limits);

std::string built_in_name(Precision arithmetic, kernels::BuiltInSize size, bool callbacks,
                          bool in_memory = false);

// The rest is what both emitters need.

// The type in kernels/ for numbers of that precision.
std::string real_type(Precision precision, bool with_lanes);

// Tells a script how the end is stored.
void set_storage(const Pass& pass, const Tile& tile, End end, kernels::ScriptEnd& script);

// Adds the tables of the operations and the method.
void add_tables(const Pass& pass, const Tile& tile, const LoweredPass& lowered,
                const SharedLayout& layout, Tables& tables);

// Where the sweep's twiddles lie in their table, which gets them if it lacks them.
int twiddle_offset(const Pass& pass, const Sweep& sweep, Tables& tables);

// The positions on the halved axis at which the items of a pre- or post-process start.
int mirror_span(const Pass& pass, const Sweep& sweep);

// As kernels::Digit.
struct ItemDigit {
  int extent;
  int slot_stride;
  int axis;
  int weight;
};

// The digit that a stage transforms, and those that its items count through, fastest first.
ItemDigit leg_of(const Sweep& sweep, const SharedLayout& layout);
std::vector<ItemDigit> stage_digits(const Sweep& sweep, const SharedLayout& layout,
                                    const std::vector<size_t>& nest);
std::vector<ItemDigit> mirror_digits(const Pass& pass, const Sweep& sweep,
                                     const SharedLayout& layout, int span);

}  // namespace stockade
