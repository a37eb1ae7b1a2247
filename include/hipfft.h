/* The older path of <hipfft/hipfft.h>. */
#include "hipfft/hipfft.h"
