// rocFFT: a real 3D transform on a stream, with a work buffer that the program owns.
#include <rocfft/rocfft.h>

#include <array>
#include <cmath>
#include <complex>
#include <vector>

#include "sample.h"

namespace {

// rocFFT lists the fastest axis first. The spectrum keeps only the first half of that axis.
constexpr size_t nx = 32, ny = 24, nz = 20;
constexpr size_t half_nx = nx / 2 + 1;

// The input is one plane wave, of these frequencies.
constexpr size_t kx = 3, ky = 2, kz = 1;

std::vector<double> plane_wave() {
  std::vector<double> wave;
  for (size_t z = 0; z < nz; ++z) {
    for (size_t y = 0; y < ny; ++y) {
      for (size_t x = 0; x < nx; ++x) {
        const double turns = double(kx * x) / nx + double(ky * y) / ny + double(kz * z) / nz;
        wave.push_back(std::cos(TWO_PI * turns));
      }
    }
  }
  return wave;
}

}  // namespace

int main() {
  require_device();
  CHECK(rocfft_setup());

  const std::array lengths{nx, ny, nz};
  rocfft_plan plan = nullptr;
  CHECK(rocfft_plan_create(&plan, rocfft_placement_notinplace, rocfft_transform_type_real_forward,
                           rocfft_precision_double, lengths.size(), lengths.data(), 1, nullptr));

  // An execution info says where the work runs and which memory it may use.
  hipStream_t stream = nullptr;
  rocfft_execution_info info = nullptr;
  CHECK(hipStreamCreateWithFlags(&stream, hipStreamNonBlocking));
  CHECK(rocfft_execution_info_create(&info));
  CHECK(rocfft_execution_info_set_stream(info, stream));

  size_t work_bytes = 0;
  void* work = nullptr;
  CHECK(rocfft_plan_get_work_buffer_size(plan, &work_bytes));
  CHECK(hipMalloc(&work, work_bytes));
  CHECK(rocfft_execution_info_set_work_buffer(info, work, work_bytes));

  const std::vector<double> wave = plane_wave();
  std::vector<std::complex<double>> spectrum(half_nx * ny * nz);
  const size_t input_bytes = wave.size() * sizeof wave[0];
  const size_t output_bytes = spectrum.size() * sizeof spectrum[0];
  void* input = nullptr;
  void* output = nullptr;
  CHECK(hipMalloc(&input, input_bytes));
  CHECK(hipMalloc(&output, output_bytes));

  CHECK(hipMemcpyAsync(input, wave.data(), input_bytes, hipMemcpyHostToDevice, stream));
  CHECK(rocfft_execute(plan, &input, &output, info));
  CHECK(hipMemcpyAsync(spectrum.data(), output, output_bytes, hipMemcpyDeviceToHost, stream));
  CHECK(hipStreamSynchronize(stream));

  for (void* memory : {input, output, work}) CHECK(hipFree(memory));
  CHECK(hipStreamDestroy(stream));
  CHECK(rocfft_execution_info_destroy(info));
  CHECK(rocfft_plan_destroy(plan));
  CHECK(rocfft_cleanup());

  // A cosine is two spikes, of which the stored half holds one.
  const double height = nx * ny * nz / 2.0;
  spectrum[(kz * ny + ky) * half_nx + kx] -= height;
  double squares = 0;
  for (const auto& bin : spectrum) squares += std::norm(bin);
  return verdict(std::sqrt(squares) / height, 1e-14);
}
