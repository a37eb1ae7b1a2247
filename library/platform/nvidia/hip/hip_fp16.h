// __half, __half2 and their conversions are CUDA's own.
#pragma once

#include <cuda_fp16.h>

#ifdef __cplusplus
typedef __half2 _Float16_2;
#endif
