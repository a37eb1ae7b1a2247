// The one table that takes a transform to make. The engine itself does it, in double precision.
#include <algorithm>
#include <tuple>

#include "common/shared_values.hpp"
#include "execute/program.hpp"
#include "execute/tables.hpp"
#include "plan/planner.hpp"

namespace stockade {
namespace {

void run(const Problem& problem, const DeviceLimits& limits, std::byte* input, std::byte* output,
         const PrivateStream& stream) {
  Execution execution;
  execution.input.data = input;
  execution.output.data = output;
  execution.stream = stream.get();
  const Program program(plan_tree(problem, limits), limits);
  program.run(execution);
  stream.wait();
}

Table make_spectrum(const Convolution& convolution, Precision precision,
                    const DeviceLimits& limits) {
  const int64_t padded = convolution.padded;
  const int64_t rows = padded / convolution.pitch;
  const int64_t double_bytes = padded * complex_bytes(Precision::f64);
  auto table = std::make_shared<DeviceMemory>(padded * complex_bytes(precision));
  const PrivateStream stream;
  const StreamMemory chirp(double_bytes, stream.get());
  const StreamMemory bins(double_bytes, stream.get());
  stream.wait();

  const Roots roots(2 * convolution.length);
  upload(chirp.data(), padded, Precision::f64, [&](int64_t i) {
    const int64_t j = std::min(i, padded - i);
    return j < convolution.length ? conj(roots.power(j, j)) : Exact{};
  });

  Problem transform;
  transform.axes = {{padded, 1, 1}};
  transform.input.precision = transform.output.precision = Precision::f64;
  transform.scale = 1 / static_cast<double>(padded);
  run(transform, limits, chirp.data(), bins.data(), stream);

  // Bin r + rows * k goes to place k of row r.
  Problem transposition;
  transposition.axes = {{1, 1, 1}};
  transposition.batch = {{convolution.pitch, rows, 1}, {rows, 1, convolution.pitch}};
  transposition.input.precision = Precision::f64;
  transposition.output.precision = precision;
  run(transposition, limits, bins.data(), table->data(), stream);
  return table;
}

}  // namespace

Table spectrum_table(const Convolution& convolution, Precision precision,
                     const DeviceLimits& limits) {
  // Other limits give other kernels and so other roundings, which one plan must not inherit.
  using Key = std::tuple<int, Precision, Convolution, int64_t, int>;
  static auto& tables = *new SharedValues<Key, DeviceMemory>(0);
  return tables.get(
      {current_device(), precision, convolution, limits.shared_bytes_per_block, limits.warp_size},
      [&] { return make_spectrum(convolution, precision, limits); });
}

}  // namespace stockade
