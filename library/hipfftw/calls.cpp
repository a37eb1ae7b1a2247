#include "hipfftw/calls.hpp"

#include <cstdio>
#include <cstdlib>
#include <string>

#include "common/environment.hpp"
#include "common/error.hpp"

namespace stockade::fftw {

void report_failure(bool caller_can_tell) noexcept {
  const bool asked =
      std::strtol(environment::variable("HIPFFTW_LOG_EXCEPTIONS").begin(), nullptr, 10) > 0;
  if (asked || !caller_can_tell) std::fprintf(stderr, "hipfftw: %s\n", stockade_last_failure());
}

void check(rocfft_status status) {
  if (status == rocfft_status_success) return;
  const std::string sentence = stockade_last_failure();
  const std::string reason = sentence.substr(sentence.find(": ") + 2);
  const stockade_cause cause = stockade_last_failure_cause();
  require(cause != stockade_cause_argument, reason);
  throw Error(cause == stockade_cause_memory  ? Fault::out_of_memory
              : cause == stockade_cause_limit ? Fault::invalid_problem
                                              : Fault::device,
              reason);
}

}  // namespace stockade::fftw
