#include "execute/chirps.hpp"

#include <algorithm>
#include <tuple>

#include "common/shared_values.hpp"
#include "execute/program.hpp"
#include "execute/roots.hpp"
#include "plan/factors.hpp"
#include "plan/tile/ends.hpp"
#include "plan/tile/spelling.hpp"

namespace stockade {
namespace {

using kernels::chirp_entries_per_thread;
using kernels::chirp_threads;

ModuleRequest chirp_kernel(Precision precision) {
  return {{instance("ChirpKernel", type_name(precision))}, false, {chirp_threads, 1, 0, 0}};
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

  kernels::Arguments arguments{};
  arguments.roots = reinterpret_cast<kernels::Byte*>(on_device.data());
  arguments.root_bits = low_bits(2 * length);
  arguments.load.whole_length = length;
  arguments.store.data = reinterpret_cast<kernels::Byte*>(table);
  arguments.store.lines = padded != 0 ? padded : length;
  arguments.store.whole_length = padded != 0 ? padded : 2 * length;
  arguments.store.imaginary_scale = padded != 0 ? -1 : 1;
  module->launch(ceil_div(arguments.store.lines, chirp_threads * chirp_entries_per_thread),
                 {&arguments, 1}, stream->get());
  stream->wait();
}

// The engine itself takes the padded chirp to its spectrum, in double precision until the end.
std::vector<Problem> spectrum_steps(const Convolution& convolution, Precision precision) {
  std::vector<Problem> steps(1);
  steps[0].axes = {{convolution.padded, 1, 1}};
  steps[0].scale = 1 / static_cast<double>(convolution.padded);
  if (const int64_t rows = convolution.padded / convolution.pitch; rows > 1) {
    // Bin r + rows * k goes to place k of row r.
    Problem& transposition = steps.emplace_back();
    transposition.axes = {{1, 1, 1}};
    transposition.batch = {{convolution.pitch, rows, 1}, {rows, 1, convolution.pitch}};
  }
  for (Problem& step : steps) step.input.precision = step.output.precision = Precision::f64;
  steps.back().output.precision = precision;
  return steps;
}

Table make_spectrum(const Convolution& convolution, Precision precision, const DeviceLimits& limits,
                    TableStream& stream) {
  Table data = std::make_shared<DeviceMemory>(convolution.padded * complex_bytes(Precision::f64));
  write_chirp(data->data(), convolution.length, convolution.padded, Precision::f64, stream);
  for (const Problem& step : spectrum_steps(convolution, precision)) {
    data = transformed(*data, step, limits, stream);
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

Table spectrum_table(const Convolution& convolution, Precision precision,
                     const DeviceLimits& limits, TableStream& stream) {
  // Other limits give other kernels and so other roundings, which one plan must not inherit.
  using Key = std::tuple<uint64_t, Precision, Convolution, DeviceLimits>;
  static auto& tables = *new SharedValues<Key, DeviceMemory>(0);
  return tables.get({current_context().id, precision, convolution, limits},
                    [&] { return make_spectrum(convolution, precision, limits, stream); });
}

void add_chirp_modules(const Tables& tables, Precision precision, const DeviceLimits& limits,
                       std::vector<ModuleRequest>& modules) {
  if (tables.chirp_length != 0) modules.push_back(chirp_kernel(precision));
  if (tables.convolution.length == 0) return;
  modules.push_back(chirp_kernel(Precision::f64));
  for (const Problem& step : spectrum_steps(tables.convolution, precision)) {
    const std::shared_ptr<const Blueprint> blueprint = blueprint_for(step, limits);
    modules.insert(modules.end(), blueprint->modules.begin(), blueprint->modules.end());
  }
}

}  // namespace stockade
