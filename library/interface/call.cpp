#include "interface/call.hpp"

#include <algorithm>
#include <charconv>
#include <cstdio>
#include <new>

#include "common/error.hpp"

namespace stockade::api {
namespace {

template <class Number, class... Base>
std::string digits(Number number, Base... base) {
  std::array<char, 32> text{};
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), number, base...).ptr};
}

// Allocates nothing, since the reason may be that memory has run out.
stockade_cause report(const Call& call, stockade_cause cause, const char* reason) noexcept {
  std::array<char, 4096> line{};
  std::snprintf(line.data(), line.size(), "%s failed: %s", call.function, reason);
  log::write(log::Layer::trace, line.data());
  stockade_set_last_failure(cause, line.data());
  return cause;
}

}  // namespace

std::string to_text(const Argument& argument) {
  return std::visit(
      []<class Value>(Value value) {
        if constexpr (std::is_pointer_v<Value>) {
          return "0x" + digits(reinterpret_cast<uintptr_t>(value), 16);
        } else {
          return digits(value);
        }
      },
      argument);
}

void trace(const Call& call) {
  std::string line = call.function;
  std::string_view names = call.argument_names;
  for (const Argument& argument : call.arguments) {
    const std::string_view name = names.substr(0, names.find(", "));
    names.remove_prefix(std::min(names.size(), name.size() + 2));
    line.append(",").append(name).append(",").append(to_text(argument));
  }
  log::write(log::Layer::trace, line);
}

stockade_cause explain_exception(const Call& call, stockade_cause otherwise) noexcept {
  try {
    throw;
  } catch (const Error& error) {
    const stockade_cause cause = error.fault() == Fault::invalid_problem ? stockade_cause_limit
                                 : error.fault() == Fault::out_of_memory ? stockade_cause_memory
                                                                         : stockade_cause_other;
    return report(call, cause, error.what());
  } catch (const std::bad_alloc&) {
    return report(call, stockade_cause_memory, "the host is out of memory");
  } catch (const std::exception& error) {
    return report(call, otherwise, error.what());
  }
}

}  // namespace stockade::api
