// The calls of stockade.h that name and explain failures.
#include <hipfft/hipfft.h>
#include <stockade/stockade.h>

#include <array>
#include <cstring>

namespace {

constinit thread_local std::array<char, 4096> last_sentence{};
constinit thread_local stockade_cause last_cause = stockade_cause_none;

}  // namespace

const char* stockade_last_failure() { return last_sentence.data(); }

stockade_cause stockade_last_failure_cause() { return last_cause; }

void stockade_set_last_failure(stockade_cause cause, const char* sentence) {
  const size_t length = sentence != nullptr ? strnlen(sentence, last_sentence.size() - 1) : 0;
  if (length > 0) std::memmove(last_sentence.data(), sentence, length);
  last_sentence[length] = '\0';
  last_cause = cause;
}

#define STOCKADE_NAME(enumerator) \
  case enumerator: return #enumerator

const char* stockade_status_name(int status) {
  switch (status) {
    STOCKADE_NAME(rocfft_status_success);
    STOCKADE_NAME(rocfft_status_failure);
    STOCKADE_NAME(rocfft_status_invalid_arg_value);
    STOCKADE_NAME(rocfft_status_invalid_dimensions);
    STOCKADE_NAME(rocfft_status_invalid_array_type);
    STOCKADE_NAME(rocfft_status_invalid_strides);
    STOCKADE_NAME(rocfft_status_invalid_distance);
    STOCKADE_NAME(rocfft_status_invalid_offset);
    STOCKADE_NAME(rocfft_status_invalid_work_buffer);
    default: return "not a rocfft_status";
  }
}

const char* stockade_hipfft_result_name(int result) {
  switch (result) {
    STOCKADE_NAME(HIPFFT_SUCCESS);
    STOCKADE_NAME(HIPFFT_INVALID_PLAN);
    STOCKADE_NAME(HIPFFT_ALLOC_FAILED);
    STOCKADE_NAME(HIPFFT_INVALID_TYPE);
    STOCKADE_NAME(HIPFFT_INVALID_VALUE);
    STOCKADE_NAME(HIPFFT_INTERNAL_ERROR);
    STOCKADE_NAME(HIPFFT_EXEC_FAILED);
    STOCKADE_NAME(HIPFFT_SETUP_FAILED);
    STOCKADE_NAME(HIPFFT_INVALID_SIZE);
    STOCKADE_NAME(HIPFFT_UNALIGNED_DATA);
    STOCKADE_NAME(HIPFFT_INCOMPLETE_PARAMETER_LIST);
    STOCKADE_NAME(HIPFFT_INVALID_DEVICE);
    STOCKADE_NAME(HIPFFT_PARSE_ERROR);
    STOCKADE_NAME(HIPFFT_NO_WORKSPACE);
    STOCKADE_NAME(HIPFFT_NOT_IMPLEMENTED);
    STOCKADE_NAME(HIPFFT_NOT_SUPPORTED);
    default: return "not a hipfftResult";
  }
}
