// The text that is compiled for a kernel: the headers of kernels/, then its name.
#pragma once

#include <string>

namespace stockade {

struct KernelName {
  std::string type;  // an instantiation of kernels::Kernel
  int resident_blocks = 1;
};

// The few lines that are the kernel's own.
std::string instantiation(const KernelName& name);

std::string kernel_source(const KernelName& name);

}  // namespace stockade
