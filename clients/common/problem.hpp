// A transform as a caller of the rocfft API states it, and where its elements lie in memory.
#pragma once

#include <rocfft/rocfft.h>

#include <array>
#include <cstddef>
#include <vector>

#include "clients/common/grid.hpp"

namespace stockade::clients {

inline constexpr auto c2c = rocfft_transform_type_complex_forward;
inline constexpr auto c2c_inverse = rocfft_transform_type_complex_inverse;
inline constexpr auto r2c = rocfft_transform_type_real_forward;
inline constexpr auto c2r = rocfft_transform_type_real_inverse;
inline constexpr auto f16 = rocfft_precision_half;
inline constexpr auto f32 = rocfft_precision_single;
inline constexpr auto f64 = rocfft_precision_double;
inline constexpr auto in_place = rocfft_placement_inplace;
inline constexpr auto out_of_place = rocfft_placement_notinplace;

// What the caller says about one side. Anything left out takes the API's default.
struct Layout {
  std::vector<size_t> strides{};  // fastest axis first; missing outer axes are packed
  size_t distance = 0;
  std::array<size_t, 2> offsets{};  // one per plane
  bool planar = false;

  bool operator==(const Layout&) const = default;
};

struct Problem {
  std::vector<size_t> lengths{};  // fastest axis first
  size_t batch = 1;
  rocfft_transform_type type = c2c;
  rocfft_precision precision = f32;
  rocfft_result_placement placement = out_of_place;
  Layout input{};
  Layout output{};
  double scale = 1;
  bool callbacks = false;  // the caller will set load and store callbacks

  bool operator==(const Problem&) const = default;
};

// One side of a problem with every default filled in.
struct Side {
  rocfft_array_type array_type;
  rocfft_precision precision;
  Grid grid;
  std::array<size_t, 2> offsets;

  [[nodiscard]] bool real() const { return array_type == rocfft_array_type_real; }
  [[nodiscard]] size_t planes() const;
  // Bytes from one element of a plane to the next.
  [[nodiscard]] size_t element_bytes() const;
  // Bytes from a plane's pointer to the end of its last element.
  [[nodiscard]] size_t span_bytes(size_t plane) const;
  // Bytes of the elements alone, over all planes.
  [[nodiscard]] size_t data_bytes() const { return grid.count() * element_bytes() * planes(); }
  // False only if all elements are certain to have a place of their own.
  [[nodiscard]] bool may_overlap() const;
};

// These throw std::invalid_argument, with the reason, for a problem that is not valid.
void validate(const Problem& problem);
Side input_side(const Problem& problem);
Side output_side(const Problem& problem);

// The bytes that each buffer needs: the input's planes, then, out of place, the output's.
std::vector<size_t> buffer_sizes(const Problem& problem);

// The strides of the first `rank` axes, fastest first.
std::vector<size_t> axis_strides(const Side& side, size_t rank);

// Whether the strides and distances equal the defaults, given or not.
bool has_default_strides(const Problem& problem);

// Makes each side planar or interleaved, and throws if a type does not suit the transform.
// rocfft_array_type_unset suits all.
void set_array_types(Problem& problem, rocfft_array_type input, rocfft_array_type output);

// The problem that turns this one's output back into its input, times the number of points.
Problem reversed(Problem problem);

// The product of the lengths.
size_t points(const Problem& problem);

// The most that the relative L2 error of a result may be: 1.5 eps sqrt(1 + log2 points).
double error_bound(const Problem& problem);

constexpr bool is_real(rocfft_transform_type type) { return type == r2c || type == c2r; }
constexpr bool is_inverse(rocfft_transform_type type) { return type == c2c_inverse || type == c2r; }
constexpr bool is_planar(rocfft_array_type type) {
  return type == rocfft_array_type_complex_planar || type == rocfft_array_type_hermitian_planar;
}

}  // namespace stockade::clients
