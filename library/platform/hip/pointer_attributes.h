// What hipPointerGetAttributes says of an address, with the layout and values of ROCm 6 and later.
#pragma once

typedef enum hipMemoryType {
  hipMemoryTypeUnregistered = 0,
  hipMemoryTypeHost = 1,  // pinned or registered
  hipMemoryTypeDevice = 2,
  hipMemoryTypeManaged = 3
} hipMemoryType;

typedef struct hipPointerAttribute_t {
  hipMemoryType type;
  int device;  // negative for unregistered memory
  void* devicePointer;
  void* hostPointer;
  int isManaged;
  unsigned allocationFlags;  // always 0
} hipPointerAttribute_t;
