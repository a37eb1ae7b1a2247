// The functions of HIP's runtime that nvidia and host both have. Included by hip_runtime_api.h,
// which first defines the platform's types, and its linkage as STOCKADE_HIP_API.
#pragma once

#include <hip/device_properties.h>
#include <hip/pointer_attributes.h>
#include <stddef.h>

typedef void* hipDeviceptr_t;

#ifdef __cplusplus
#define HIP_SYMBOL(symbol) symbol
#define STOCKADE_OR(value) = value
extern "C" {
#else
#define HIP_SYMBOL(symbol) (&(symbol))
#define STOCKADE_OR(value)
#endif

// Errors
STOCKADE_HIP_API hipError_t hipGetLastError(void);
STOCKADE_HIP_API hipError_t hipPeekAtLastError(void);
STOCKADE_HIP_API const char* hipGetErrorName(hipError_t error);
STOCKADE_HIP_API const char* hipGetErrorString(hipError_t error);

// Devices
STOCKADE_HIP_API hipError_t hipGetDeviceCount(int* count);
STOCKADE_HIP_API hipError_t hipGetDevice(int* device);
STOCKADE_HIP_API hipError_t hipSetDevice(int device);
STOCKADE_HIP_API hipError_t hipDeviceSynchronize(void);
STOCKADE_HIP_API hipError_t hipDeviceReset(void);
STOCKADE_HIP_API hipError_t hipDeviceCanAccessPeer(int* possible, int device, int peer);
STOCKADE_HIP_API hipError_t hipDeviceEnablePeerAccess(int peer, unsigned flags);
STOCKADE_HIP_API hipError_t hipGetDeviceProperties(hipDeviceProp_t* properties, int device);
STOCKADE_HIP_API hipError_t hipDeviceGetAttribute(int* value, hipDeviceAttribute_t attribute,
                                                  int device);

// Memory
STOCKADE_HIP_API hipError_t hipMalloc(void** pointer, size_t bytes);
STOCKADE_HIP_API hipError_t hipMallocPitch(void** pointer, size_t* pitch, size_t width,
                                           size_t height);
STOCKADE_HIP_API hipError_t hipMallocManaged(void** pointer, size_t bytes,
                                             unsigned flags STOCKADE_OR(hipMemAttachGlobal));
STOCKADE_HIP_API hipError_t hipHostMalloc(void** pointer, size_t bytes,
                                          unsigned flags STOCKADE_OR(hipHostMallocDefault));
STOCKADE_HIP_API hipError_t hipMallocAsync(void** pointer, size_t bytes, hipStream_t stream);
STOCKADE_HIP_API hipError_t hipFree(void* pointer);
STOCKADE_HIP_API hipError_t hipHostFree(void* pointer);
STOCKADE_HIP_API hipError_t hipFreeAsync(void* pointer, hipStream_t stream);
STOCKADE_HIP_API hipError_t hipMemGetInfo(size_t* free_bytes, size_t* total_bytes);
STOCKADE_HIP_API hipError_t hipHostRegister(void* pointer, size_t bytes, unsigned flags);
STOCKADE_HIP_API hipError_t hipHostUnregister(void* pointer);
STOCKADE_HIP_API hipError_t hipHostGetDevicePointer(void** on_device, void* on_host,
                                                    unsigned flags);
STOCKADE_HIP_API hipError_t hipPointerGetAttributes(hipPointerAttribute_t* attributes,
                                                    const void* pointer);

// Copies and fills
STOCKADE_HIP_API hipError_t hipMemcpy(void* to, const void* from, size_t bytes, hipMemcpyKind kind);
STOCKADE_HIP_API hipError_t hipMemcpyAsync(void* to, const void* from, size_t bytes,
                                           hipMemcpyKind kind, hipStream_t stream STOCKADE_OR(0));
STOCKADE_HIP_API hipError_t hipMemcpyHtoD(hipDeviceptr_t to, const void* from, size_t bytes);
STOCKADE_HIP_API hipError_t hipMemcpyDtoH(void* to, hipDeviceptr_t from, size_t bytes);
STOCKADE_HIP_API hipError_t hipMemcpyDtoD(hipDeviceptr_t to, hipDeviceptr_t from, size_t bytes);
STOCKADE_HIP_API hipError_t hipMemcpyHtoDAsync(hipDeviceptr_t to, const void* from, size_t bytes,
                                               hipStream_t stream);
STOCKADE_HIP_API hipError_t hipMemcpyDtoHAsync(void* to, hipDeviceptr_t from, size_t bytes,
                                               hipStream_t stream);
STOCKADE_HIP_API hipError_t hipMemcpyDtoDAsync(hipDeviceptr_t to, hipDeviceptr_t from, size_t bytes,
                                               hipStream_t stream);
STOCKADE_HIP_API hipError_t hipMemcpyPeerAsync(void* to, int to_device, const void* from,
                                               int from_device, size_t bytes,
                                               hipStream_t stream STOCKADE_OR(0));
STOCKADE_HIP_API hipError_t hipMemcpy2D(void* to, size_t to_pitch, const void* from,
                                        size_t from_pitch, size_t width, size_t height,
                                        hipMemcpyKind kind);
STOCKADE_HIP_API hipError_t hipMemcpy2DAsync(void* to, size_t to_pitch, const void* from,
                                             size_t from_pitch, size_t width, size_t height,
                                             hipMemcpyKind kind, hipStream_t stream STOCKADE_OR(0));
STOCKADE_HIP_API hipError_t
hipMemcpyFromSymbol(void* to, const void* symbol, size_t bytes, size_t offset STOCKADE_OR(0),
                    hipMemcpyKind kind STOCKADE_OR(hipMemcpyDeviceToHost));
STOCKADE_HIP_API hipError_t
hipMemcpyToSymbol(const void* symbol, const void* from, size_t bytes, size_t offset STOCKADE_OR(0),
                  hipMemcpyKind kind STOCKADE_OR(hipMemcpyHostToDevice));
STOCKADE_HIP_API hipError_t hipMemset(void* to, int value, size_t bytes);
STOCKADE_HIP_API hipError_t hipMemsetAsync(void* to, int value, size_t bytes,
                                           hipStream_t stream STOCKADE_OR(0));

// Streams and events
STOCKADE_HIP_API hipError_t hipStreamCreate(hipStream_t* stream);
STOCKADE_HIP_API hipError_t hipStreamCreateWithFlags(hipStream_t* stream, unsigned flags);
STOCKADE_HIP_API hipError_t hipStreamDestroy(hipStream_t stream);
STOCKADE_HIP_API hipError_t hipStreamSynchronize(hipStream_t stream);
STOCKADE_HIP_API hipError_t hipStreamQuery(hipStream_t stream);
STOCKADE_HIP_API hipError_t hipStreamWaitEvent(hipStream_t stream, hipEvent_t event,
                                               unsigned flags STOCKADE_OR(0));
STOCKADE_HIP_API hipError_t hipEventCreate(hipEvent_t* event);
STOCKADE_HIP_API hipError_t hipEventCreateWithFlags(hipEvent_t* event, unsigned flags);
STOCKADE_HIP_API hipError_t hipEventDestroy(hipEvent_t event);
STOCKADE_HIP_API hipError_t hipEventRecord(hipEvent_t event, hipStream_t stream STOCKADE_OR(0));
STOCKADE_HIP_API hipError_t hipEventSynchronize(hipEvent_t event);
STOCKADE_HIP_API hipError_t hipEventElapsedTime(float* milliseconds, hipEvent_t start,
                                                hipEvent_t stop);

// Graphs
STOCKADE_HIP_API hipError_t hipStreamBeginCapture(hipStream_t stream, hipStreamCaptureMode mode);
STOCKADE_HIP_API hipError_t hipStreamEndCapture(hipStream_t stream, hipGraph_t* graph);
STOCKADE_HIP_API hipError_t hipStreamIsCapturing(hipStream_t stream,
                                                 hipStreamCaptureStatus* status);
STOCKADE_HIP_API hipError_t hipThreadExchangeStreamCaptureMode(hipStreamCaptureMode* mode);
STOCKADE_HIP_API hipError_t hipGraphInstantiate(hipGraphExec_t* executable, hipGraph_t graph,
                                                hipGraphNode_t* failing_node, char* log,
                                                size_t log_bytes);
STOCKADE_HIP_API hipError_t hipGraphLaunch(hipGraphExec_t executable, hipStream_t stream);
STOCKADE_HIP_API hipError_t hipGraphDestroy(hipGraph_t graph);
STOCKADE_HIP_API hipError_t hipGraphExecDestroy(hipGraphExec_t executable);

#undef STOCKADE_OR
#ifdef __cplusplus
}

