// Links a kernel with the user's LLVM bitcode, or SPIR-V. Old runtimes lack the functions for that,
// so they are looked up by name.
#pragma once

#include <hip/hiprtc.h>

#include <span>
#include <string>

namespace stockade::platform {

// Throws unless the objects are all bitcode or all SPIR-V, and this runtime can link them.
bool is_spirv(std::span<const std::string> objects);

// `program` was compiled as relocatable code, of the objects' kind.
std::string linked(hiprtcProgram program, std::span<const std::string> objects,
                   const std::string& architecture);

}  // namespace stockade::platform
