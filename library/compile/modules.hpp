// From kernels' names to loaded code.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "compile/kernel_source.hpp"
#include "platform/platform.hpp"

namespace stockade {

struct ModuleRequest {
  KernelName name;
  bool callbacks = false;
  platform::LaunchShape shape;
};

using SharedModule = std::shared_ptr<const platform::Module>;

// The kernels, loaded in the current context. Plans share them. Those that no cache holds compile
// in parallel, if the compiler can.
std::vector<SharedModule> load_modules(std::span<const ModuleRequest> requests);

// The same if nothing has to be compiled, and otherwise none.
std::vector<SharedModule> load_compiled_modules(std::span<const ModuleRequest> requests);

SharedModule load_module(const ModuleRequest& request);

}  // namespace stockade
