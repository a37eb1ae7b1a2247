// Compiled kernels are ELF files on every platform, and no loader is told their size.
#pragma once

#include <elf.h>

#include <cstring>
#include <string_view>

namespace stockade::platform {

// Whether the tables that the header points to are there. Linkers write them last.
inline bool is_whole_elf(std::string_view code) {
  Elf64_Ehdr header{};
  if (code.size() < sizeof header || !code.starts_with(ELFMAG)) return false;
  std::memcpy(&header, code.data(), sizeof header);
  const auto holds = [&](size_t offset, size_t count, size_t entry_bytes) {
    return offset <= code.size() && count * entry_bytes <= code.size() - offset;
  };
  return header.e_shnum > 0 && holds(header.e_shoff, header.e_shnum, header.e_shentsize) &&
         holds(header.e_phoff, header.e_phnum, header.e_phentsize);
}

}  // namespace stockade::platform
