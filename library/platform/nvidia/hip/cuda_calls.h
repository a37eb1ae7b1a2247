// HIP's functions as calls of their CUDA twins. Included by hip_runtime_api.h.
#pragma once

#include <stdio.h>
#include <string.h>

// Each copy of the static CUDA runtime has its own last error and device variables. So these
// functions are static, and reach the copy that their caller's kernels were registered with.
#ifndef STOCKADE_HIP_API
#define STOCKADE_HIP_API static inline
#endif
#include <hip/runtime_functions.h>

// Errors
STOCKADE_HIP_API hipError_t hipGetLastError(void) { return cudaGetLastError(); }
STOCKADE_HIP_API hipError_t hipPeekAtLastError(void) { return cudaPeekAtLastError(); }
STOCKADE_HIP_API const char* hipGetErrorName(hipError_t error) { return cudaGetErrorName(error); }
STOCKADE_HIP_API const char* hipGetErrorString(hipError_t error) {
  return cudaGetErrorString(error);
}

// Devices
STOCKADE_HIP_API hipError_t hipGetDeviceCount(int* count) { return cudaGetDeviceCount(count); }
STOCKADE_HIP_API hipError_t hipGetDevice(int* device) { return cudaGetDevice(device); }
STOCKADE_HIP_API hipError_t hipSetDevice(int device) { return cudaSetDevice(device); }
STOCKADE_HIP_API hipError_t hipDeviceSynchronize(void) { return cudaDeviceSynchronize(); }
STOCKADE_HIP_API hipError_t hipDeviceReset(void) { return cudaDeviceReset(); }
STOCKADE_HIP_API hipError_t hipDeviceCanAccessPeer(int* possible, int device, int peer) {
  return cudaDeviceCanAccessPeer(possible, device, peer);
}
STOCKADE_HIP_API hipError_t hipDeviceEnablePeerAccess(int peer, unsigned flags) {
  return cudaDeviceEnablePeerAccess(peer, flags);
}

STOCKADE_HIP_API hipError_t hipGetDeviceProperties(hipDeviceProp_t* properties, int device) {
  struct cudaDeviceProp cuda;
  const hipError_t error =
      properties ? cudaGetDeviceProperties(&cuda, device) : hipErrorInvalidValue;
  if (error != hipSuccess) return error;
  memcpy(properties->name, cuda.name, sizeof properties->name);
  snprintf(properties->gcnArchName, sizeof properties->gcnArchName, "sm_%d%d", cuda.major,
           cuda.minor);
  properties->totalGlobalMem = cuda.totalGlobalMem;
  properties->sharedMemPerBlock = cuda.sharedMemPerBlock;
  properties->warpSize = cuda.warpSize;
  properties->maxThreadsPerBlock = cuda.maxThreadsPerBlock;
  memcpy(properties->maxThreadsDim, cuda.maxThreadsDim, sizeof cuda.maxThreadsDim);
  memcpy(properties->maxGridSize, cuda.maxGridSize, sizeof cuda.maxGridSize);
  properties->multiProcessorCount = cuda.multiProcessorCount;
  properties->major = cuda.major;
  properties->minor = cuda.minor;
  properties->integrated = cuda.integrated;
  return hipSuccess;
}

STOCKADE_HIP_API hipError_t hipDeviceGetAttribute(int* value, hipDeviceAttribute_t attribute,
                                                  int device) {
  return cudaDeviceGetAttribute(value, attribute, device);
}

// Memory
STOCKADE_HIP_API hipError_t hipMalloc(void** pointer, size_t bytes) {
  return cudaMalloc(pointer, bytes);
}
STOCKADE_HIP_API hipError_t hipMallocPitch(void** pointer, size_t* pitch, size_t width,
                                           size_t height) {
  return cudaMallocPitch(pointer, pitch, width, height);
}
STOCKADE_HIP_API hipError_t hipMallocManaged(void** pointer, size_t bytes, unsigned flags) {
  return cudaMallocManaged(pointer, bytes, flags);
}
STOCKADE_HIP_API hipError_t hipHostMalloc(void** pointer, size_t bytes, unsigned flags) {
  return cudaHostAlloc(pointer, bytes, flags);
}
STOCKADE_HIP_API hipError_t hipMallocAsync(void** pointer, size_t bytes, hipStream_t stream) {
  return cudaMallocAsync(pointer, bytes, stream);
}
STOCKADE_HIP_API hipError_t hipFree(void* pointer) { return cudaFree(pointer); }
STOCKADE_HIP_API hipError_t hipHostFree(void* pointer) { return cudaFreeHost(pointer); }
STOCKADE_HIP_API hipError_t hipFreeAsync(void* pointer, hipStream_t stream) {
  return cudaFreeAsync(pointer, stream);
}
STOCKADE_HIP_API hipError_t hipMemGetInfo(size_t* free_bytes, size_t* total_bytes) {
  return cudaMemGetInfo(free_bytes, total_bytes);
}
STOCKADE_HIP_API hipError_t hipHostRegister(void* pointer, size_t bytes, unsigned flags) {
  return cudaHostRegister(pointer, bytes, flags);
}
STOCKADE_HIP_API hipError_t hipHostUnregister(void* pointer) { return cudaHostUnregister(pointer); }
STOCKADE_HIP_API hipError_t hipHostGetDevicePointer(void** on_device, void* on_host,
                                                    unsigned flags) {
  return cudaHostGetDevicePointer(on_device, on_host, flags);
}

