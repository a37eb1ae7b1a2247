// Inside the runtime a failure is thrown; each API call turns it into its result.
#pragma once

#include <hip/hip_runtime_api.h>

#include <new>

#include "common/fork_gate.hpp"

namespace stockade::host {

struct Failure {
  hipError_t error;
};

inline void require(bool condition, hipError_t error = hipErrorInvalidValue) {
  if (!condition) throw Failure{error};
}

inline void check(hipError_t error) { require(error == hipSuccess, error); }

// Keeps `error` for hipGetLastError, and returns it.
hipError_t remember(hipError_t error);

template <class Body>
hipError_t to_error(const Body& body) {
  const ForkGate gate;
  try {
    require(!ForkGate::was_overrun(), hipErrorNotInitialized);
    body();
    return hipSuccess;
  } catch (const Failure& failure) {
    return remember(failure.error);
  } catch (const std::bad_alloc&) {
    return remember(hipErrorOutOfMemory);
  } catch (...) {
    return remember(hipErrorUnknown);
  }
}

}  // namespace stockade::host
