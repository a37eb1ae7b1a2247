// What to transform, independent of any device and of either C API.
#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <string_view>
#include <vector>

#include "kernels/cut_shape.hpp"
#include "kernels/r2r_shape.hpp"

namespace stockade {

enum class Precision { f16, f32, f64, bf16 };

// How the numbers of one precision are stored.
struct Format {
  std::string_view name;  // in tuning files
  std::string_view type;  // in kernels
  int64_t bytes;
  Precision arithmetic;
  bool narrow_range;  // it overflows long before its arithmetic does
};

inline constexpr std::array formats{Format{"half", "Half", 2, Precision::f32, true},
                                    Format{"single", "float", 4, Precision::f32, false},
                                    Format{"double", "double", 8, Precision::f64, false},
                                    Format{"bfloat16", "BFloat16", 2, Precision::f32, false}};

constexpr const Format& format_of(Precision precision) {
  return formats[static_cast<size_t>(precision)];
}
constexpr int64_t scalar_bytes(Precision precision) { return format_of(precision).bytes; }
constexpr int64_t complex_bytes(Precision precision) { return 2 * scalar_bytes(precision); }

enum class Direction { forward, inverse };

// A real axis joins n reals and the n / 2 + 1 bins of their spectrum. Only axes[0] may be one.
enum class AxisKind { complex, real, r2r };

using kernels::Measure;
using kernels::R2r;

// The indices of an axis that one side has in memory, from its pointer on. A count of 0 means all.
struct Range {
  int64_t first = 0;
  int64_t count = 0;

  auto operator<=>(const Range&) const = default;
};

// Strides count elements of their own side, reals or complex values, and may be negative.
struct Axis {
  int64_t length;
  int64_t in_stride;
  int64_t out_stride;
  AxisKind kind = AxisKind::complex;
  R2r r2r{};  // if that is its kind
  Range input{};
  Range output{};
  int64_t window = -1;        // if the input has one, where it starts among the plan's
  int64_t filter_stride = 0;  // in the spectrum of a convolution's filter

  [[nodiscard]] bool is_cut() const { return input.count != 0 || output.count != 0; }
  [[nodiscard]] bool is_r2r() const { return kind == AxisKind::r2r; }
  // The sizes of the strides, which order axes from the densest to the sparsest.
  [[nodiscard]] int64_t in_spacing() const { return std::abs(in_stride); }
  [[nodiscard]] int64_t out_spacing() const { return std::abs(out_stride); }
  auto operator<=>(const Axis&) const = default;
};

enum class Placement {
  separate,     // input and output share no memory
  in_place,     // they start at one address
  overlapping,  // they share memory in any other way
};

// How the elements of one side are kept in memory.
struct Storage {
  Precision precision = Precision::f32;
  bool planar = false;    // real and imaginary parts lie in two arrays
  bool callback = false;  // only the user's function may touch the buffer, once per element
  bool inlined = false;   // that function is compiled into the kernel

  [[nodiscard]] bool has_pointer_callback() const { return callback && !inlined; }
  auto operator<=>(const Storage&) const = default;
};

// The forward transform, a product with a spectrum, and the inverse transform.
struct Convolution {
  // In blocks, result m of its one axis depends only on inputs m - behind .. m + ahead, and the
  // ranges, which are longer than the axis, go through it a block at a time.
  int64_t behind = 0;
  int64_t ahead = 0;
  bool in_blocks = false;
  // The spectrum of one long axis may be cut into rows: bin r + rows * k is at place k of row r.
  int64_t spectrum_rows = 1;

  auto operator<=>(const Convolution&) const = default;
};

struct Problem {
  Direction direction = Direction::forward;  // of the complex and real axes
  std::vector<Axis> axes;                    // the real-to-real ones last
  std::vector<Axis> batch;
  Storage input;
  Storage output;
  Placement placement = Placement::separate;
  double scale = 1;
  bool orthogonal = false;  // cosine and sine transforms weigh their points of symmetry as SciPy's
  Measure measure = Measure::none;  // what is stored of a complex result
  bool conjugates = false;          // only a copy may
  std::optional<Convolution> convolution{};

  [[nodiscard]] bool is_real() const { return !axes.empty() && axes[0].kind == AxisKind::real; }
  [[nodiscard]] bool from_reals() const {
    return is_real() && !convolution && direction == Direction::forward;
  }
  [[nodiscard]] bool to_reals() const { return is_real() && direction == Direction::inverse; }
  // Whether all axes are real-to-real, and whether any is.
  [[nodiscard]] bool is_r2r() const { return !axes.empty() && axes.front().is_r2r(); }
  [[nodiscard]] bool has_r2r() const { return !axes.empty() && axes.back().is_r2r(); }
  [[nodiscard]] bool has_real_input() const { return (is_real() && !to_reals()) || is_r2r(); }
  [[nodiscard]] bool has_real_result() const { return (is_real() && !from_reals()) || is_r2r(); }
  [[nodiscard]] bool has_real_output() const {
    return has_real_result() || measure != Measure::none;
  }
  // Whether it is more than a transform of whole arrays.
  [[nodiscard]] bool is_fused() const {
    return convolution || measure != Measure::none || std::ranges::any_of(axes, &Axis::is_cut);
  }
  [[nodiscard]] bool has_callback() const { return input.callback || output.callback; }
  [[nodiscard]] bool has_pointer_callback() const {
    return input.has_pointer_callback() || output.has_pointer_callback();
  }
  [[nodiscard]] bool filter_varies() const {
    return std::ranges::any_of(batch, [](const Axis& axis) { return axis.filter_stride != 0; });
  }
  auto operator<=>(const Problem&) const = default;
};

// The most points in one transform, and the most elements that one side may hold or span.
inline constexpr int64_t max_transform_points = int64_t{1} << 40;
inline constexpr int64_t max_elements = int64_t{1} << 56;

// Throws Fault::invalid_problem for a length under 1, a misplaced kind or a size past the limits.
void validate(const Problem& problem);

// Whether an in-place problem lets each row be overwritten by its own result. Any other layout
// is still right in place, at the price of a detour through work memory.
bool overwrites_row_by_row(const Problem& problem);

// The product of the lengths of some axes.
template <class Axes>
int64_t volume(const Axes& axes) {
  int64_t product = 1;
  for (const auto& axis : axes) product *= axis.length;
  return product;
}

// The length of the DFT that a transform along the axis is, or is a part of.
int64_t logical_length(const Axis& axis);

// The wider of the arithmetics of the two sides' formats.
Precision arithmetic(const Problem& problem);

// The size of the complex side, or else of the reals, when packed, in the precision of the
// arithmetic.
int64_t data_bytes(const Problem& problem);

// How many indices a side has along axes[axis], whatever its range.
int64_t whole_input_length(const Problem& problem, size_t axis);
int64_t whole_output_length(const Problem& problem, size_t axis);

// How many elements a side has along axes[axis].
int64_t input_length(const Problem& problem, size_t axis);
int64_t output_length(const Problem& problem, size_t axis);

// Bytes from one element to the next in one array (one plane, if planar) of a side.
int64_t input_element_bytes(const Problem& problem);
int64_t output_element_bytes(const Problem& problem);

}  // namespace stockade
