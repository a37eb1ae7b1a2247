#include "clients/tests/support/convolution.hpp"

#include <algorithm>
#include <numeric>
#include <random>

#include "clients/tests/support/guarded.hpp"

namespace stockade::clients {
namespace {

using Indices = std::vector<size_t>;

size_t volume(const Indices& extents) {
  return std::reduce(extents.begin(), extents.end(), size_t{1}, std::multiplies());
}

void advance(Indices& indices, const Indices& extents) {
  for (size_t i = 0; i < indices.size() && ++indices[i] == extents[i]; ++i) indices[i] = 0;
}

Indices column(const ConvolutionProblem& problem, size_t stockade_convolution_axis::*member) {
  Indices values;
  for (const auto& axis : problem.axes) values.push_back(axis.*member);
  return values;
}

size_t full_length(const stockade_convolution_axis& axis, stockade_mode mode) {
  const bool grows = axis.kind != stockade_axis_batch && mode != stockade_mode_circular;
  return grows ? axis.length + axis.filter_length - 1 : axis.length;
}

IndexRange kept_results(const stockade_convolution_axis& axis, stockade_mode mode) {
  const size_t n = axis.length;
  const size_t k = axis.filter_length;
  if (axis.kind == stockade_axis_batch || mode <= stockade_mode_full)
    return {0, full_length(axis, mode)};
  if (mode == stockade_mode_same) return {(k - 1) / 2, n};
  return {std::min(n, k) - 1, std::max(n, k) - std::min(n, k) + 1};
}

// Every format holds these values. About 32 taps of each filter are not zero, which keeps the sums
// short; the first and the last are among them.
Values random_taps(size_t count, size_t filters, bool real, uint64_t seed) {
  std::mt19937_64 random(seed);
  const auto part = [&] { return (static_cast<long double>(random() % 64) - 31.5L) / 32; };
  Values taps(count);
  for (size_t i = 0; i < count; ++i) {
    if (i != 0 && i + 1 != count && random() % count >= 32 * filters) continue;
    taps[i].real(part());
    if (!real) taps[i].imag(part());
  }
  return taps;
}

// A place in the signal, and the place in the full result that a tap takes it to.
using Move = std::array<size_t, 2>;

std::vector<Move> moves_of(const ConvolutionProblem& problem, const Indices& tap) {
  std::vector<Move> moves(1);
  for (size_t a = 0, in = 1, out = 1; a < tap.size(); ++a) {
    const stockade_convolution_axis& axis = problem.axes[a];
    const size_t full = full_length(axis, problem.mode);
    const size_t origin = problem.mode == stockade_mode_circular ? full : axis.filter_length - 1;
    size_t shift = problem.conjugate ? origin - tap[a] : tap[a];
    IndexRange range{0, axis.length};
    if (axis.kind == stockade_axis_batch) {
      shift = 0;
      if (axis.filter_length > 1) range = {tap[a], 1};
    }
    const auto inner = std::exchange(moves, {});
    for (size_t i = range.first; i < range.first + range.count; ++i) {
      for (const auto [from, to] : inner)
        moves.push_back({from + i * in, to + (i + shift) % full * out});
    }
    in *= axis.length;
    out *= full;
  }
  return moves;
}

// Each tap adds a shifted copy of the signal.
Values direct_sums(const ConvolutionProblem& problem, const Values& taps, const Values& signal) {
  const Indices filter_lengths = column(problem, &stockade_convolution_axis::filter_length);
  Indices full;
  std::vector<IndexRange> kept;
  for (const auto& axis : problem.axes) {
    full.push_back(full_length(axis, problem.mode));
    kept.push_back(kept_results(axis, problem.mode));
  }
  Values sums(volume(full));
  Indices tap(full.size());
  for (const Value& weight : taps) {
    const Value factor =
        (problem.conjugate ? std::conj(weight) : weight) * Value(problem.sides.scale);
    if (factor != Value()) {
      for (const auto [from, to] : moves_of(problem, tap)) sums[to] += factor * signal[from];
    }
    advance(tap, filter_lengths);
  }
  return kept_first(sums, full, kept);
}

AxesProblem transform_at(const ConvolutionProblem& problem, const Indices& lengths) {
  AxesProblem transform;
  for (size_t i = 0; i < lengths.size(); ++i)
    transform.axes.push_back({problem.axes[i].kind, lengths[i], 0, 0});
  return transform;
}

Indices bins_of(const AxesProblem& transform) {
  Indices bins;
  for (size_t i = 0; i < transform.axes.size(); ++i) bins.push_back(transform.extent(1, i));
  return bins;
}

// With cosine and sine axes, or with any factors, this is the definition.
Values through_spectrum(const ConvolutionProblem& problem, const Indices& filter_bins,
                        const Values& spectrum, const Values& signal) {
  AxesProblem transform =
      transform_at(problem, column(problem, &stockade_convolution_axis::length));
  const Indices bins = bins_of(transform);
  Values values = reference(transform, signal);
  Indices bin(bins.size());
  for (Value& value : values) {
    size_t place = 0;
    for (size_t a = bins.size(); a-- > 0;) place = place * filter_bins[a] + bin[a] % filter_bins[a];
    value *= problem.conjugate ? std::conj(spectrum[place]) : spectrum[place];
    advance(bin, bins);
  }
  long double scale = problem.sides.scale;
  transform.direction = stockade_inverse;
  for (auto& [kind, length, in, out] : transform.axes) {
    if (kind != stockade_axis_batch) scale /= logical_length(kind, length);
    if (kind == stockade_axis_dct2 || kind == stockade_axis_dst2) {
      kind = stockade_axis_kind(kind + 1);
    } else if (kind == stockade_axis_dct3 || kind == stockade_axis_dst3) {
      kind = stockade_axis_kind(kind - 1);
    }
  }
  values = reference(transform, values);
  for (Value& value : values) value *= scale;
  return values;
}

// The values lie apart, with poison between them.
void set_filter(const Plan& plan, stockade_filter filter, const Indices& extents,
                const Values& values, bool real) {
  const auto precision = static_cast<rocfft_precision>(filter.format);
  const size_t scalar = scalar_bytes(precision);
  const size_t spacing = (real ? 2 : 4) * scalar;
  GuardedMemory memory(values.size() * spacing, nan_poison);
  for (size_t i = 0; i < values.size(); ++i) {
    store_scalar(memory.host() + i * spacing, precision, static_cast<double>(values[i].real()));
    if (!real)
      store_scalar(memory.host() + i * spacing + scalar, precision,
                   static_cast<double>(values[i].imag()));
  }
  memory.upload();
  std::vector<ptrdiff_t> strides(extents.size());
  std::exclusive_scan(extents.begin(), extents.end(), strides.begin(), size_t{2},
                      std::multiplies());
  filter.data = memory.device().data();
  filter.strides = strides.data();
  check(stockade_plan_set_filter(plan.handle(), &filter, nullptr), "stockade_plan_set_filter");
  memory.download();
  if (memory.first_stray_write()) throw std::runtime_error("the filter was written to");
}

}  // namespace

// A Hartley axis holds reals on both sides. The lengths serve the error bound alone.
AxesProblem ConvolutionProblem::arrays() const {
  AxesProblem arrays = sides;
  const bool real =
      transform_at(*this, column(*this, &stockade_convolution_axis::length)).holds_reals(0);
  arrays.axes = {};
  for (const auto& axis : axes) {
    arrays.ends[arrays.axes.size()].ranges = {{{0, axis.length}, kept_results(axis, mode)}};
    const auto kind = axis.kind == stockade_axis_batch || axis.kind >= stockade_axis_dct1
                          ? axis.kind
                      : real ? stockade_axis_hartley
                             : stockade_axis_complex;
    arrays.axes.push_back({kind, full_length(axis, mode), axis.in_stride, axis.out_stride});
  }
  return arrays;
}

void ConvolutionProblem::set_arrays(const AxesProblem& arrays) {
  sides = arrays;
  sides.ends = {};
  for (size_t i = 0; i < axes.size(); ++i) {
    axes[i].in_stride = arrays.axes[i].in_stride;
    axes[i].out_stride = arrays.axes[i].out_stride;
  }
}

ConvolutionProblem packed(ConvolutionProblem problem) {
  problem.set_arrays(packed(problem.arrays()));
  return problem;
}

Plan plan_of(const ConvolutionProblem& problem, const Describe& more) {
  const auto description = create(rocfft_plan_description_create, rocfft_plan_description_destroy,
                                  "rocfft_plan_description_create");
  describe(problem.sides, description.get());
  if (more) more(description.get());
  const stockade_convolution stated{
      problem.axes.size(),       problem.axes.data(),      problem.sides.placement, problem.mode,
      problem.conjugate ? 1 : 0, problem.sides.formats[0], problem.sides.formats[1]};
  rocfft_plan made = nullptr;
  check(stockade_convolution_plan_create(&made, &stated, description.get()),
        "stockade_convolution_plan_create");
  return Plan(made);
}

Expect set_random_filter(const ConvolutionProblem& problem, const Plan& plan, uint64_t seed) {
  const Indices extents = column(problem, &stockade_convolution_axis::filter_length);
  Indices lengths(extents.size());
  check(stockade_plan_get_transform_lengths(plan.handle(), lengths.data()),
        "stockade_plan_get_transform_lengths");
  AxesProblem transform = transform_at(problem, lengths);
  size_t filters = 1;
  for (size_t i = 0; i < extents.size(); ++i) {
    transform.ends[i].ranges[0] = {0, extents[i]};
    if (problem.axes[i].kind == stockade_axis_batch) filters *= extents[i];
  }
  const Values taps = random_taps(volume(extents), filters, transform.holds_reals(0), seed);
  if (problem.form == stockade_filter_signal) {
    set_filter(plan, {problem.form, problem.sides.formats[0], nullptr, nullptr}, extents, taps,
               transform.holds_reals(0));
  } else {
    Values spectrum = reference(transform, taps);
    // A circular plan takes any factors, even those of no real filter.
    const bool circular = problem.mode == stockade_mode_circular;
    if (circular && !transform.holds_reals(1)) {
      for (Value& factor : spectrum) factor *= Value(0.8, 0.6);
    }
    const Indices bins = bins_of(transform);
    set_filter(plan, {problem.form, stockade_format_double, nullptr, nullptr}, bins, spectrum,
               transform.holds_reals(1));
    if (circular)
      return
          [=](const Values& signal) { return through_spectrum(problem, bins, spectrum, signal); };
  }
  return [=](const Values& signal) { return direct_sums(problem, taps, signal); };
}

testing::AssertionResult convolves_correctly(const ConvolutionProblem& problem) {
  Expect expect;
  const auto make_plan = [&] {
    Plan plan = plan_of(problem);
    expect = set_random_filter(problem, plan);
    return plan;
  };
  testing::AssertionResult right = axes_are_right(problem.arrays(), make_plan, std::ref(expect));
  if (right) return right;
  right << "\nmode " << problem.mode << ", conjugate " << problem.conjugate << ", form "
        << problem.form;
  for (const auto& axis : problem.axes)
    right << " {kind " << axis.kind << ", " << axis.length << " with " << axis.filter_length << '}';
  return right;
}

}  // namespace stockade::clients
