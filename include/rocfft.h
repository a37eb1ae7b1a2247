/* The older path of <rocfft/rocfft.h>. */
#include "rocfft/rocfft.h"
