// What to transform, independent of any device and of either C API.
#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string_view>
#include <vector>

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

using kernels::R2r;

// Strides count elements of their own side, reals or complex values, and may be negative.
struct Axis {
  int64_t length;
  int64_t in_stride;
  int64_t out_stride;
  AxisKind kind = AxisKind::complex;
  R2r r2r{};  // if that is its kind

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

  auto operator<=>(const Storage&) const = default;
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

  [[nodiscard]] bool is_real() const { return !axes.empty() && axes[0].kind == AxisKind::real; }
  [[nodiscard]] bool from_reals() const { return is_real() && direction == Direction::forward; }
  [[nodiscard]] bool to_reals() const { return is_real() && direction == Direction::inverse; }
  // Whether all axes are real-to-real, and whether any is.
  [[nodiscard]] bool is_r2r() const { return !axes.empty() && axes.front().is_r2r(); }
  [[nodiscard]] bool has_r2r() const { return !axes.empty() && axes.back().is_r2r(); }
  [[nodiscard]] bool has_real_input() const { return from_reals() || is_r2r(); }
  [[nodiscard]] bool has_real_output() const { return to_reals() || is_r2r(); }
  [[nodiscard]] bool has_callback() const { return input.callback || output.callback; }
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

// How many elements a side has along axes[axis].
int64_t input_length(const Problem& problem, size_t axis);
int64_t output_length(const Problem& problem, size_t axis);

// Bytes from one element to the next in one array (one plane, if planar) of a side.
int64_t input_element_bytes(const Problem& problem);
int64_t output_element_bytes(const Problem& problem);

}  // namespace stockade
