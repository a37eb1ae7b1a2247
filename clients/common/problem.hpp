// A transform as a caller of librocfft states it, and where its elements lie in memory.
#pragma once

#include <stockade/stockade.h>

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "clients/common/grid.hpp"
#include "clients/common/scalar.hpp"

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
  bool callbacks = false;                   // the caller will set load and store callbacks
  std::optional<stockade_axis_kind> r2r{};  // a DCT or DST along every axis, in place of c2c

  bool operator==(const Problem&) const = default;
};

// One side of a problem with every default filled in.
struct Side {
  rocfft_array_type array_type;
  rocfft_precision precision;
  Grid grid;
  std::array<size_t, 2> offsets;
  std::vector<size_t> strides;  // of every axis, fastest first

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

// Whether only stockade_plan_create can state it, and how that does.
bool needs_extension(const Problem& problem);
std::vector<stockade_axis> axes_of(const Problem& problem);
stockade_problem stated(const Problem& problem, const std::vector<stockade_axis>& axes);

// Whether the strides and distances equal the defaults, given or not.
bool has_default_strides(const Problem& problem);

// Makes each side planar or interleaved, and throws if a type does not suit the transform.
// rocfft_array_type_unset suits all.
void set_array_types(Problem& problem, rocfft_array_type input, rocfft_array_type output);

// The problem that turns this one's output back into its input, times logical_points().
Problem reversed(Problem problem);

// The product of the lengths.
size_t points(const Problem& problem);

// The same for the DFTs that cosine and sine transforms are a part of.
double logical_points(const Problem& problem);

// From stockade_axis_dct1 on.
inline constexpr std::array<std::string_view, 8> r2r_words{"dct1", "dct2", "dct3", "dct4",
                                                           "dst1", "dst2", "dst3", "dst4"};
inline constexpr std::array<std::string_view, 4> precision_words{"single", "double", "half",
                                                                 "bfloat16"};

// The most that the relative L2 error of a result may be: 1.5 eps sqrt(1 + log2 logical points).
double error_bound(const Problem& problem);

constexpr bool is_real(rocfft_transform_type type) { return type == r2c || type == c2r; }
constexpr bool is_inverse(rocfft_transform_type type) { return type == c2c_inverse || type == c2r; }
constexpr bool is_planar(rocfft_array_type type) {
  return type == rocfft_array_type_complex_planar || type == rocfft_array_type_hermitian_planar;
}

}  // namespace stockade::clients
