// Where exceptions become a hipfftResult, and rocfft statuses become exceptions.
#pragma once

#include <hipfft/hipfft.h>
#include <rocfft/rocfft.h>

#include <cerrno>

#include "common/error.hpp"
#include "rocfft/call.hpp"

namespace stockade::api {

// `otherwise` is the result for a failure of the compiler or the runtime.
template <class Body>
hipfftResult to_result(const Call& call, Body body,
                       hipfftResult otherwise = HIPFFT_INTERNAL_ERROR) noexcept {
  const auto translated = [&] {
    try {
      body();
    } catch (const Refusal<rocfft_status>& refusal) {
      if (refusal.status() == rocfft_status_failure) throw;
      throw Refusal(HIPFFT_INVALID_VALUE, refusal.what());
    }
  };
  return run_call<hipfftResult>(call, translated, [otherwise](Cause cause) {
    if (cause == Cause::out_of_memory) return HIPFFT_ALLOC_FAILED;
    return cause == Cause::past_limits ? HIPFFT_INVALID_SIZE : otherwise;
  });
}

inline void check(rocfft_status status) {
  if (status == rocfft_status_success) return;
  if (status == rocfft_status_failure && errno == ENOMEM) {
    throw Error(Fault::out_of_memory, "rocfft ran out of memory");
  }
  throw Error(Fault::device, "rocfft failed, for the reason above");
}

inline void require_value(bool condition, std::string_view reason) {
  require(condition, HIPFFT_INVALID_VALUE, reason);
}

}  // namespace stockade::api
