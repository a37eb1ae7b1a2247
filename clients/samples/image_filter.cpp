// stockade.h: a real image convolved with a small filter. The result has the size of the image,
// and pixels outside the image count as zero.
#include <stockade/stockade.h>

#include <array>
#include <cmath>
#include <vector>

#include "sample.h"

namespace {

constexpr int width = 60, height = 44;
constexpr int filter_width = 5, filter_height = 3;

// It finds vertical edges.
constexpr std::array<float, size_t{filter_width} * filter_height> taps{1,  2,  0, -2, -1, 2,  4, 0,
                                                                       -4, -2, 1, 2,  0,  -2, -1};

double summed_pixel(const std::vector<float>& image, int x, int y) {
  double sum = 0;
  for (int i = 0; i < filter_width * filter_height; ++i) {
    const int from_x = x + filter_width / 2 - i % filter_width;
    const int from_y = y + filter_height / 2 - i / filter_width;
    if (from_x >= 0 && from_x < width && from_y >= 0 && from_y < height)
      sum += double{taps[i]} * image[from_y * width + from_x];
  }
  return sum;
}

}  // namespace

int main() {
  require_device();
  CHECK(rocfft_setup());

  std::vector<float> image(size_t{width} * height);
  for (int i = 0; i < width * height; ++i) image[i] = float((i % width / 6 + i / width / 4) % 2);
  std::vector<float> edges(image.size());
  const size_t image_bytes = image.size() * sizeof image[0];
  void* input = nullptr;
  void* output = nullptr;
  void* weights = nullptr;
  CHECK(hipMalloc(&input, image_bytes));
  CHECK(hipMalloc(&output, image_bytes));
  CHECK(hipMalloc(&weights, sizeof taps));
  CHECK(hipMemcpy(input, image.data(), image_bytes, hipMemcpyHostToDevice));
  CHECK(hipMemcpy(weights, taps.data(), sizeof taps, hipMemcpyHostToDevice));

  // One real axis makes image, filter and result real. The library pads to fast lengths.
  const std::array<stockade_convolution_axis, 2> axes{
      {{stockade_axis_real, width, 1, 1, filter_width},
       {stockade_axis_complex, height, width, width, filter_height}}};
  const stockade_convolution convolution{.axis_count = axes.size(),
                                         .axes = axes.data(),
                                         .placement = rocfft_placement_notinplace,
                                         .mode = stockade_mode_same,
                                         .conjugate = 0,
                                         .in_format = stockade_format_single,
                                         .out_format = stockade_format_single};
  rocfft_plan plan = nullptr;
  CHECK(stockade_convolution_plan_create(&plan, &convolution, nullptr));

  // The plan keeps the filter's spectrum, for any number of images.
  const std::array<ptrdiff_t, 2> strides{1, filter_width};
  const stockade_filter filter{stockade_filter_signal, stockade_format_single, weights,
                               strides.data()};
  CHECK(stockade_plan_set_filter(plan, &filter, nullptr));
  CHECK(rocfft_execute(plan, &input, &output, nullptr));

  CHECK(hipMemcpy(edges.data(), output, image_bytes, hipMemcpyDeviceToHost));
  for (void* memory : {input, output, weights}) CHECK(hipFree(memory));
  CHECK(rocfft_plan_destroy(plan));
  CHECK(rocfft_cleanup());

  double error = 0;
  double energy = 0;
  for (int i = 0; i < width * height; ++i) {
    const double exact = summed_pixel(image, i % width, i / width);
    error += std::pow(edges[i] - exact, 2);
    energy += exact * exact;
  }
  return verdict(std::sqrt(error / energy), 1e-6);
}
