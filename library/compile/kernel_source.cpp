#include "compile/kernel_source.hpp"

#include "compile/archive.hpp"

namespace stockade {
namespace {

constexpr const char* kernel_headers =
#include "kernel_source.inc"
    ;

}  // namespace

std::string instantiation(const KernelName& name) {
  return "namespace stockade::kernels {\nusing Planned = " + name.type +
         ";\n}\nSTOCKADE_ENTRY(stockade::kernels::Planned, " +
         std::to_string(name.resident_blocks) + ")\n";
}

std::string kernel_source(const KernelName& name) { return kernel_headers + instantiation(name); }

std::string cache_key(const KernelName& name, const platform::Target& target) {
  static const uint64_t headers = checksum(kernel_headers);
  return platform::compiler_identity(target) + "\nheaders " + std::to_string(headers) + '\n' +
         instantiation(name);
}

}  // namespace stockade