STOCKADE_HIP_API hipError_t hipPointerGetAttributes(hipPointerAttribute_t* attributes,
                                                    const void* pointer) {
  struct cudaPointerAttributes cuda;
  const hipError_t error =
      attributes ? cudaPointerGetAttributes(&cuda, pointer) : hipErrorInvalidValue;
  if (error != hipSuccess) return error;
  attributes->type = (hipMemoryType)cuda.type;
  attributes->device = cuda.device;
  attributes->devicePointer = cuda.devicePointer;
  attributes->hostPointer = cuda.hostPointer;
  attributes->isManaged = cuda.type == cudaMemoryTypeManaged;
  attributes->allocationFlags = 0;
  return hipSuccess;
}

// Copies and fills
STOCKADE_HIP_API hipError_t hipMemcpy(void* to, const void* from, size_t bytes,
                                      hipMemcpyKind kind) {
  return cudaMemcpy(to, from, bytes, kind);
}
STOCKADE_HIP_API hipError_t hipMemcpyAsync(void* to, const void* from, size_t bytes,
                                           hipMemcpyKind kind, hipStream_t stream) {
  return cudaMemcpyAsync(to, from, bytes, kind, stream);
}
STOCKADE_HIP_API hipError_t hipMemcpyHtoD(hipDeviceptr_t to, const void* from, size_t bytes) {
  return cudaMemcpy(to, from, bytes, cudaMemcpyHostToDevice);
}
STOCKADE_HIP_API hipError_t hipMemcpyDtoH(void* to, hipDeviceptr_t from, size_t bytes) {
  return cudaMemcpy(to, from, bytes, cudaMemcpyDeviceToHost);
}
STOCKADE_HIP_API hipError_t hipMemcpyDtoD(hipDeviceptr_t to, hipDeviceptr_t from, size_t bytes) {
  return cudaMemcpy(to, from, bytes, cudaMemcpyDeviceToDevice);
}
STOCKADE_HIP_API hipError_t hipMemcpyHtoDAsync(hipDeviceptr_t to, const void* from, size_t bytes,
                                               hipStream_t stream) {
  return cudaMemcpyAsync(to, from, bytes, cudaMemcpyHostToDevice, stream);
}
STOCKADE_HIP_API hipError_t hipMemcpyDtoHAsync(void* to, hipDeviceptr_t from, size_t bytes,
                                               hipStream_t stream) {
  return cudaMemcpyAsync(to, from, bytes, cudaMemcpyDeviceToHost, stream);
}
STOCKADE_HIP_API hipError_t hipMemcpyDtoDAsync(hipDeviceptr_t to, hipDeviceptr_t from, size_t bytes,
                                               hipStream_t stream) {
  return cudaMemcpyAsync(to, from, bytes, cudaMemcpyDeviceToDevice, stream);
}
STOCKADE_HIP_API hipError_t hipMemcpyPeerAsync(void* to, int to_device, const void* from,
                                               int from_device, size_t bytes, hipStream_t stream) {
  return cudaMemcpyPeerAsync(to, to_device, from, from_device, bytes, stream);
}
STOCKADE_HIP_API hipError_t hipMemcpy2D(void* to, size_t to_pitch, const void* from,
                                        size_t from_pitch, size_t width, size_t height,
                                        hipMemcpyKind kind) {
  return cudaMemcpy2D(to, to_pitch, from, from_pitch, width, height, kind);
}
STOCKADE_HIP_API hipError_t hipMemcpy2DAsync(void* to, size_t to_pitch, const void* from,
                                             size_t from_pitch, size_t width, size_t height,
                                             hipMemcpyKind kind, hipStream_t stream) {
  return cudaMemcpy2DAsync(to, to_pitch, from, from_pitch, width, height, kind, stream);
}
STOCKADE_HIP_API hipError_t hipMemcpyFromSymbol(void* to, const void* symbol, size_t bytes,
                                                size_t offset, hipMemcpyKind kind) {
  return cudaMemcpyFromSymbol(to, symbol, bytes, offset, kind);
}
STOCKADE_HIP_API hipError_t hipMemcpyToSymbol(const void* symbol, const void* from, size_t bytes,
                                              size_t offset, hipMemcpyKind kind) {
  return cudaMemcpyToSymbol(symbol, from, bytes, offset, kind);
}
STOCKADE_HIP_API hipError_t hipMemset(void* to, int value, size_t bytes) {
  return cudaMemset(to, value, bytes);
}
STOCKADE_HIP_API hipError_t hipMemsetAsync(void* to, int value, size_t bytes, hipStream_t stream) {
  return cudaMemsetAsync(to, value, bytes, stream);
}

