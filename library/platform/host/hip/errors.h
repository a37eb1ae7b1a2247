// HIP's error codes.
#pragma once

// clang-format off
#define STOCKADE_HIP_ERRORS(X) \
  X(hipSuccess, 0) \
  X(hipErrorInvalidValue, 1) \
  X(hipErrorOutOfMemory, 2) \
  X(hipErrorNotInitialized, 3) \
  X(hipErrorDeinitialized, 4) \
  X(hipErrorInvalidConfiguration, 9) \
  X(hipErrorInvalidPitchValue, 12) \
  X(hipErrorInvalidSymbol, 13) \
  X(hipErrorInvalidDevicePointer, 17) \
  X(hipErrorInvalidMemcpyDirection, 21) \
  X(hipErrorInsufficientDriver, 35) \
  X(hipErrorInvalidDeviceFunction, 98) \
  X(hipErrorNoDevice, 100) \
  X(hipErrorInvalidDevice, 101) \
  X(hipErrorInvalidImage, 200) \
  X(hipErrorInvalidContext, 201) \
  X(hipErrorMapBufferObjectFailed, 205) \
  X(hipErrorNoBinaryForGpu, 209) \
  X(hipErrorInvalidKernelFile, 218) \
  X(hipErrorInvalidHandle, 400) \
  X(hipErrorIllegalState, 401) \
  X(hipErrorNotFound, 500) \
  X(hipErrorNotReady, 600) \
  X(hipErrorIllegalAddress, 700) \
  X(hipErrorLaunchOutOfResources, 701) \
  X(hipErrorPeerAccessAlreadyEnabled, 704) \
  X(hipErrorPeerAccessNotEnabled, 705) \
  X(hipErrorHostMemoryAlreadyRegistered, 712) \
  X(hipErrorHostMemoryNotRegistered, 713) \
  X(hipErrorLaunchFailure, 719) \
  X(hipErrorNotSupported, 801) \
  X(hipErrorStreamCaptureUnsupported, 900) \
  X(hipErrorStreamCaptureInvalidated, 901) \
  X(hipErrorStreamCaptureUnmatched, 903) \
  X(hipErrorStreamCaptureImplicit, 906) \
  X(hipErrorUnknown, 999) \
  X(hipErrorRuntimeMemory, 1052) \
  X(hipErrorRuntimeOther, 1053) \
  X(hipErrorTbd, 1054)

#define STOCKADE_HIP_ENUMERATOR(name, value) name = (value),
typedef enum hipError_t {
  STOCKADE_HIP_ERRORS(STOCKADE_HIP_ENUMERATOR)
  hipErrorMemoryAllocation = hipErrorOutOfMemory,
  hipErrorInitializationError = hipErrorNotInitialized,
  hipErrorInvalidResourceHandle = hipErrorInvalidHandle
} hipError_t;
#undef STOCKADE_HIP_ENUMERATOR
// clang-format on
