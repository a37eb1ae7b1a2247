// What every function of the C APIs does around its work: trace the call, and explain a failure.
#pragma once

#include <stockade/stockade.h>

#include <array>
#include <concepts>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>

#include "common/fork_gate.hpp"
#include "common/log.hpp"

namespace stockade::api {

// A call that breaks a rule of its API. `Status` is rocfft_status or hipfftResult.
template <class Status>
class Refusal : public std::runtime_error {
 public:
  Refusal(Status status, std::string_view reason)
      : std::runtime_error(std::string(reason)), status_(status) {}
  [[nodiscard]] Status status() const { return status_; }

 private:
  Status status_;
};

template <class Status>
void require(bool condition, Status status, std::string_view reason) {
  if (!condition) throw Refusal<Status>(status, reason);
}

using Argument = std::variant<int64_t, uint64_t, double, const void*>;

template <class Value>
Argument to_argument(Value value) {
  if constexpr (std::is_enum_v<Value> || std::signed_integral<Value>) {
    return static_cast<int64_t>(value);
  } else if constexpr (std::unsigned_integral<Value>) {
    return static_cast<uint64_t>(value);
  } else {
    return value;
  }
}

template <class... Values>
std::array<Argument, sizeof...(Values)> to_arguments(Values... values) {
  return {to_argument(values)...};
}

// The same in every locale; a double keeps all its digits.
std::string to_text(const Argument& argument);

struct Call {
  const char* function;
  std::string_view argument_names;  // "plan, input, output"
  std::span<const Argument> arguments;
};

// The call of the enclosing function, valid until the end of the statement.
#define STOCKADE_CALL(...) \
  (::stockade::api::Call{__func__, #__VA_ARGS__, ::stockade::api::to_arguments(__VA_ARGS__)})

// Logs "function,name,value,name,value...".
void trace(const Call& call);

// Classifies the exception being handled, logs its reason, and makes it this thread's last failure.
// One that is no Error and no std::bad_alloc has the cause `otherwise`.
stockade_cause explain_exception(const Call& call, stockade_cause otherwise) noexcept;

// Runs `body` and returns its status: 0, that of a Refusal, or what `status_of` makes of the cause.
template <class Status, class Body, class StatusOf>
Status run_call(const Call& call, Body body, StatusOf status_of) noexcept {
  const ForkGate gate;
  try {
    if (ForkGate::was_overrun()) throw std::runtime_error("fork interrupted another thread's call");
    if (log::enabled(log::Layer::trace)) trace(call);
    body();
    return Status{};
  } catch (const Refusal<Status>& refusal) {
    explain_exception(call, stockade_cause_argument);
    return refusal.status();
  } catch (...) {
    return status_of(explain_exception(call, stockade_cause_other));
  }
}

}  // namespace stockade::api
