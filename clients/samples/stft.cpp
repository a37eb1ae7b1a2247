// hipFFT: a short-time Fourier transform. A batch distance below the length makes the frames
// overlap, so the signal is read where it lies, with no copy per frame.
#include <hipfft/hipfft.h>

#include <cmath>
#include <complex>
#include <vector>

#include "sample.h"

namespace {

constexpr int frame_length = 256, hop = 64, frames = 30;
constexpr int bins = frame_length / 2 + 1;
constexpr int samples = (frames - 1) * hop + frame_length;

std::complex<double> summed_bin(const std::vector<float>& signal, int frame, int bin) {
  std::complex<double> sum;
  for (int i = 0; i < frame_length; ++i) {
    sum += double{signal[frame * hop + i]} * std::polar(1.0, -TWO_PI * bin * i / frame_length);
  }
  return sum;
}

}  // namespace

int main() {
  require_device();

  std::vector<float> chirp(samples);
  for (int i = 0; i < samples; ++i) chirp[i] = float(std::sin(TWO_PI * i * i / (4 * samples)));
  std::vector<std::complex<float>> spectra(size_t{frames} * bins);
  const size_t input_bytes = chirp.size() * sizeof chirp[0];
  const size_t output_bytes = spectra.size() * sizeof spectra[0];

  hipfftReal* input = nullptr;
  hipfftComplex* output = nullptr;
  CHECK(hipMalloc(&input, input_bytes));
  CHECK(hipMalloc(&output, output_bytes));
  CHECK(hipMemcpy(input, chirp.data(), input_bytes, hipMemcpyHostToDevice));

  // Strides and distances count only when both embeddings are given.
  int length = frame_length;
  int output_length = bins;
  hipfftHandle plan = nullptr;
  CHECK(hipfftPlanMany(&plan, 1, &length, &length, 1, hop, &output_length, 1, bins, HIPFFT_R2C,
                       frames));
  CHECK(hipfftExecR2C(plan, input, output));

  CHECK(hipMemcpy(spectra.data(), output, output_bytes, hipMemcpyDeviceToHost));
  CHECK(hipfftDestroy(plan));
  CHECK(hipFree(input));
  CHECK(hipFree(output));

  double error = 0;
  double energy = 0;
  for (int i = 0; i < frames * bins; ++i) {
    const std::complex<double> exact = summed_bin(chirp, i / bins, i % bins);
    error += std::norm(std::complex<double>(spectra[i]) - exact);
    energy += std::norm(exact);
  }
  return verdict(std::sqrt(error / energy), 1e-6);
}
