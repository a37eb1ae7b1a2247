#include "clients/bench/fusion.hpp"

#include <array>
#include <cmath>
#include <complex>
#include <stdexcept>
#include <string>
#include <vector>

#include "clients/common/buffers.hpp"
#include "clients/common/echoes.hpp"
#include "clients/common/verify.hpp"

namespace stockade::bench {
namespace {

using namespace clients;

// The batch's entry is 1.
Coordinates filter_lengths(const Problem& problem) {
  std::vector<size_t> n = problem.lengths;
  n.resize(3, 1);
  return {n[0], n[1], n[2], 1};
}

// The first weight outweighs the others, so they cannot cancel it where delays coincide.
Echoes filter_echoes(const Problem& problem) {
  const Coordinates n = filter_lengths(problem);
  return {{{1, {1 % n.x, 2 % n.y, 3 % n.z, 0}},
           {-0.5, {n.x / 3, n.y / 5, n.z / 7, 0}},
           {0.25, {n.x * 5 / 7, n.y * 2 / 3, n.z * 4 / 5, 0}}}};
}

Grid spectrum_grid(const Problem& problem) {
  Coordinates n = filter_lengths(problem);
  if (is_real(problem.type)) n.x = n.x / 2 + 1;
  return {n, {1, n.x, n.x * n.y, 0}};
}

// The DFT of an impulse at `delay`: exp(-2 pi i k delay / length) at bin k.
std::vector<std::complex<double>> impulse_spectrum(size_t delay, size_t length) {
  std::vector<std::complex<double>> bins(length);
  for (size_t k = 0, phase = 0; k < length; ++k, phase = (phase + delay) % length) {
    bins[k] = std::polar(1.0, -2 * M_PI * static_cast<double>(phase) / static_cast<double>(length));
  }
  return bins;
}

template <class Real>
DeviceMemory spectrum_in(const Problem& problem, double scale) {
  const Coordinates n = filter_lengths(problem);
  const Grid grid = spectrum_grid(problem);
  DeviceMemory memory(grid.count() * sizeof(std::complex<Real>));
  std::vector<std::complex<Real>> bins(grid.count());
  for (const auto& [weight, delay] : filter_echoes(problem).of) {
    const auto along_x = impulse_spectrum(delay.x, n.x);
    const auto along_y = impulse_spectrum(delay.y, n.y);
    const auto along_z = impulse_spectrum(delay.z, n.z);
    for (size_t row = 0; row < n.y * n.z; ++row) {
      const std::complex<double> factor = scale * weight * along_y[row % n.y] * along_z[row / n.y];
      for (size_t x = 0; x < grid.extents.x; ++x)
        bins[row * grid.extents.x + x] += std::complex<Real>(factor * along_x[x]);
    }
  }
  memory.upload(std::as_bytes(std::span(bins)));
  return memory;
}

Plan convolution_plan(const Problem& problem, const DeviceMemory& spectrum) {
  const Coordinates packed = spectrum_grid(problem).strides;
  const std::array bin_strides{packed.x, packed.y, packed.z};
  std::vector<stockade_convolution_axis> axes;
  std::vector<ptrdiff_t> strides;
  for (const stockade_axis& axis : axes_of(as_stored(problem, Fusion::convolve))) {
    const bool batch = axis.kind == stockade_axis_batch;
    const bool real = axes.empty() && is_real(problem.type);
    const stockade_axis_kind kind = real ? stockade_axis_real : stockade_axis_complex;
    strides.push_back(batch ? 0 : static_cast<ptrdiff_t>(bin_strides.at(axes.size())));
    axes.push_back({batch ? stockade_axis_batch : kind, axis.length, axis.in_stride,
                    axis.out_stride, batch ? 1 : axis.length});
  }
  const auto format = static_cast<stockade_format>(problem.precision);
  const stockade_convolution convolution{
      axes.size(), axes.data(), problem.placement, stockade_mode_circular, 0, format, format};
  rocfft_plan made = nullptr;
  check(stockade_convolution_plan_create(&made, &convolution, nullptr),
        "stockade_convolution_plan_create");
  Plan plan(made);
  const stockade_filter filter{
      stockade_filter_spectrum,
      problem.precision == f64 ? stockade_format_double : stockade_format_single, spectrum.data(),
      strides.data()};
  check(stockade_plan_set_filter(made, &filter, nullptr), "stockade_plan_set_filter");
  synchronize();
  return plan;
}

std::string element_type(const Side& side) {
  return std::string(side.precision == f64 ? "double" : "float") + (side.real() ? "" : "2");
}

// Statements that multiply `value` by a factor that is exact in single precision.
std::string scaling(const Side& side, const std::string& factor) {
  if (side.real()) return "value *= " + factor + ';';
  return "value.x *= " + factor + "; value.y *= " + factor + ';';
}

Plan scaled_plan(const Problem& problem) {
  const Side input = input_side(problem);
  const Side output = output_side(problem);
  const std::string in = element_type(input);
  const std::string out = element_type(output);
  const std::string load = "__device__ " + in + " load_doubled(" + in +
                           "* buffer, size_t index, void*, void*) { " + in +
                           " value = buffer[index]; " + scaling(input, "2.0f") + " return value; }";
  const std::string store = "__device__ void store_halved(" + out + "* buffer, size_t index, " +
                            out + " value, void*, void*) { " + scaling(output, "0.5f") +
                            " buffer[index] = value; }";
  return Plan(problem, [&](rocfft_plan_description description) {
    check(stockade_plan_description_set_load_source(description, "load_doubled", load.c_str()),
          "stockade_plan_description_set_load_source");
    check(stockade_plan_description_set_store_source(description, "store_halved", store.c_str()),
          "stockade_plan_description_set_store_source");
  });
}

}  // namespace

std::string_view word_of(Fusion fusion) {
  return std::array{"", "convolve", "scaled"}.at(static_cast<size_t>(fusion));
}

void validate_fusion(const Problem& problem, Fusion fusion) {
  if (fusion == Fusion::scaled && scalar_bytes(problem.precision) == 2)
    throw std::invalid_argument("scaled takes single or double precision");
  if (fusion != Fusion::convolve) return;
  if (problem.r2r || is_inverse(problem.type))
    throw std::invalid_argument("convolve takes the type c2c or r2c");
  if (problem.lengths.size() > 3) throw std::invalid_argument("convolve takes 1 to 3 lengths");
}

Problem as_stored(Problem problem, Fusion fusion) {
  if (fusion == Fusion::convolve && is_real(problem.type)) {
    problem.type = c2c;
    problem.r2r = stockade_axis_dct2;
  }
  return problem;
}

DeviceMemory filter_spectrum(const Problem& problem, double scale) {
  return problem.precision == f64 ? spectrum_in<double>(problem, scale)
                                  : spectrum_in<float>(problem, scale);
}

Plan fused_plan(const Problem& problem, Fusion fusion, const DeviceMemory& spectrum) {
  if (fusion == Fusion::convolve) return convolution_plan(problem, spectrum);
  return fusion == Fusion::scaled ? scaled_plan(problem) : Plan(problem);
}

bool verify_fused(const Problem& problem, Fusion fusion) {
  const bool convolves = fusion == Fusion::convolve;
  const Execute execute = [&](const Pointers& pointers) {
    const Plan plan =
        fused_plan(problem, fusion, convolves ? filter_spectrum(problem) : DeviceMemory());
    const DeviceMemory work(plan.work_bytes());
    plan.wait_for_kernels();
    plan.execute(pointers, work.span());
    synchronize();
  };
  return convolves ? verify_convolution(problem, execute)
                   : verify_execution(problem, execute).passed();
}

bool verify_convolution(const Problem& problem, const Execute& execute) {
  const Problem stored = as_stored(problem, Fusion::convolve);
  const Buffers buffers(stored);
  const Side input = input_side(stored);
  const Side output = output_side(stored);
  const View result = view(output, buffers.pointers().output);
  // Whatever an earlier use left in this memory must not pass for a result.
  fill(result, signal_for(output, Pattern::ramp));
  fill(view(input, buffers.pointers().input), signal_for(input));
  execute(buffers.pointers());
  const Energies energies = compare_echoes(result, signal_for(input), filter_echoes(problem));
  return std::sqrt(energies.error / energies.signal) <= 2 * error_bound(problem);
}

}  // namespace stockade::bench
