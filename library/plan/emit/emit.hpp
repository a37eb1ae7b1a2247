// Turns a planned kernel into the name of a template in kernels/, with a list of its tables.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "plan/device_limits.hpp"
#include "plan/kernel/steps.hpp"
#include "plan/node.hpp"

namespace stockade {

struct EmittedKernel {
  std::string name;
  int64_t shared_bytes = 0;
  std::vector<Tables> tables;  // for each of parts_of(kernel)
};

// Whether the buffers will start on a multiple of the size of a complex value.
enum class Alignment { complex, scalar };

EmittedKernel emit(const Kernel& kernel, const DeviceLimits& limits, Alignment alignment);

// The two emitters. A specialized kernel has all its steps in its name. A generic one has a name
// that only the precision and callbacks decide, and gets its steps as a script.
EmittedKernel emit_specialized(const Kernel& kernel, const DeviceLimits& limits,
                               Alignment alignment);
EmittedKernel emit_generic(const Kernel& kernel, const DeviceLimits& limits);
kernels::Script script_of(const Pass& pass, const Tile& tile, Tables& tables);

// Adds the tables of the operations and the method. Twiddles are each emitter's own.
void add_tables(const Pass& pass, const Tile& tile, const LoweredPass& lowered, Tables& tables);

}  // namespace stockade
