// stockade.h: Poisson's equation in a channel, periodic along x and between two walls along y.
#include <stockade/stockade.h>

#include <array>
#include <cmath>
#include <complex>
#include <vector>

#include "sample.h"

namespace {

// The values lie at the centres of square cells, and are zero on the walls. Each product of a wave
// along x and a sine along y is then an eigenvector of the five-point Laplacian.
constexpr size_t nx = 48, ny = 40;
constexpr size_t bins = nx / 2 + 1;

double eigenvalue(size_t kx, size_t ky) {
  return 2 * std::cos(TWO_PI * double(kx) / nx) + 2 * std::cos(TWO_PI * double(ky + 1) / (2 * ny)) -
         4;
}

// Past a wall lies the mirror image, negated.
double laplacian(const std::vector<double>& u, size_t x, size_t y) {
  const double here = u[y * nx + x];
  const double below = y > 0 ? u[(y - 1) * nx + x] : -here;
  const double above = y + 1 < ny ? u[(y + 1) * nx + x] : -here;
  return u[y * nx + (x + 1) % nx] + u[y * nx + (x + nx - 1) % nx] + below + above - 4 * here;
}

// With "ortho" scaling, the DST-III undoes the DST-II.
rocfft_plan make_plan(stockade_direction direction) {
  const bool forward = direction == stockade_forward;
  const ptrdiff_t in_row = forward ? nx : bins;
  const ptrdiff_t out_row = forward ? bins : nx;
  const std::array<stockade_axis, 2> axes{
      {{stockade_axis_real, nx, 1, 1},
       {forward ? stockade_axis_dst2 : stockade_axis_dst3, ny, in_row, out_row}}};
  const stockade_problem problem{.axis_count = axes.size(),
                                 .axes = axes.data(),
                                 .placement = rocfft_placement_notinplace,
                                 .direction = direction,
                                 .in_format = stockade_format_double,
                                 .out_format = stockade_format_double,
                                 .scaling = stockade_scaling_ortho};
  rocfft_plan plan = nullptr;
  CHECK(stockade_plan_create(&plan, &problem, nullptr));
  return plan;
}

}  // namespace

int main() {
  require_device();
  CHECK(rocfft_setup());
  rocfft_plan forward = make_plan(stockade_forward);
  rocfft_plan inverse = make_plan(stockade_inverse);

  std::vector<double> source(nx * ny);
  source[10 * nx + 7] = 1;
  source[33 * nx + 30] = -2;
  std::vector<double> solution(source.size());
  std::vector<std::complex<double>> modes(bins * ny);
  const size_t field_bytes = source.size() * sizeof source[0];
  const size_t spectrum_bytes = modes.size() * sizeof modes[0];
  void* field = nullptr;
  void* spectrum = nullptr;
  CHECK(hipMalloc(&field, field_bytes));
  CHECK(hipMalloc(&spectrum, spectrum_bytes));

  CHECK(hipMemcpy(field, source.data(), field_bytes, hipMemcpyHostToDevice));
  CHECK(rocfft_execute(forward, &field, &spectrum, nullptr));
  // A real solver would divide in a kernel.
  CHECK(hipMemcpy(modes.data(), spectrum, spectrum_bytes, hipMemcpyDeviceToHost));
  for (size_t i = 0; i < modes.size(); ++i) modes[i] /= eigenvalue(i % bins, i / bins);
  CHECK(hipMemcpy(spectrum, modes.data(), spectrum_bytes, hipMemcpyHostToDevice));
  CHECK(rocfft_execute(inverse, &spectrum, &field, nullptr));
  CHECK(hipMemcpy(solution.data(), field, field_bytes, hipMemcpyDeviceToHost));

  for (void* memory : {field, spectrum}) CHECK(hipFree(memory));
  for (rocfft_plan plan : {forward, inverse}) CHECK(rocfft_plan_destroy(plan));
  CHECK(rocfft_cleanup());

  double squares = 0;
  for (size_t i = 0; i < source.size(); ++i)
    squares += std::pow(laplacian(solution, i % nx, i / nx) - source[i], 2);
  return verdict(std::sqrt(squares), 1e-13);
}
