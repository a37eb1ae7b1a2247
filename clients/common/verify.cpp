#include "clients/common/verify.hpp"

#include <algorithm>
#include <cmath>

#include "clients/common/buffers.hpp"

namespace stockade::clients {
namespace {

// Whatever an earlier use left in this memory must not pass for a result.
void spoil(const Side& side, const Planes& planes) {
  fill(view(side, planes), signal_for(side, Pattern::ramp));
}

Lengths lengths_of(const Problem& problem) {
  Lengths lengths{problem.lengths.size()};
  std::ranges::copy(problem.lengths, std::begin(lengths.of));
  return lengths;
}

double bins_error(const Problem& problem, const Planes& planes) {
  const Signal signal = signal_for(input_side(problem));
  const View output = view(output_side(problem), planes);
  const size_t count = output.grid.count();
  const std::array<size_t, 6> indices{0,
                                      count - 1,
                                      random_word(0) % count,
                                      random_word(1) % count,
                                      random_word(2) % count,
                                      random_word(3) % count};
  double error_energy = 0;
  for (const size_t index : indices) {
    const Bin bin{output.grid.coordinates(index), lengths_of(problem),
                  problem.r2r.value_or(stockade_axis_complex), problem.type == c2r,
                  is_inverse(problem.type) ? 1.0 : -1.0};
    const Complex expected = direct_sum(signal, bin);
    const Complex actual = element(output, bin.at);
    error_energy += std::pow(actual.re / problem.scale - expected.re, 2) +
                    std::pow(actual.im / problem.scale - expected.im, 2);
  }
  // Parseval: each part of each input has variance 1/12.
  const double typical_energy = logical_points(problem) * (signal.real ? 1 : 2) / 12;
  return std::sqrt(error_energy / indices.size() / typical_energy);
}

double round_trip_error(const Problem& problem, const Pointers& pointers) {
  Problem back = reversed(problem);
  back.callbacks = false;
  // A power of two that half precision holds, and that brings the values back to about 1.
  const double growth = logical_points(problem) * problem.scale;
  back.scale = std::ldexp(1.0, -std::clamp(std::ilogb(growth), -15, 24));

  // Overlapping input cannot be written to, so it comes back packed in a buffer of its own.
  Planes target = pointers.input;
  DeviceMemory packed;
  if (input_side(problem).may_overlap()) {
    const Side result = output_side(problem);
    back.input.strides = result.strides;
    back.input.distance = result.grid.strides.batch;
    back.output = {};
    back.placement = out_of_place;
    packed = DeviceMemory(output_side(back).span_bytes(0));
    target = {packed.data()};
  }

  const Side recovered = output_side(back);
  if (back.placement == out_of_place) spoil(recovered, target);
  const Plan plan(back);
  const DeviceMemory work(plan.work_bytes());
  plan.execute({pointers.output, target}, work.span());
  const Energies energies =
      compare(view(recovered, target), signal_for(input_side(problem)), growth * back.scale,
              problem.type == c2r ? lengths_of(problem) : Lengths{});
  return std::sqrt(energies.error / energies.signal);
}

}  // namespace

Verification verify(const Problem& problem, Callbacks callbacks) {
  // The work buffer comes first, so that a shortage shows at once, and goes before the way back.
  const Plan plan(problem);
  DeviceMemory work(plan.work_bytes());
  return verify_execution(problem, [&](const Pointers& pointers) {
    plan.execute(pointers, work.span(), callbacks);
    synchronize();
    work = {};
  });
}

Verification verify_execution(const Problem& problem, const Execute& execute) {
  if (problem.scale == 0)
    throw std::invalid_argument("a scale factor of 0 leaves nothing to verify");
  const Buffers buffers(problem);
  const Pointers& pointers = buffers.pointers();
  const Side input = input_side(problem);
  if (problem.placement == out_of_place) spoil(output_side(problem), pointers.output);
  fill(view(input, pointers.input), signal_for(input));
  execute(pointers);
  return {bins_error(problem, pointers.output), round_trip_error(problem, pointers),
          2 * error_bound(problem)};
}

}  // namespace stockade::clients
