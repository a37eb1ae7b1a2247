// The text that is compiled for a kernel: the headers of kernels/, then its name.
#pragma once

#include <string>
#include <vector>

#include "platform/platform.hpp"

namespace stockade {

struct KernelName {
  std::string type;  // an instantiation of kernels::Kernel
  int resident_blocks = 1;
  std::string user_source{};                // that it needs before it; see inlined_callbacks.hpp
  std::vector<std::string> user_objects{};  // that are linked into it
};

// The few lines that are the kernel's own.
std::string instantiation(const KernelName& name);

// The same with the objects, which tells it from every other kernel.
std::string identity(const KernelName& name);

std::string kernel_source(const KernelName& name);

// Short text that differs whenever the compiled code could.
std::string cache_key(const KernelName& name, const platform::Target& target);

}  // namespace stockade
