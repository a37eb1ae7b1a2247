#include "compile/archive.hpp"

namespace stockade {
namespace {

constexpr std::string_view magic = "STOCKADE";
constexpr uint64_t format_version = 1;
constexpr size_t number_bytes = 8;

void append_number(std::string& bytes, uint64_t number) {
  for (size_t i = 0; i < number_bytes; ++i) bytes += static_cast<char>(number >> 8 * i);
}

// Both of these remove what they read from the front of `rest`.
std::optional<uint64_t> take_number(std::string_view& rest) {
  if (rest.size() < number_bytes) return std::nullopt;
  uint64_t number = 0;
  for (size_t i = number_bytes; i-- > 0;) number = number << 8 | static_cast<uint8_t>(rest[i]);
  rest.remove_prefix(number_bytes);
  return number;
}

std::optional<std::string_view> take_text(std::string_view& rest) {
  const auto size = take_number(rest);
  if (!size || *size == 0 || *size > rest.size()) return std::nullopt;
  const std::string_view text = rest.substr(0, *size);
  rest.remove_prefix(*size);
  return text;
}

}  // namespace

std::string write_archive(const std::vector<ArchiveEntry>& entries) {
  std::string bytes(magic);
  append_number(bytes, format_version);
  for (const ArchiveEntry& entry : entries) {
    for (const std::string_view text : {entry.key, entry.code}) {
      append_number(bytes, text.size());
      bytes += text;
    }
  }
  append_number(bytes, checksum(bytes));
  return bytes;
}

std::optional<std::vector<ArchiveEntry>> read_archive(std::string_view bytes) {
  if (bytes.size() < magic.size() + 2 * number_bytes || !bytes.starts_with(magic)) {
    return std::nullopt;
  }
  std::string_view rest = bytes.substr(0, bytes.size() - number_bytes);
  std::string_view trailer = bytes.substr(rest.size());
  if (take_number(trailer) != checksum(rest)) return std::nullopt;

  std::vector<ArchiveEntry> entries;
  rest.remove_prefix(magic.size());
  if (take_number(rest) != format_version) return entries;
  while (!rest.empty()) {
    const auto key = take_text(rest);
    const auto code = take_text(rest);
    if (!key || !code) return std::nullopt;
    entries.push_back({*key, *code});
  }
  return entries;
}

uint64_t checksum(std::string_view bytes) {
  uint64_t hash = 0xcbf29ce484222325;
  for (const char byte : bytes) hash = (hash ^ static_cast<uint8_t>(byte)) * 0x100000001b3;
  return hash;
}

}  // namespace stockade
