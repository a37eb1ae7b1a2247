/* The path of <hipfft/hipfft.h> for programs that find the hipfft functions in librocfft. */
#include "../hipfft/hipfft.h"
