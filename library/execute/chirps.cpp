#include "execute/chirps.hpp"

#include <algorithm>
#include <tuple>

#include "common/shared_values.hpp"
#include "execute/roots.hpp"
#include "execute/runner.hpp"
#include "plan/emit/type_names.hpp"
#include "plan/factors.hpp"

namespace stockade {
namespace {

using kernels::chirp_entries_per_thread;
using kernels::chirp_threads;

ModuleRequest chirp_kernel(Precision precision) {
  return {{instance("ChirpKernel", format_of(precision).type)}, false, {chirp_threads, 1, 0, 0}};
}

// See kernels::WriteChirp.
std::vector<std::complex<double>> chirp_factors(int64_t length) {
  const Roots roots(2 * length);
  const int64_t low = int64_t{1} << low_bits(roots.order());
  std::vector<std::complex<double>> factors;
  factors.reserve(low + 2 * (roots.order() / low + 1));
  for (int64_t e = 0; e < low; ++e) factors.emplace_back(roots.power(e) - 1.0L);
  for (int64_t e = 0; e < roots.order(); e += low) {
    const Exact rounded = factors.emplace_back(roots.power(e));
    factors.emplace_back(roots.power(e) - rounded);
  }
  return factors;
}

// The chirp itself or, if `padded` is not 0, its conjugate wrapped around that many entries.
void write_chirp(std::byte* table, int64_t length, int64_t padded, Precision precision,
                 TableStream& stream) {
  const SharedModule module = load_module(chirp_kernel(precision));
  const auto factors = chirp_factors(length);
  const DeviceMemory on_device(std::ssize(factors) * complex_bytes(Precision::f64));
  stream.upload(std::as_bytes(std::span(factors)), on_device.data());

  const kernels::ChirpArguments arguments{
      .table = reinterpret_cast<kernels::Byte*>(table),
      .entries = padded != 0 ? padded : length,
      .length = length,
      .period = padded != 0 ? padded : 2 * length,
      .imaginary_sign = padded != 0 ? -1.0 : 1.0,
      .factors = {reinterpret_cast<kernels::Byte*>(on_device.data()), low_bits(2 * length)}};
  module->launch(chirp_kernel(precision).shape,
                 ceil_div(arguments.entries, chirp_threads * chirp_entries_per_thread),
                 DeviceLimits{}.threads_per_launch, arguments, stream->get());
  stream->wait();
}

// The engine itself takes the padded chirp to its spectrum, in double precision until the end.
std::vector<Problem> spectrum_problems(const ChirpSpectrum& spectrum, Precision precision) {
  std::vector<Problem> problems(1);
  problems[0].axes = {{spectrum.padded, 1, 1}};
  problems[0].scale = 1 / static_cast<double>(spectrum.padded);
  if (const int64_t rows = spectrum.padded / spectrum.pitch; rows > 1) {
    // Bin r + rows * k goes to place k of row r.
    Problem& transposition = problems.emplace_back();
    transposition.axes = {{1, 1, 1}};
    transposition.batch = {{spectrum.pitch, rows, 1}, {rows, 1, spectrum.pitch}};
  }
  for (Problem& problem : problems)
    problem.input.precision = problem.output.precision = Precision::f64;
  problems.back().output.precision = precision;
  return problems;
}

Table make_spectrum(const ChirpSpectrum& spectrum, Precision precision, const DeviceLimits& limits,
                    TableStream& stream) {
  Table data = std::make_shared<DeviceMemory>(spectrum.padded * complex_bytes(Precision::f64));
  write_chirp(data->data(), spectrum.length, spectrum.padded, Precision::f64, stream);
  for (const Problem& problem : spectrum_problems(spectrum, precision)) {
    data = transformed(*data, problem, limits, stream);
  }
  return data;
}

}  // namespace

Table chirp_table(int64_t length, Precision precision, TableStream& stream) {
  using Key = std::tuple<uint64_t, Precision, int64_t>;
  static auto& tables = *new SharedValues<Key, DeviceMemory>(0);
  return tables.get({current_context().id, precision, length}, [&] {
    auto table = std::make_shared<DeviceMemory>(length * complex_bytes(precision));
    write_chirp(table->data(), length, 0, precision, stream);
    return table;
  });
}

Table spectrum_table(const ChirpSpectrum& spectrum, Precision precision, const DeviceLimits& limits,
                     TableStream& stream) {
  // Other limits give other kernels and so other roundings, which one plan must not inherit.
  using Key = std::tuple<uint64_t, Precision, ChirpSpectrum, DeviceLimits>;
  static auto& tables = *new SharedValues<Key, DeviceMemory>(0);
  return tables.get({current_context().id, precision, spectrum, limits},
                    [&] { return make_spectrum(spectrum, precision, limits, stream); });
}

}  // namespace stockade
