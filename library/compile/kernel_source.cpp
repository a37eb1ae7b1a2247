#include "compile/kernel_source.hpp"

#include "compile/archive.hpp"

namespace stockade {
namespace {

constexpr const char* kernel_headers =
#include "kernel_source.inc"
    ;

}  // namespace

// The type is part of every function's name, and a short one compiles a twentieth faster.
std::string instantiation(const KernelName& name) {
  return name.user_source + "namespace stockade::kernels {\nstruct Planned : " + name.type +
         " {};\n}\nSTOCKADE_ENTRY(stockade::kernels::Planned, " +
         std::to_string(name.resident_blocks) + ")\n";
}

std::string identity(const KernelName& name) {
  std::string text = instantiation(name);
  for (const std::string& object : name.user_objects)
    text += std::to_string(object.size()) + ':' + object;
  return text;
}

std::string kernel_source(const KernelName& name) { return kernel_headers + instantiation(name); }

std::string cache_key(const KernelName& name, const platform::Target& target) {
  static const uint64_t headers = checksum(kernel_headers);
  return platform::compiler_identity(target) + "\nheaders " + std::to_string(headers) + '\n' +
         identity(name);
}

}  // namespace stockade
