#include "clients/common/problem.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <stdexcept>
#include <utility>

namespace stockade::clients {
namespace {

// Keeps every size in bytes, and the sum of a few, far from overflow.
constexpr size_t max_elements = size_t{1} << 56;

void require(bool holds, const char* reason) {
  if (!holds) throw std::invalid_argument(reason);
}

size_t bounded_product(size_t a, size_t b) {
  require(b == 0 || a <= max_elements / b, "the sizes multiply to more than 2^56 elements");
  return a * b;
}

// The (stride, extent) of each axis, batch included.
std::array<std::pair<size_t, size_t>, 4> axes(const Grid& grid) {
  return {{{grid.strides.x, grid.extents.x},
           {grid.strides.y, grid.extents.y},
           {grid.strides.z, grid.extents.z},
           {grid.strides.batch, grid.extents.batch}}};
}

rocfft_array_type array_type(const Problem& problem, bool real, bool planar) {
  if (real) return rocfft_array_type_real;
  if (is_real(problem.type)) {
    return planar ? rocfft_array_type_hermitian_planar : rocfft_array_type_hermitian_interleaved;
  }
  return planar ? rocfft_array_type_complex_planar : rocfft_array_type_complex_interleaved;
}

Side resolve(const Problem& problem, const Layout& layout, bool real) {
  const size_t rank = problem.lengths.size();
  require(rank >= 1 && rank < STOCKADE_MAX_AXES, "a transform has 1 to 63 lengths");
  require(points(problem) > 0, "lengths must be at least 1");
  require(problem.batch > 0, "the batch must be at least 1");
  require(layout.strides.size() <= rank, "there are more strides than lengths");
  require(!(real && layout.planar), "real data cannot be planar");
  bounded_product(points(problem), problem.batch);

  std::vector<size_t> extents = problem.lengths;
  extents.resize(std::max<size_t>(rank, 3), 1);
  const size_t bins = extents[0] / 2 + 1;
  if (is_real(problem.type) && !real) extents[0] = bins;

  // In place, a row of reals leaves room for its bins.
  const size_t row_pitch =
      real && !problem.r2r && problem.placement == in_place ? 2 * bins : extents[0];
  std::vector<size_t> strides = layout.strides;
  if (strides.empty()) strides.push_back(1);
  for (size_t axis = strides.size(); axis <= rank; ++axis) {
    strides.push_back(bounded_product(strides.back(), axis == 1 ? row_pitch : extents[axis - 1]));
  }
  size_t widest = std::max<size_t>(strides[rank], 1);
  for (size_t axis = 0; axis < rank; ++axis) {
    if (problem.lengths[axis] == 1) continue;
    widest =
        std::max(widest, bounded_product(strides[axis], axis == 0 ? row_pitch : extents[axis]));
  }
  const size_t distance = layout.distance != 0 ? layout.distance : widest;
  strides.resize(rank);
  for (size_t axis = 3; axis < rank; ++axis) {
    require(strides[axis] == strides[2] * extents[2], "axes past the third must be packed");
    extents[2] *= extents[axis];
  }

  const Grid grid{{extents[0], extents[1], extents[2], problem.batch},
                  {strides[0], rank > 1 ? strides[1] : 0, rank > 2 ? strides[2] : 0, distance}};
  for (const auto& [stride, extent] : axes(grid)) bounded_product(stride, extent - 1);
  for (const size_t offset : layout.offsets) bounded_product(offset, 1);
  return {array_type(problem, real, layout.planar), problem.precision, grid, layout.offsets,
          strides};
}

}  // namespace

size_t Side::planes() const { return is_planar(array_type) ? 2 : 1; }

size_t Side::element_bytes() const {
  return scalar_bytes(precision) * (real() || is_planar(array_type) ? 1 : 2);
}

size_t Side::span_bytes(size_t plane) const {
  return (offsets.at(plane) + grid.position(grid.count() - 1) + 1) * element_bytes();
}

bool Side::may_overlap() const {
  auto by_stride = axes(grid);
  std::sort(by_stride.begin(), by_stride.end());
  size_t last = 0;
  for (const auto& [stride, extent] : by_stride) {
    if (extent > 1 && stride <= last) return true;
    last += stride * (extent - 1);
  }
  return false;
}

Side input_side(const Problem& problem) {
  return resolve(problem, problem.input, problem.type == r2c || problem.r2r);
}

Side output_side(const Problem& problem) {
  return resolve(problem, problem.output, problem.type == c2r || problem.r2r);
}

std::vector<size_t> buffer_sizes(const Problem& problem) {
  validate(problem);
  const Side input = input_side(problem);
  const Side output = output_side(problem);
  std::vector<size_t> sizes;
  sizes.reserve(input.planes() + output.planes());
  for (size_t plane = 0; plane < input.planes(); ++plane) sizes.push_back(input.span_bytes(plane));
  for (size_t plane = 0; plane < output.planes(); ++plane) {
    if (problem.placement == in_place) {
      sizes[plane] = std::max(sizes[plane], output.span_bytes(plane));
    } else {
      sizes.push_back(output.span_bytes(plane));
    }
  }
  return sizes;
}

bool needs_extension(const Problem& problem) {
  return problem.r2r || problem.lengths.size() > 3 || problem.precision == bf16;
}

std::vector<stockade_axis> axes_of(const Problem& problem) {
  const Side input = input_side(problem);
  const Side output = output_side(problem);
  std::vector<stockade_axis> all;
  const auto add = [&](stockade_axis_kind kind, size_t length, size_t in, size_t out) {
    all.push_back({kind, length, static_cast<ptrdiff_t>(in), static_cast<ptrdiff_t>(out)});
  };
  for (size_t i = 0; i < problem.lengths.size(); ++i) {
    const bool real = i == 0 && is_real(problem.type);
    add(problem.r2r.value_or(real ? stockade_axis_real : stockade_axis_complex), problem.lengths[i],
        input.strides[i], output.strides[i]);
  }
  add(stockade_axis_batch, problem.batch, input.grid.strides.batch, output.grid.strides.batch);
  return all;
}

stockade_problem stated(const Problem& problem, const std::vector<stockade_axis>& axes) {
  const auto format = static_cast<stockade_format>(problem.precision);
  return {axes.size(),
          axes.data(),
          problem.placement,
          is_inverse(problem.type) ? stockade_inverse : stockade_forward,
          format,
          format,
          stockade_scaling_none};
}

bool has_default_strides(const Problem& problem) {
  Problem plain = problem;
  plain.input = plain.output = {};
  return input_side(problem).grid.strides == input_side(plain).grid.strides &&
         output_side(problem).grid.strides == output_side(plain).grid.strides;
}

void validate(const Problem& problem) {
  const size_t input_planes = input_side(problem).planes();
  const size_t output_planes = output_side(problem).planes();
  require(problem.placement == out_of_place || input_planes == output_planes,
          "in place, both sides or neither must be planar");
  require(!problem.callbacks || input_planes + output_planes == 2,
          "callbacks cannot serve planar data");
  require(!problem.r2r || problem.type == c2c, "a DCT or DST takes no other type");
  require(problem.r2r != stockade_axis_dct1 || std::ranges::min(problem.lengths) > 1,
          "a DCT-I needs lengths of at least 2");
  require(std::isfinite(problem.scale), "the scale factor must be finite");
}

void set_array_types(Problem& problem, rocfft_array_type input, rocfft_array_type output) {
  problem.input.planar = is_planar(input);
  problem.output.planar = is_planar(output);
  require(
      input == rocfft_array_type_unset ||
          input == array_type(problem, problem.type == r2c || problem.r2r, problem.input.planar),
      "the input array type does not suit the transform type");
  require(
      output == rocfft_array_type_unset ||
          output == array_type(problem, problem.type == c2r || problem.r2r, problem.output.planar),
      "the output array type does not suit the transform type");
}

Problem reversed(Problem problem) {
  if (problem.r2r) {
    const int type = (*problem.r2r - stockade_axis_dct1) % 4 + 1;
    problem.r2r = static_cast<stockade_axis_kind>(*problem.r2r + (type == 2   ? 1
                                                                  : type == 3 ? -1
                                                                              : 0));
  } else if (is_real(problem.type)) {
    problem.type = problem.type == r2c ? c2r : r2c;
  } else {
    problem.type = problem.type == c2c ? c2c_inverse : c2c;
  }
  std::swap(problem.input, problem.output);
  return problem;
}

size_t points(const Problem& problem) {
  return std::accumulate(problem.lengths.begin(), problem.lengths.end(), size_t{1},
                         bounded_product);
}

double logical_points(const Problem& problem) {
  double product = 1;
  for (const size_t length : problem.lengths) {
    product *=
        static_cast<double>(logical_length(problem.r2r.value_or(stockade_axis_complex), length));
  }
  return product;
}

double error_bound(const Problem& problem) {
  double epsilon = 0x1p-23;
  if (problem.precision == f16) epsilon = 0x1p-10;
  if (problem.precision == bf16) epsilon = 0x1p-7;
  if (problem.precision == f64) epsilon = 0x1p-52;
  return 1.5 * epsilon * std::sqrt(1 + std::log2(logical_points(problem)));
}

}  // namespace stockade::clients
