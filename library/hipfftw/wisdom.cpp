// Plans need no wisdom. What was imported last is exported again, so that a program which rewrites
// its wisdom file loses nothing that FFTW had put there.
#include <cctype>
#include <cstring>
#include <memory>
#include <mutex>
#include <string>

#include "hipfftw/calls.hpp"
#include "hipfftw/precision.hpp"

using namespace stockade::fftw;

namespace {

constexpr const char* wisdom_name = sizeof(Real) == 4 ? "fftwf_wisdom" : "fftw_wisdom";
constexpr size_t most_wisdom_bytes = size_t{64} << 20;

struct Wisdom {
  std::mutex mutex;
  std::string text;

  static Wisdom& kept() {
    static auto& wisdom = *new Wisdom;
    return wisdom;
  }
};

void keep(std::string text) {
  const std::lock_guard lock(Wisdom::kept().mutex);
  Wisdom::kept().text = std::move(text);
}

std::string wisdom_text() {
  const std::lock_guard lock(Wisdom::kept().mutex);
  const std::string& text = Wisdom::kept().text;
  return text.empty() ? std::string("(fftw-3.3.10-stockade ") + wisdom_name + "\n)\n" : text;
}

// Wisdom is one expression in parentheses. `next` returns a character, or EOF.
template <class Next>
int import_from(Next next) {
  std::string text;
  int depth = 0;
  for (size_t count = 0; depth > 0 || text.empty(); ++count) {
    const int c = next();
    require(c != EOF && c != 0, "the wisdom ends too soon");
    require(count < most_wisdom_bytes, "the wisdom is longer than 64 MiB");
    // An editor may have put a byte order mark first.
    if (text.empty() && (std::isspace(c) != 0 || (count < 3 && c >= 0xbb))) continue;
    depth += c == '(' ? 1 : c == ')' ? -1 : 0;
    text += static_cast<char>(c);
  }
  require(text.starts_with("(fftw-") && text.find(wisdom_name) < text.find('\n'),
          "the text is not FFTW's wisdom of this precision");
  keep(text + '\n');
  return 1;
}

using File = std::unique_ptr<FILE, int (*)(FILE*)>;

File open_file(const char* path, const char* mode) {
  require(path != nullptr, "path is null");
  File file(std::fopen(path, mode), std::fclose);
  require(file != nullptr, std::string(path) + " cannot be opened");
  return file;
}

}  // namespace

void FFTW(forget_wisdom)() {
  or_zero({__func__, "", {}}, [] { keep({}); });
}

void FFTW(export_wisdom)(FFTW(write_char_func) write_char, void* data) {
  or_zero(STOCKADE_CALL(data), [&] {
    require(write_char != nullptr, "write_char is null");
    for (const char c : wisdom_text()) write_char(c, data);
  });
}

void FFTW(export_wisdom_to_file)(FILE* file) {
  or_zero(STOCKADE_CALL(file), [&] {
    require(file != nullptr && std::fputs(wisdom_text().c_str(), file) >= 0,
            "file cannot be written");
  });
}

int FFTW(export_wisdom_to_filename)(const char* path) {
  return or_zero(STOCKADE_CALL(path), [&] {
    const File file = open_file(path, "we");
    require(std::fputs(wisdom_text().c_str(), file.get()) >= 0 && std::fflush(file.get()) == 0,
            std::string(path) + " cannot be written");
    return 1;
  });
}

char* FFTW(export_wisdom_to_string)() {
  return or_zero({__func__, "", {}}, [] { return strdup(wisdom_text().c_str()); });
}

int FFTW(import_wisdom)(FFTW(read_char_func) read_char, void* data) {
  return or_zero(STOCKADE_CALL(data), [&] {
    require(read_char != nullptr, "read_char is null");
    return import_from([&] { return read_char(data); });
  });
}

int FFTW(import_wisdom_from_file)(FILE* file) {
  return or_zero(STOCKADE_CALL(file), [&] {
    require(file != nullptr, "file is null");
    return import_from([&] { return std::fgetc(file); });
  });
}

int FFTW(import_wisdom_from_filename)(const char* path) {
  return or_zero(STOCKADE_CALL(path), [&] {
    const File file = open_file(path, "re");
    return import_from([&] { return std::fgetc(file.get()); });
  });
}

int FFTW(import_wisdom_from_string)(const char* text) {
  return or_zero(STOCKADE_CALL(text), [&] {
    require(text != nullptr, "text is null");
    return import_from([&] { return static_cast<unsigned char>(*text++); });
  });
}

int FFTW(import_system_wisdom)() {
  return FFTW(import_wisdom_from_filename)(sizeof(Real) == 4 ? "/etc/fftw/wisdomf"
                                                             : "/etc/fftw/wisdom");
}
