// What a compiled kernel needs, read from its ELF file.
#pragma once

#include <elf.h>

#include <cstdint>
#include <cstring>
#include <stdexcept>
#include <string>
#include <string_view>

namespace stockade::test {

struct KernelResources {
  uint32_t scratch_bytes = 0;  // of memory for each thread: spills and arrays
  uint32_t static_shared_bytes = 0;
};

template <class T>
T read_at(std::string_view bytes, size_t offset) {
  if (offset + sizeof(T) > bytes.size()) throw std::runtime_error("the ELF file is cut short");
  T value;
  std::memcpy(&value, bytes.data() + offset, sizeof value);
  return value;
}

inline std::string_view elf_section(std::string_view elf, std::string_view name) {
  const auto header = read_at<Elf64_Ehdr>(elf, 0);
  const auto section = [&](size_t index) {
    return read_at<Elf64_Shdr>(elf, header.e_shoff + index * header.e_shentsize);
  };
  for (size_t i = 0; i < header.e_shnum; ++i) {
    const Elf64_Shdr found = section(i);
    if (name == &elf.at(section(header.e_shstrndx).sh_offset + found.sh_name)) {
      return elf.substr(found.sh_offset, found.sh_size);
    }
  }
  throw std::runtime_error("the ELF file has no section " + std::string(name));
}

// A list of attributes: a format, a kind and a size, then a symbol and a value.
inline KernelResources nvidia_resources(std::string_view elf) {
  constexpr uint8_t sized_format = 4;
  constexpr uint8_t frame_size = 0x11;
  const std::string_view info = elf_section(elf, ".nv.info");
  KernelResources resources;
  for (size_t at = 0; at < info.size(); at += 4) {
    if (read_at<uint8_t>(info, at) != sized_format) continue;
    const auto kind = read_at<uint8_t>(info, at + 1);
    if (kind == frame_size) resources.scratch_bytes += read_at<uint32_t>(info, at + 8);
    at += read_at<uint16_t>(info, at + 2);
  }
  return resources;
}

// AMD's takes 64 bytes, and is the only thing in its section unless constants were left in memory.
inline std::string_view kernel_descriptor(std::string_view elf) {
  const std::string_view descriptor = elf_section(elf, ".rodata");
  if (descriptor.size() != 64) throw std::runtime_error("constants were left in memory");
  return descriptor;
}

// The descriptor begins with the sizes of both fixed segments.
inline KernelResources amd_resources(std::string_view elf) {
  const std::string_view descriptor = kernel_descriptor(elf);
  return {read_at<uint32_t>(descriptor, 4), read_at<uint32_t>(descriptor, 0)};
}

inline KernelResources kernel_resources(std::string_view elf) {
  return read_at<Elf64_Ehdr>(elf, 0).e_machine == EM_AMDGPU ? amd_resources(elf)
                                                            : nvidia_resources(elf);
}

}  // namespace stockade::test
