// The fields of HIP's device description that both nvidia and host can fill.
#pragma once

#include <stddef.h>

typedef struct hipDeviceProp_t {
  char name[256];
  char gcnArchName[256];  // the architecture: "sm_90", or "host"
  size_t totalGlobalMem;
  size_t sharedMemPerBlock;
  int warpSize;
  int maxThreadsPerBlock;
  int maxThreadsDim[3];
  int maxGridSize[3];
  int multiProcessorCount;
  int major;
  int minor;
  int integrated;  // whether the device's memory is the host's
} hipDeviceProp_t;
