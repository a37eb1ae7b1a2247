#include "execute/cycles.hpp"

#include <tuple>

#include "common/shared_values.hpp"
#include "execute/roots.hpp"
#include "execute/runner.hpp"
#include "plan/factors.hpp"

namespace stockade {
namespace {

Problem spectrum_problem(const std::vector<int>& lengths, Precision precision) {
  Problem problem;
  int64_t points = 1;
  for (const int length : lengths) {
    problem.axes.push_back({length, points, points});
    points *= length;
  }
  problem.scale = 1 / static_cast<double>(points);
  problem.input.precision = Precision::f64;
  problem.output.precision = precision;
  return problem;
}

// Point -q is exp(-2 pi i g^q / p). On coprime axes, a point lies at its remainders.
std::vector<std::complex<double>> cycle_of_roots(const std::vector<Axis>& axes) {
  const auto prime = static_cast<int>(volume(axes)) + 1;
  const std::vector<int> powers = powers_of_root(prime);
  const Roots roots(prime);
  std::vector<std::complex<double>> values(prime - 1);
  for (int q = 0; q < prime - 1; ++q) {
    int64_t index = 0;
    for (const Axis& axis : axes) index += (prime - 1 - q) % axis.length * axis.in_stride;
    values[index] = roots.power(powers[q]);
  }
  return values;
}

}  // namespace

Table cycle_spectrum(const std::vector<int>& lengths, Precision precision,
                     const DeviceLimits& limits, TableStream& stream) {
  using Key = std::tuple<uint64_t, Precision, std::vector<int>, DeviceLimits>;
  static auto& tables = *new SharedValues<Key, DeviceMemory>(0);
  return tables.get({current_context().id, precision, lengths, limits}, [&] {
    const Problem problem = spectrum_problem(lengths, precision);
    const auto values = cycle_of_roots(problem.axes);
    return transformed(*stream.table_of(std::as_bytes(std::span(values))), problem, limits, stream);
  });
}

}  // namespace stockade
