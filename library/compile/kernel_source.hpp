// The text that is compiled for a kernel: the headers of kernels/, then its name.
#pragma once

#include <string>

#include "platform/platform.hpp"

namespace stockade {

struct KernelName {
  std::string type;  // an instantiation of kernels::Kernel
  int resident_blocks = 1;
};

// The few lines that are the kernel's own.
std::string instantiation(const KernelName& name);

std::string kernel_source(const KernelName& name);

// Short text that differs whenever the compiled code could.
std::string cache_key(const KernelName& name, const platform::Target& target);

}  // namespace stockade
