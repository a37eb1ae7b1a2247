// The calls of CUDA's driver that the runtime of CUDA 12.4 has no twin for. The driver is opened at
// the first of them, so that the library also loads, and compiles kernels, on a machine with none.
#pragma once

#include <cuda.h>

// Those of cuda.h's names that are macros would not work here.
#define STOCKADE_DRIVER_CALLS(X)        \
  X(cuCtxGetCurrent)                    \
  X(cuCtxGetId)                         \
  X(cuCtxPopCurrent_v2)                 \
  X(cuCtxPushCurrent_v2)                \
  X(cuFuncGetAttribute)                 \
  X(cuGetErrorString)                   \
  X(cuKernelGetFunction)                \
  X(cuKernelSetAttribute)               \
  X(cuLaunchKernelEx)                   \
  X(cuLibraryGetKernel)                 \
  X(cuLibraryLoadData)                  \
  X(cuLibraryUnload)                    \
  X(cuOccupancyMaxActiveClusters)       \
  X(cuOccupancyMaxPotentialClusterSize) \
  X(cuPointerGetAttribute)              \
  X(cuStreamGetCtx)

namespace stockade::platform {

struct Driver {
// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is declared.
#define STOCKADE_MEMBER(name) decltype(&::name) name;
  STOCKADE_DRIVER_CALLS(STOCKADE_MEMBER)  // NOLINT(readability-identifier-naming): CUDA's names
#undef STOCKADE_MEMBER
};

// Throws an Error if there is no driver.
const Driver& driver();

// Throws an Error that says `what` failed, unless the call succeeded.
void check(CUresult result, const char* what);

}  // namespace stockade::platform