// Streams and events
STOCKADE_HIP_API hipError_t hipStreamCreate(hipStream_t* stream) {
  return cudaStreamCreate(stream);
}
STOCKADE_HIP_API hipError_t hipStreamCreateWithFlags(hipStream_t* stream, unsigned flags) {
  return cudaStreamCreateWithFlags(stream, flags);
}
STOCKADE_HIP_API hipError_t hipStreamDestroy(hipStream_t stream) {
  return cudaStreamDestroy(stream);
}
STOCKADE_HIP_API hipError_t hipStreamSynchronize(hipStream_t stream) {
  return cudaStreamSynchronize(stream);
}
STOCKADE_HIP_API hipError_t hipStreamQuery(hipStream_t stream) { return cudaStreamQuery(stream); }
STOCKADE_HIP_API hipError_t hipStreamWaitEvent(hipStream_t stream, hipEvent_t event,
                                               unsigned flags) {
  return cudaStreamWaitEvent(stream, event, flags);
}
STOCKADE_HIP_API hipError_t hipEventCreate(hipEvent_t* event) { return cudaEventCreate(event); }
STOCKADE_HIP_API hipError_t hipEventCreateWithFlags(hipEvent_t* event, unsigned flags) {
  return cudaEventCreateWithFlags(event, flags);
}
STOCKADE_HIP_API hipError_t hipEventDestroy(hipEvent_t event) { return cudaEventDestroy(event); }
STOCKADE_HIP_API hipError_t hipEventRecord(hipEvent_t event, hipStream_t stream) {
  return cudaEventRecord(event, stream);
}
STOCKADE_HIP_API hipError_t hipEventSynchronize(hipEvent_t event) {
  return cudaEventSynchronize(event);
}
STOCKADE_HIP_API hipError_t hipEventElapsedTime(float* milliseconds, hipEvent_t start,
                                                hipEvent_t stop) {
  return cudaEventElapsedTime(milliseconds, start, stop);
}

// Graphs
STOCKADE_HIP_API hipError_t hipStreamBeginCapture(hipStream_t stream, hipStreamCaptureMode mode) {
  return cudaStreamBeginCapture(stream, mode);
}
STOCKADE_HIP_API hipError_t hipStreamEndCapture(hipStream_t stream, hipGraph_t* graph) {
  return cudaStreamEndCapture(stream, graph);
}
STOCKADE_HIP_API hipError_t hipStreamIsCapturing(hipStream_t stream,
                                                 hipStreamCaptureStatus* status) {
  return cudaStreamIsCapturing(stream, status);
}
STOCKADE_HIP_API hipError_t hipThreadExchangeStreamCaptureMode(hipStreamCaptureMode* mode) {
  return cudaThreadExchangeStreamCaptureMode(mode);
}

// CUDA no longer reports a failing node or a log.
STOCKADE_HIP_API hipError_t hipGraphInstantiate(hipGraphExec_t* executable, hipGraph_t graph,
                                                hipGraphNode_t* failing_node, char* log,
                                                size_t log_bytes) {
  if (failing_node) *failing_node = NULL;
  if (log && log_bytes) log[0] = '\0';
  return cudaGraphInstantiateWithFlags(executable, graph, 0);
}

STOCKADE_HIP_API hipError_t hipGraphLaunch(hipGraphExec_t executable, hipStream_t stream) {
  return cudaGraphLaunch(executable, stream);
}
STOCKADE_HIP_API hipError_t hipGraphDestroy(hipGraph_t graph) { return cudaGraphDestroy(graph); }
STOCKADE_HIP_API hipError_t hipGraphExecDestroy(hipGraphExec_t executable) {
  return cudaGraphExecDestroy(executable);
}
