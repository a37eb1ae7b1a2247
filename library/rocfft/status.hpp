// Where exceptions become a rocfft_status.
#pragma once

#include <rocfft/rocfft.h>

#include <cerrno>

#include "rocfft/call.hpp"

namespace stockade::api {

template <class Body>
rocfft_status to_status(const Call& call, Body body) noexcept {
  return run_call<rocfft_status>(call, body, [](Cause cause) {
    // No status means "out of memory", and the hipfft shim must tell that case from the others.
    errno = cause == Cause::out_of_memory ? ENOMEM : 0;
    return cause == Cause::past_limits ? rocfft_status_invalid_arg_value : rocfft_status_failure;
  });
}

inline void require_argument(bool condition, std::string_view reason) {
  require(condition, rocfft_status_invalid_arg_value, reason);
}

}  // namespace stockade::api
