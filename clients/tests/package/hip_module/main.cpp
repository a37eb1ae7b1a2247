// Compiles without a warning only if ROCm's macros are there and do their job.
#include <hipfft/hipfft.h>

#ifdef __HIP_PLATFORM_AMD__
constexpr hipfftHandle no_plan = nullptr;
#else
constexpr hipfftHandle no_plan = -1;
#endif

[[deprecated]] void outdated() {}

DISABLE_WARNING_PUSH
DISABLE_WARNING_DEPRECATED_DECLARATIONS
DISABLE_WARNING_RETURN_TYPE
// clang-format off
DISABLE_WARNING(-Wunused-parameter)
// clang-format on
int three_warnings(int unused) { outdated(); }
DISABLE_WARNING_POP

int main() { return hipfftDestroy(no_plan); }
