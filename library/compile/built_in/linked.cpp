// On the host they are functions of the library, and a name serves as their code.
#include "compile/built_in/built_in.hpp"
#include "platform/host/built_in.hpp"

namespace stockade {

std::optional<std::string_view> built_in_code(const KernelName& name,
                                              const platform::Target& /*target*/) {
  if (platform::built_in_entry(name.type) == nullptr) return std::nullopt;
  return name.type;
}

}  // namespace stockade
