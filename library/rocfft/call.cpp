#include "rocfft/call.hpp"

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
void log_reason(const Call& call, const char* reason) noexcept {
  if (!log::enabled(log::Layer::trace)) return;
  std::array<char, 4096> line{};
  std::snprintf(line.data(), line.size(), "%s failed: %s", call.function, reason);
  log::write(log::Layer::trace, line.data());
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

Cause explain_exception(const Call& call) noexcept {
  try {
    throw;
  } catch (const Error& error) {
    log_reason(call, error.what());
    if (error.fault() == Fault::invalid_problem) return Cause::past_limits;
    return error.fault() == Fault::out_of_memory ? Cause::out_of_memory : Cause::other;
  } catch (const std::bad_alloc&) {
    log_reason(call, "the host is out of memory");
    return Cause::out_of_memory;
  } catch (const std::exception& error) {
    log_reason(call, error.what());
    return Cause::other;
  }
}

}  // namespace stockade::api
