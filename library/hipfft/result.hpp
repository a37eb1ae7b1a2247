// Where exceptions become a hipfftResult, and rocfft statuses become exceptions.
#pragma once

#include <hipfft/hipfft.h>
#include <stockade/stockade.h>

#include <string>

#include "common/error.hpp"
#include "interface/call.hpp"

namespace stockade::shim {

using api::Call;
using api::Refusal;
using api::require;

// `otherwise` is the result for a failure of the compiler or the runtime.
template <class Body>
hipfftResult to_result(const Call& call, Body body,
                       hipfftResult otherwise = HIPFFT_INTERNAL_ERROR) noexcept {
  return api::run_call<hipfftResult>(call, body, [otherwise](stockade_cause cause) {
    if (cause == stockade_cause_memory) return HIPFFT_ALLOC_FAILED;
    return cause == stockade_cause_limit ? HIPFFT_INVALID_SIZE : otherwise;
  });
}

// Why librocfft failed, without the name of its function.
inline std::string last_reason() {
  const std::string sentence = stockade_last_failure();
  return sentence.substr(sentence.find(": ") + 2);
}

inline void check(rocfft_status status) {
  if (status == rocfft_status_success) return;
  const bool memory = stockade_last_failure_cause() == stockade_cause_memory;
  throw Error(memory ? Fault::out_of_memory : Fault::device, last_reason());
}

// For a call that judges the caller's own sizes and layout.
inline void check_shape(rocfft_status status) {
  if (status == rocfft_status_success || status == rocfft_status_failure) return check(status);
  if (stockade_last_failure_cause() == stockade_cause_limit)
    throw Error(Fault::invalid_problem, last_reason());
  throw Refusal(HIPFFT_INVALID_VALUE, last_reason());
}

inline void require_value(bool condition, std::string_view reason) {
  require(condition, HIPFFT_INVALID_VALUE, reason);
}

}  // namespace stockade::shim
