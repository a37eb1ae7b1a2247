#include <algorithm>
#include <bit>
#include <span>
#include <tuple>
#include <utility>

#include "interface/call.hpp"
#include "plan/factors.hpp"
#include "plan/planner.hpp"
#include "problem/overlap.hpp"
#include "rocfft/convolution.hpp"

namespace stockade::api {
namespace {

constexpr rocfft_status invalid_argument = rocfft_status_invalid_arg_value;

bool is_batch(const stockade_convolution_axis& axis) { return axis.kind == stockade_axis_batch; }
bool is_fourier(const stockade_convolution_axis& axis) {
  return axis.kind == stockade_axis_complex || axis.kind == stockade_axis_real;
}

void check(const stockade_convolution_axis& axis, stockade_mode mode, const std::string& name) {
  const auto demand = [&](bool condition, const char* reason) {
    require(condition, rocfft_status_invalid_dimensions, name + reason);
  };
  require(is_up_to(axis.kind, stockade_axis_dst4), invalid_argument,
          name + "its kind is not a batch, complex, real, cosine or sine one");
  demand(axis.length > 0 && axis.filter_length > 0, "its length or its filter_length is 0");
  if (is_batch(axis))
    return demand(axis.filter_length == 1 || axis.filter_length == axis.length,
                  "the filter_length of a batch axis must be 1 or its length");
  demand(std::max(axis.length, axis.filter_length) <= max_transform_points,
         "it is longer than 2^40");
  demand(mode != stockade_mode_circular || axis.filter_length <= axis.length,
         "a circular filter must be no longer than the signal");
  demand(mode == stockade_mode_circular || is_fourier(axis),
         "a cosine or sine axis needs the circular mode");
}

// The results that SciPy keeps, among the n + k - 1 of the full convolution.
Range kept_results(int64_t n, int64_t k, stockade_mode mode) {
  if (mode == stockade_mode_full) return {0, n + k - 1};
  if (mode == stockade_mode_same) return {(k - 1) / 2, n};
  return {std::min(n, k) - 1, std::abs(n - k) + 1};
}

// Blocks of eight filters waste little, and those that fit a tile cross memory once.
int64_t block_length(int64_t k, bool real) {
  const int64_t longest = real ? 8192 : 4096;
  const int64_t length = std::clamp<int64_t>(static_cast<int64_t>(std::bit_ceil<uint64_t>(8 * k)),
                                             longest / 4, longest);
  return 4 * k <= length ? length : k <= longest / 2 ? 2 * longest : 0;
}

// A correlation gives result m at lag m - (k - 1), so its input moves up instead of its output
// down.
Axis padded(const stockade_convolution_axis& stated, const stockade_convolution& convolution,
            bool alone, Convolution& reach) {
  const auto n = static_cast<int64_t>(stated.length);
  const auto k = static_cast<int64_t>(stated.filter_length);
  const bool real = stated.kind == stockade_axis_real;
  Axis axis{n, stated.in_stride, stated.out_stride};
  if (convolution.mode == stockade_mode_circular) return axis;
  const Range kept = kept_results(n, k, convolution.mode);
  const int64_t least = std::max({n + k - 1 - kept.first, kept.first + kept.count, k});
  axis.length = least == 1 ? 1
                : real     ? 2 * fast_lengths(ceil_div(least, 2), 1)[0]
                           : fast_lengths(least, 1)[0];
  axis.input = {convolution.conjugate != 0 ? k - 1 - kept.first : 0, n};
  axis.output = {convolution.conjugate != 0 ? 0 : kept.first, kept.count};
  if (const int64_t block = block_length(k, real);
      alone && block != 0 && least > std::max<int64_t>(2 * block, real ? 16384 : 8192)) {
    axis.length = block;
    reach = {convolution.conjugate != 0 ? 0 : k - 1, convolution.conjugate != 0 ? k - 1 : 0, true};
    return axis;
  }
  for (Range* range : {&axis.input, &axis.output}) {
    if (range->count == axis.length) *range = {};
  }
  return axis;
}

}  // namespace

StatedConvolution::StatedConvolution(const stockade_convolution& stated,
                                     const Description& description, const DeviceLimits& limits)
    : stated_(stated) {
  require(stated.axis_count <= STOCKADE_MAX_AXES, rocfft_status_invalid_dimensions,
          "axis_count is more than STOCKADE_MAX_AXES");
  require(stated.axes != nullptr || stated.axis_count == 0, invalid_argument, "axes is null");
  require(is_up_to(stated.mode, stockade_mode_valid), invalid_argument,
          "mode is not a stockade_mode");
  require(description.ends.empty() && description.measure == Measure::none, invalid_argument,
          "description has a range, a window or a result, which a convolution does not take");
  const std::span given(stated.axes, stated.axis_count);
  for (size_t i = 0; i < given.size(); ++i)
    check(given[i], stated.mode, "axis " + std::to_string(i) + ": ");
  const auto rank = std::ssize(given) - std::ranges::count_if(given, is_batch);
  require(rank >= 1 && rank <= 3, rocfft_status_invalid_dimensions,
          "a convolution needs 1 to 3 axes that are no batch axes");

  Convolution reach;
  for (const stockade_convolution_axis& axis : given) {
    axes_.push_back({axis,
                     is_batch(axis)
                         ? Axis{static_cast<int64_t>(std::min<size_t>(axis.length, INT64_MAX)),
                                axis.in_stride, axis.out_stride}
                         : padded(axis, stated, rank == 1, reach),
                     0});
    set_kind(axis.kind, axes_.back().axis);
  }
  problem_ = with_sides({0, nullptr, stated.placement, stockade_forward, stated.in_format,
                         stated.out_format, stockade_scaling_none},
                        description);
  problem_.convolution = reach;
  const auto fill = [&] {
    problem_.axes = problem_.batch = {};
    for (const Resolved& each : axes_) {
      const bool counts = !is_batch(each.stated) && (!each.axis.is_r2r() || each.axis.length > 1);
      if (counts) insert_axis(each.axis, problem_);
      if (is_batch(each.stated)) problem_.batch.push_back(each.axis);
    }
    if (problem_.axes.empty()) problem_.axes = {{1, 1, 1, AxisKind::r2r, R2r::dht}};
  };
  fill();
  validate(problem_);
  require(std::ranges::none_of(
              given,
              [](const auto& axis) { return axis.kind == stockade_axis_dct1 && axis.length == 1; }),
          rocfft_status_invalid_dimensions, "a DCT-I needs a length of at least 2");
  require(!overlaps_itself(output_footprint(problem_)), rocfft_status_invalid_strides,
          "the output strides put two elements in one place");
  lay_out_spectrum();
  fill();
  apply_description(stated.placement, description, problem_);
  require_exact_enough_scale(problem_);
  reach.spectrum_rows = best_spectrum_rows(problem_, limits);
  problem_.convolution = reach;
}

// It is packed in the order of the output, which the planner follows. One real axis alone has all
// its bins, since a long one meets them in any order.
void StatedConvolution::lay_out_spectrum() {
  std::vector<Resolved*> order;
  order.reserve(axes_.size());
  for (Resolved& each : axes_) order.push_back(&each);
  std::ranges::stable_sort(order, {}, [](const Resolved* each) {
    return std::tuple(is_batch(each->stated), each->axis.kind != AxisKind::real,
                      each->axis.out_spacing());
  });
  const bool one_axis = volume(problem_.axes) == problem_.axes[0].length;
  for (Resolved* each : order) {
    Axis& axis = each->axis;
    const bool real = axis.kind == AxisKind::real;
    each->bins = is_batch(each->stated) ? static_cast<int64_t>(each->stated.filter_length)
                 : real                 ? axis.length / 2 + 1
                                        : axis.length;
    axis.filter_stride = is_batch(each->stated) && each->bins == 1 ? 0 : spectrum_values_;
    spectrum_values_ *= real && one_axis ? axis.length : each->bins;
  }
}

int64_t StatedConvolution::spectrum_bytes() const {
  return spectrum_values_ * complex_bytes(arithmetic(problem_));
}

std::vector<size_t> StatedConvolution::lengths() const {
  std::vector<size_t> lengths;
  lengths.reserve(axes_.size());
  for (const Resolved& each : axes_)
    lengths.push_back(is_batch(each.stated) ? each.bins : each.axis.length);
  return lengths;
}

std::string StatedConvolution::text() const {
  constexpr std::array modes{"circular", "full", "same", "valid"};
  std::vector<stockade_axis> axes;
  std::string filter;
  for (const auto& [axis, resolved, bins] : axes_) {
    axes.push_back({axis.kind, axis.length, axis.in_stride, axis.out_stride});
    filter.append(filter.empty() ? "" : "x").append(std::to_string(axis.filter_length));
  }
  return modes.at(stated_.mode) +
         ((stated_.conjugate != 0 ? " correlation with " : " convolution with ") + filter) + ": " +
         to_text({axes.size(), axes.data(), stated_.placement, stockade_forward, stated_.in_format,
                  stated_.out_format, stockade_scaling_none});
}

// The spectrum also holds the factor that makes the inverse transform undo the forward one. Without
// a Fourier axis it is real, and its imaginary parts stay zero.
Problem StatedConvolution::first_step(const stockade_filter& filter) const {
  require(is_up_to(filter.form, stockade_filter_spectrum), invalid_argument,
          "form is not a stockade_filter_form");
  require(filter.strides != nullptr, invalid_argument, "strides is null");
  const bool transforms = filter.form == stockade_filter_signal;
  const bool real = problem_.is_r2r();
  Problem step;
  step.input = {to_precision(filter.format, "format")};
  step.output = {arithmetic(problem_)};
  for (size_t i = 0; i < axes_.size(); ++i) {
    const auto& [stated, resolved, bins] = axes_[i];
    require(!transforms || !resolved.is_r2r(), invalid_argument,
            "with a cosine or sine axis, the filter must be a spectrum");
    Axis axis{bins, filter.strides[i], resolved.filter_stride * (real ? 2 : 1)};
    if (!is_batch(stated))
      step.scale /= static_cast<double>(resolved.length > 1 ? logical_length(resolved) : 1);
    if (transforms && !is_batch(stated)) {
      axis.length = resolved.length;
      axis.kind = resolved.kind;
      if (std::cmp_less(stated.filter_length, axis.length))
        axis.input.count = static_cast<int64_t>(stated.filter_length);
      insert_axis(axis, step);
    } else {
      step.batch.push_back(axis);
    }
  }
  if (!transforms) step.axes = {{1, 1, 1, real ? AxisKind::r2r : AxisKind::complex, R2r::dht}};
  validate(step);
  return step;
}

// A copy of the spectrum's values that conjugates them, with so many along its real axis.
Problem StatedConvolution::copy_within(int64_t real_bins) const {
  Problem copy{.axes = {{1, 1, 1}},
               .batch = {},
               .input = {arithmetic(problem_)},
               .output = {arithmetic(problem_)},
               .conjugates = true};
  for (const auto& [stated, axis, bins] : axes_) {
    const Axis along{axis.kind == AxisKind::real ? real_bins : bins, axis.filter_stride,
                     axis.filter_stride};
    copy.batch.insert(axis.kind == AxisKind::real ? copy.batch.begin() : copy.batch.end(), along);
  }
  return copy;
}

std::vector<StatedConvolution::Step> StatedConvolution::later_steps() const {
  std::vector<Step> steps;
  const int64_t n = problem_.axes[0].length;
  if (stated_.conjugate != 0 && !problem_.is_r2r()) {
    steps.push_back({copy_within(n / 2 + 1), 0, 0});
    steps.back().problem.placement = Placement::in_place;
  }
  // Bin n - k is the conjugate of bin k.
  if (problem_.is_real() && volume(problem_.axes) == n && n > 2) {
    const int64_t value_bytes = complex_bytes(arithmetic(problem_));
    steps.push_back({copy_within((n - 1) / 2), value_bytes, (n - 1) * value_bytes});
    steps.back().problem.batch[0].out_stride = -1;
  }
  if (const int64_t rows = problem_.convolution.value().spectrum_rows; rows > 1) {
    const int64_t bins = volume(problem_.axes);
    const Problem transposition{.axes = {{1, 1, 1}},
                                .batch = {{bins / rows, rows, 1},
                                          {rows, 1, bins / rows},
                                          {spectrum_values_ / bins, bins, bins}},
                                .input = {arithmetic(problem_)},
                                .output = {arithmetic(problem_)},
                                .placement = Placement::in_place};
    steps.push_back({transposition, 0, 0});
  }
  return steps;
}

}  // namespace stockade::api
