// stockade.h: a spectrogram in one plan. It reads overlapping frames where they lie, multiplies
// them by a window, and stores the power of each bin.
#include <stockade/stockade.h>

#include <array>
#include <cmath>
#include <complex>
#include <vector>

#include "sample.h"

namespace {

constexpr int frame_length = 256, hop = 64, frames = 30;
constexpr int bins = frame_length / 2 + 1;
constexpr int samples = (frames - 1) * hop + frame_length;

double hann(int i) { return 0.5 - 0.5 * std::cos(TWO_PI * i / frame_length); }

double summed_power(const std::vector<float>& signal, int frame, int bin) {
  std::complex<double> sum;
  for (int i = 0; i < frame_length; ++i)
    sum += hann(i) * signal[frame * hop + i] * std::polar(1.0, -TWO_PI * bin * i / frame_length);
  return std::norm(sum);
}

rocfft_plan make_plan() {
  std::vector<double> window(frame_length);
  for (int i = 0; i < frame_length; ++i) window[i] = hann(i);
  rocfft_plan_description description = nullptr;
  CHECK(rocfft_plan_description_create(&description));
  CHECK(stockade_plan_description_set_window(description, 0, window.data(), window.size()));
  CHECK(stockade_plan_description_set_result(description, stockade_result_power));

  // Powers are real, so the output's strides count reals.
  const std::array<stockade_axis, 2> axes{
      {{stockade_axis_real, frame_length, 1, 1}, {stockade_axis_batch, frames, hop, bins}}};
  const stockade_problem problem{.axis_count = axes.size(),
                                 .axes = axes.data(),
                                 .placement = rocfft_placement_notinplace,
                                 .direction = stockade_forward,
                                 .in_format = stockade_format_single,
                                 .out_format = stockade_format_single,
                                 .scaling = stockade_scaling_none};
  rocfft_plan plan = nullptr;
  CHECK(stockade_plan_create(&plan, &problem, description));
  CHECK(rocfft_plan_description_destroy(description));
  return plan;
}

}  // namespace

int main() {
  require_device();
  CHECK(rocfft_setup());
  rocfft_plan plan = make_plan();

  std::vector<float> chirp(samples);
  for (int i = 0; i < samples; ++i) chirp[i] = float(std::sin(TWO_PI * i * i / (4 * samples)));
  std::vector<float> powers(size_t{frames} * bins);
  const size_t input_bytes = chirp.size() * sizeof chirp[0];
  const size_t output_bytes = powers.size() * sizeof powers[0];
  void* input = nullptr;
  void* output = nullptr;
  CHECK(hipMalloc(&input, input_bytes));
  CHECK(hipMalloc(&output, output_bytes));

  CHECK(hipMemcpy(input, chirp.data(), input_bytes, hipMemcpyHostToDevice));
  CHECK(rocfft_execute(plan, &input, &output, nullptr));
  CHECK(hipMemcpy(powers.data(), output, output_bytes, hipMemcpyDeviceToHost));

  for (void* memory : {input, output}) CHECK(hipFree(memory));
  CHECK(rocfft_plan_destroy(plan));
  CHECK(rocfft_cleanup());

  double error = 0;
  double energy = 0;
  for (int i = 0; i < frames * bins; ++i) {
    const double exact = summed_power(chirp, i / bins, i % bins);
    error += std::pow(powers[i] - exact, 2);
    energy += exact * exact;
  }
  return verdict(std::sqrt(error / energy), 1e-6);
}
