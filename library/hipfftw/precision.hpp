// The names and types of the precision that this file is being compiled for.
#pragma once

#include <hipfft/hipfftw.h>
#include <stockade/stockade.h>

#if STOCKADE_FFTW_BITS == 32
#define FFTW(name) fftwf_##name
#define FORTRAN(name) sfftw_##name##_
using Real = float;
#else
#define FFTW(name) fftw_##name
#define FORTRAN(name) dfftw_##name##_
using Real = double;
#endif

using Complex = FFTW(complex);
using Handle = FFTW(plan);

constexpr stockade_format format_of_real =
    sizeof(Real) == 4 ? stockade_format_single : stockade_format_double;
