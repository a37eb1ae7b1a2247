// The one place that reads the environment. A program with privileges that its user lacks, such as
// a setuid one, sees none of it.
#pragma once

#include <sys/auxv.h>
#include <unistd.h>

#include <cstdlib>
#include <string>
#include <string_view>
#include <vector>

namespace stockade::environment {

// Empty if it is not set. The text ends in a null character.
inline std::string_view variable(const char* name) noexcept {
  const char* value = secure_getenv(name);
  return value != nullptr ? value : "";
}

// Every variable, as "NAME=value".
inline std::vector<std::string> entries() {
  std::vector<std::string> all;
  char** entry = getauxval(AT_SECURE) == 0 ? environ : nullptr;
  for (; entry != nullptr && *entry != nullptr; ++entry) all.emplace_back(*entry);
  return all;
}

}  // namespace stockade::environment
