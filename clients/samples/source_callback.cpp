// stockade.h: a load callback given as source, which the library compiles into its kernels. This
// one transforms 16-bit integers, times a gain. The program itself has no device code.
#include <stockade/stockade.h>

#include <cmath>
#include <complex>
#include <cstdint>
#include <vector>

#include "sample.h"

namespace {

constexpr size_t length = 256;
constexpr size_t bins = length / 2 + 1;
constexpr float gain = 1.0F / 32768;

constexpr const char* source = R"(
__device__ float load_sample(void* buffer, size_t index, void* data, void* shared) {
  return static_cast<const short*>(buffer)[index] * *static_cast<const float*>(data);
}
)";

std::complex<double> summed_bin(const std::vector<int16_t>& samples, size_t bin) {
  std::complex<double> sum;
  for (size_t i = 0; i < length; ++i)
    sum += double{gain} * samples[i] * std::polar(1.0, -TWO_PI * double(bin * i) / length);
  return sum;
}

// If the source does not compile, stockade_last_failure() has the compiler's message.
rocfft_plan make_plan() {
  rocfft_plan_description description = nullptr;
  CHECK(rocfft_plan_description_create(&description));
  CHECK(stockade_plan_description_set_load_source(description, "load_sample", source));
  rocfft_plan plan = nullptr;
  CHECK(rocfft_plan_create(&plan, rocfft_placement_notinplace, rocfft_transform_type_real_forward,
                           rocfft_precision_single, 1, &length, 1, description));
  CHECK(rocfft_plan_description_destroy(description));
  return plan;
}

}  // namespace

int main() {
  require_device();
  CHECK(rocfft_setup());
  rocfft_plan plan = make_plan();

  std::vector<int16_t> samples(length);
  for (size_t i = 0; i < length; ++i) samples[i] = int16_t(30000 * std::sin(0.3 * double(i)));
  std::vector<std::complex<float>> spectrum(bins);
  const size_t input_bytes = samples.size() * sizeof samples[0];
  const size_t output_bytes = spectrum.size() * sizeof spectrum[0];
  void* input = nullptr;
  void* output = nullptr;
  void* data = nullptr;
  CHECK(hipMalloc(&input, input_bytes));
  CHECK(hipMalloc(&output, output_bytes));
  CHECK(hipMalloc(&data, sizeof gain));
  CHECK(hipMemcpy(input, samples.data(), input_bytes, hipMemcpyHostToDevice));
  CHECK(hipMemcpy(data, &gain, sizeof gain, hipMemcpyHostToDevice));

  // The callback's data belongs to the execution, so it can change without a new plan.
  rocfft_execution_info info = nullptr;
  CHECK(rocfft_execution_info_create(&info));
  CHECK(rocfft_execution_info_set_load_callback_data(info, &data, 1));
  CHECK(rocfft_execute(plan, &input, &output, info));
  CHECK(hipMemcpy(spectrum.data(), output, output_bytes, hipMemcpyDeviceToHost));

  for (void* memory : {input, output, data}) CHECK(hipFree(memory));
  CHECK(rocfft_execution_info_destroy(info));
  CHECK(rocfft_plan_destroy(plan));
  CHECK(rocfft_cleanup());

  double error = 0;
  double energy = 0;
  for (size_t bin = 0; bin < bins; ++bin) {
    const std::complex<double> exact = summed_bin(samples, bin);
    error += std::norm(std::complex<double>(spectrum[bin]) - exact);
    energy += std::norm(exact);
  }
  return verdict(std::sqrt(error / energy), 1e-6);
}
