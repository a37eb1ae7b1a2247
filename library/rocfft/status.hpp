// Where exceptions become a rocfft_status.
#pragma once

#include <rocfft/rocfft.h>

#include <cerrno>

#include "interface/call.hpp"

namespace stockade::api {

template <class Body>
rocfft_status to_status(const Call& call, Body body) noexcept {
  return run_call<rocfft_status>(call, body, [](stockade_cause cause) {
    errno = cause == stockade_cause_memory ? ENOMEM : 0;  // no status says so
    return cause == stockade_cause_limit ? rocfft_status_invalid_arg_value : rocfft_status_failure;
  });
}

inline void require_argument(bool condition, std::string_view reason) {
  require(condition, rocfft_status_invalid_arg_value, reason);
}

}  // namespace stockade::api
