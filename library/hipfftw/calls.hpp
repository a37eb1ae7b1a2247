// FFTW's functions return no status, so a failure is told in other ways.
#pragma once

#include "interface/call.hpp"

namespace stockade::fftw {

// Writes this thread's last failure to standard error, if the caller cannot tell that there was one
// or HIPFFTW_LOG_EXCEPTIONS asks for it.
void report_failure(bool caller_can_tell) noexcept;

// What `body` returns, or zero if it throws.
template <class Body>
auto or_zero(const api::Call& call, Body body) noexcept {
  using Result = decltype(body());
  constexpr bool returns = !std::is_void_v<Result>;
  std::conditional_t<returns, Result, int> result{};
  const auto run = [&] {
    if constexpr (returns) {
      result = body();
    } else {
      body();
    }
  };
  const auto failure = [](stockade_cause /*cause*/) { return rocfft_status_failure; };
  if (api::run_call<rocfft_status>(call, run, failure) != rocfft_status_success)
    report_failure(returns);
  return static_cast<Result>(result);
}

inline void require(bool condition, std::string_view reason) {
  api::require(condition, rocfft_status_invalid_arg_value, reason);
}

// Throws the reason for a failed call of librocfft.
void check(rocfft_status status);

}  // namespace stockade::fftw
