// cuFFT's statuses, and where exceptions become them. Its other types have hipFFT's values and
// layouts, so they go by hipFFT's names here.
#pragma once

#include <hipfft/hipfftXt.h>

#include <string_view>

#include "interface/call.hpp"

// Starts the definition of one of cuFFT's functions.
#define STOCKADE_CUFFT extern "C" [[gnu::visibility("default")]] ::stockade::cufft::Result

namespace stockade::cufft {

enum class Result {
  success = 0,
  invalid_plan = 1,
  alloc_failed = 2,
  invalid_type = 3,
  invalid_value = 4,
  internal_error = 5,
  exec_failed = 6,
  invalid_size = 8,
  invalid_device = 11,
  not_implemented = 14,
  not_supported = 16
};

// The cuFFT that this library answers for, as cufftGetVersion gives it.
extern const int version;
inline constexpr int first_version_of_cuda_13 = 12000;

using api::Call;
using api::Refusal;
using api::require;

inline void require_value(bool condition, std::string_view reason) {
  require(condition, Result::invalid_value, reason);
}

// Fails a call that cuFFT might have run. The program knows nothing of stockade_last_failure, so
// the reason also goes to standard error.
[[noreturn]] void cannot_serve(Result result, const char* reason);

template <class Body>
Result to_result(const Call& call, Body body) noexcept {
  return api::run_call<Result>(call, body, [](stockade_cause cause) {
    return cause == stockade_cause_memory ? Result::alloc_failed : Result::internal_error;
  });
}

}  // namespace stockade::cufft
