// From a kernel's name to loaded code.
#pragma once

#include <memory>

#include "compile/kernel_source.hpp"
#include "platform/platform.hpp"

namespace stockade {

// The kernel, loaded on the current device. Plans share it, and it is compiled only once.
std::shared_ptr<const platform::Module> load_module(const KernelName& name, bool callbacks,
                                                    platform::LaunchShape shape);

}  // namespace stockade