// In C++, allocations take any pointer type and symbols are named directly.
extern "C++" {
template <class T>
static inline hipError_t hipMalloc(T** pointer, size_t bytes) {
  return hipMalloc((void**)pointer, bytes);
}

template <class T>
static inline hipError_t hipMallocPitch(T** pointer, size_t* pitch, size_t width, size_t height) {
  return hipMallocPitch((void**)pointer, pitch, width, height);
}

template <class T>
static inline hipError_t hipMallocManaged(T** pointer, size_t bytes,
                                          unsigned flags = hipMemAttachGlobal) {
  return hipMallocManaged((void**)pointer, bytes, flags);
}

template <class T>
static inline hipError_t hipHostMalloc(T** pointer, size_t bytes,
                                       unsigned flags = hipHostMallocDefault) {
  return hipHostMalloc((void**)pointer, bytes, flags);
}

template <class T>
static inline hipError_t hipMallocAsync(T** pointer, size_t bytes, hipStream_t stream) {
  return hipMallocAsync((void**)pointer, bytes, stream);
}

template <class T>
static inline hipError_t hipMemcpyFromSymbol(void* to, const T& symbol, size_t bytes,
                                             size_t offset = 0,
                                             hipMemcpyKind kind = hipMemcpyDeviceToHost) {
  return hipMemcpyFromSymbol(to, (const void*)&symbol, bytes, offset, kind);
}

template <class T>
static inline hipError_t hipMemcpyToSymbol(const T& symbol, const void* from, size_t bytes,
                                           size_t offset = 0,
                                           hipMemcpyKind kind = hipMemcpyHostToDevice) {
  return hipMemcpyToSymbol((const void*)&symbol, from, bytes, offset, kind);
}
}
#endif
