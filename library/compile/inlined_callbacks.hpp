// Callbacks whose code the user gives at plan time, and which become part of the kernels.
#pragma once

#include <string>

#include "compile/kernel_source.hpp"
#include "plan/node.hpp"

namespace stockade {

struct InlinedCallback {
  std::string name{};  // an identifier, or empty if there is no callback
  std::string code{};
  bool is_source = false;  // or else the platform's intermediate form
};

struct InlinedCallbacks {
  InlinedCallback load;
  InlinedCallback store;

  [[nodiscard]] bool empty() const { return load.name.empty() && store.name.empty(); }
};

// Gives the name the code of those that the kernel calls, as the templates UserLoad and UserStore.
void add_callbacks(const Kernel& kernel, const InlinedCallbacks& callbacks, KernelName& name);

}  // namespace stockade
