// From a kernel's name to its code: out of memory, the user's folder, the system's, or the
// compiler.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "compile/archive.hpp"
#include "compile/kernel_source.hpp"
#include "platform/platform.hpp"

namespace stockade {

using Code = std::shared_ptr<const std::string>;

// Needs no device. Threads that ask for one kernel wait for the first to find or compile it.
Code kernel_code(const KernelName& name, const platform::Target& target);

// Null if it would have to be compiled. While anyone holds a code, kernel_code() returns that.
Code cached_code(const KernelName& name, const platform::Target& target);

// Takes code that another process has compiled, and has put on disk if it could.
Code adopt_code(const ArchiveEntry& entry);

// Replaces whatever the caches hold for the kernel.
Code compile_and_cache(const KernelName& name, const platform::Target& target);

// The caches also keep short texts, under keys that are no kernel's.
std::optional<std::string> cached_note(const std::string& key);
void cache_note(const std::string& key, const std::string& text);

// An archive of the kernels that this process has used or been given.
std::string serialize_cache();

// Adds the entries of an archive, in place of any with their keys. Returns false, having changed
// nothing, if it is damaged.
bool deserialize_cache(std::string_view archive);

}  // namespace stockade
