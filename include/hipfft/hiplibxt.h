/* Descriptors: arrays that are spread over several devices. See hipfftXtMalloc in hipfftXt.h. */
#ifndef HIPLIBXT_H_
#define HIPLIBXT_H_

#include <stddef.h>

#include "hipfft-export.h"

#define MAX_HIP_DESCRIPTOR_GPUS 64

/** The pieces of an array, in the order of the devices given to hipfftXtSetGPUs. */
typedef struct hipXtDesc_t {
  int version; /**< 0 */
  int nGPUs;
  int GPUs[MAX_HIP_DESCRIPTOR_GPUS];
  void* data[MAX_HIP_DESCRIPTOR_GPUS];
  size_t size[MAX_HIP_DESCRIPTOR_GPUS]; /**< In bytes. */
  void* hipXtState;                     /**< The library's note of what the pieces hold. */
} hipXtDesc;

typedef enum hiplibFormat_t HIPFFT_ENUM_BASE {
  HIPLIB_FORMAT_HIPFFT = 0,
  HIPLIB_FORMAT_UNDEFINED = 1
} hiplibFormat;

typedef struct hipLibXtDesc_t {
  int version; /**< 0 */
  hipXtDesc* descriptor;
  hiplibFormat library;
  int subFormat;       /**< The hipfftXtSubFormat that the data is in now. */
  void* libDescriptor; /**< Unused. */
} hipLibXtDesc;

typedef enum hipfftXtCopyType_t HIPFFT_ENUM_BASE {
  HIPFFT_COPY_HOST_TO_DEVICE = 0,
  HIPFFT_COPY_DEVICE_TO_HOST = 1,
  HIPFFT_COPY_DEVICE_TO_DEVICE = 2,
  HIPFFT_COPY_UNDEFINED = 3
} hipfftXtCopyType;

#endif
