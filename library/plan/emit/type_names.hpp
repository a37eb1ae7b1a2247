// Writes the names of the templates in kernels/.
#pragma once

#include <concepts>
#include <string>
#include <string_view>
#include <vector>

namespace stockade {

inline std::string spelled(std::string_view type) { return std::string(type); }

template <std::integral Number>
std::string spelled(Number number) {
  if constexpr (std::same_as<Number, bool>) return number ? "true" : "false";
  return std::to_string(number);
}

inline std::string spelled(const std::vector<std::string>& types) {
  std::string text;
  for (const std::string& type : types) text += (text.empty() ? "" : ", ") + type;
  return text;
}

template <class Enum>
std::string enumerator(const std::string& type, Enum value) {
  return type + '(' + std::to_string(static_cast<int>(value)) + ')';
}

// "name<arguments...>"
template <class... Arguments>
std::string instance(const std::string& name, const Arguments&... arguments) {
  return name + '<' + spelled(std::vector<std::string>{spelled(arguments)...}) + '>';
}

}  // namespace stockade
