#include "platform/host/runtime/errors.hpp"

#include <utility>

namespace {
thread_local hipError_t last_error = hipSuccess;
}

hipError_t stockade::host::remember(hipError_t error) { return last_error = error; }

hipError_t hipGetLastError() { return std::exchange(last_error, hipSuccess); }

hipError_t hipPeekAtLastError() { return last_error; }

const char* hipGetErrorName(hipError_t error) {
#define NAME_OF(name, value) \
  case name: return #name;
  switch (error) { STOCKADE_HIP_ERRORS(NAME_OF) }
#undef NAME_OF
  return "hipErrorUnknown";
}

const char* hipGetErrorString(hipError_t error) { return hipGetErrorName(error); }
