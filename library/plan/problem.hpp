// What to transform, independent of any device and of either C API.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace stockade {

enum class Transform { complex_forward, complex_inverse, real_forward, real_inverse };

enum class Precision { f16, f32, f64 };

enum class Placement {
  separate,     // input and output share no memory
  in_place,     // they start at one address
  overlapping,  // they share memory in any other way
};

// Strides count elements of their own side: reals on a real side, complex values otherwise.
struct Axis {
  int64_t length;
  int64_t in_stride;
  int64_t out_stride;

  auto operator<=>(const Axis&) const = default;
};

// How the elements of one side are kept in memory.
struct Storage {
  Precision precision = Precision::f32;
  bool planar = false;    // real and imaginary parts lie in two arrays
  bool callback = false;  // only the user's function may touch the buffer, once per element

  auto operator<=>(const Storage&) const = default;
};

struct Problem {
  Transform transform = Transform::complex_forward;
  // Lengths are logical: the complex side of a real transform has length / 2 + 1 on axes[0].
  std::vector<Axis> axes;
  std::vector<Axis> batch;
  Storage input;
  Storage output;
  Placement placement = Placement::separate;
  double scale = 1;

  auto operator<=>(const Problem&) const = default;
};

// The most points in one transform, and the most elements that one side may hold or span.
inline constexpr int64_t max_transform_points = int64_t{1} << 40;
inline constexpr int64_t max_elements = int64_t{1} << 56;

// Throws Fault::invalid_problem for a length under 1, a negative stride or a size past the limits.
void validate(const Problem& problem);

// Whether an in-place problem lets each row be overwritten by its own result. Any other layout
// is still right in place, at the price of a detour through work memory.
bool overwrites_row_by_row(const Problem& problem);

constexpr bool is_real(Transform transform) {
  return transform == Transform::real_forward || transform == Transform::real_inverse;
}

constexpr bool is_inverse(Transform transform) {
  return transform == Transform::complex_inverse || transform == Transform::real_inverse;
}

constexpr int64_t scalar_bytes(Precision precision) {
  return precision == Precision::f16 ? 2 : precision == Precision::f32 ? 4 : 8;
}

constexpr int64_t complex_bytes(Precision precision) { return 2 * scalar_bytes(precision); }

// The product of the lengths of some axes.
template <class Axes>
int64_t volume(const Axes& axes) {
  int64_t product = 1;
  for (const auto& axis : axes) product *= axis.length;
  return product;
}

// Half is storage only, so this is at least single.
Precision arithmetic(const Problem& problem);

// The size of the complex side when packed, in the precision of the arithmetic.
int64_t data_bytes(const Problem& problem);

// How many elements a side has along axes[axis].
int64_t input_length(const Problem& problem, size_t axis);
int64_t output_length(const Problem& problem, size_t axis);

// Bytes from one element to the next in one array (one plane, if planar) of a side.
int64_t input_element_bytes(const Problem& problem);
int64_t output_element_bytes(const Problem& problem);

}  // namespace stockade
