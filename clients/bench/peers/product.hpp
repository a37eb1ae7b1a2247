// The kernel between a peer's forward and inverse transforms.
#pragma once

#include <rocfft/rocfft.h>

#include <cstddef>

namespace stockade::bench {

// Multiplies each of `batch` packed spectra by the filter, on the null stream. The precision is
// single or double.
void multiply_spectra(rocfft_precision precision, void* spectra, const void* filter, size_t bins,
                      size_t batch);

}  // namespace stockade::bench
