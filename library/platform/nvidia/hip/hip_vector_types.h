// float2, double2, dim3 and their kin are CUDA's own.
#pragma once

#include <cuda_runtime.h>
#include <hip/vector_operators.h>
