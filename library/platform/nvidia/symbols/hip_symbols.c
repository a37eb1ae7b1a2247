// HIP's functions as symbols, for programs that bind them by name and read no header, as Fortran's
// do. They are protected so that each shared library calls its own copy of the CUDA runtime.
#define STOCKADE_HIP_API __attribute__((visibility("protected")))
#include <hip/hip_runtime_api.h>
