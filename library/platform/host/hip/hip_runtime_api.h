// HIP's runtime API on the CPU. There are STOCKADE_HOST_DEVICES devices, or else one. Their memory
// is plain memory, and work is complete when a call returns.
#pragma once

#include <hip/errors.h>
#include <hip/hip_vector_types.h>
#include <hip/hip_version.h>

typedef struct ihipStream_t* hipStream_t;
typedef struct ihipEvent_t* hipEvent_t;
typedef struct ihipGraph* hipGraph_t;
typedef struct hipGraphExec* hipGraphExec_t;
typedef struct hipGraphNode* hipGraphNode_t;

typedef enum hipMemcpyKind {
  hipMemcpyHostToHost,
  hipMemcpyHostToDevice,
  hipMemcpyDeviceToHost,
  hipMemcpyDeviceToDevice,
  hipMemcpyDefault
} hipMemcpyKind;

typedef enum hipStreamCaptureMode {
  hipStreamCaptureModeGlobal,
  hipStreamCaptureModeThreadLocal,
  hipStreamCaptureModeRelaxed
} hipStreamCaptureMode;

typedef enum hipStreamCaptureStatus {
  hipStreamCaptureStatusNone,
  hipStreamCaptureStatusActive,
  hipStreamCaptureStatusInvalidated
} hipStreamCaptureStatus;

typedef enum hipDeviceAttribute_t {
  hipDeviceAttributeMaxThreadsPerBlock,
  hipDeviceAttributeMaxGridDimX,
  hipDeviceAttributeMaxGridDimY,
  hipDeviceAttributeMaxGridDimZ,
  hipDeviceAttributeMaxSharedMemoryPerBlock,
  hipDeviceAttributeWarpSize,
  hipDeviceAttributeMultiprocessorCount,
  hipDeviceAttributeL2CacheSize,
  hipDeviceAttributeComputeCapabilityMajor,
  hipDeviceAttributeComputeCapabilityMinor,
  hipDeviceAttributeIntegrated
} hipDeviceAttribute_t;

#define hipMemAttachGlobal 1U
#define hipHostMallocDefault 0U
#define hipHostRegisterDefault 0U
#define hipHostRegisterPortable 1U
#define hipHostRegisterMapped 2U
#define hipStreamDefault 0U
#define hipStreamNonBlocking 1U
#define hipStreamPerThread ((hipStream_t)2)
#define hipEventDefault 0U
#define hipEventDisableTiming 2U

#define STOCKADE_HIP_API __attribute__((visibility("default")))
#include <hip/runtime_functions.h>
