// On a GPU their code lies in the library as records: a line "ARCHITECTURE TYPE", a line with the
// size of the code, and the code.
#include <charconv>

#include "compile/built_in/built_in.hpp"

asm(".pushsection .rodata\n"
    ".hidden stockade_records, stockade_records_end\n"
    "stockade_records:\n"
#include "built_in_records.inc"
    "stockade_records_end:\n"
    ".popsection");

extern "C" const char stockade_records[];
extern "C" const char stockade_records_end[];

namespace stockade {

std::optional<std::string_view> built_in_code(const KernelName& name,
                                              const platform::Target& target) {
  const std::string wanted = target.architecture + ' ' + name.type;
  for (std::string_view rest(stockade_records, stockade_records_end); !rest.empty();) {
    const std::string_view title = rest.substr(0, rest.find('\n'));
    size_t size = 0;
    const char* code = std::from_chars(title.end() + 1, rest.end(), size).ptr + 1;
    if (title == wanted) return std::string_view(code, size);
    rest = {code + size, rest.end()};
  }
  return std::nullopt;
}

}  // namespace stockade
