#include "hipfft/pieces.hpp"

#include "hipfft/result.hpp"

namespace stockade::shim {

namespace {

// In place, a real row has room for its spectrum.
Box padded(const Box& reals) { return reals.with_range(0, 0, 2 * (reals.extent(0) / 2 + 1)); }

}  // namespace

bool can_shuffle(const Shape& shape) { return shape.batch == 1 && shape.lengths.size() > 1; }

bool holds_reals(const Shape& shape, Operand operand) {
  return shape.transform == (operand == Operand::input ? rocfft_transform_type_real_forward
                                                       : rocfft_transform_type_real_inverse);
}

size_t element_bytes(const Shape& shape, Operand operand) {
  const size_t scalar_bytes = shape.precision == stockade_format_double   ? 8
                              : shape.precision == stockade_format_single ? 4
                                                                          : 2;
  return scalar_bytes * (holds_reals(shape, operand) ? 1 : 2);
}

Box whole_box(const Shape& shape, Operand operand) {
  Box whole{{}, {1, 1, 1, static_cast<int64_t>(shape.batch)}};
  std::ranges::copy(shape.lengths, whole.upper.begin());
  if (holds_reals(shape, operand == Operand::input ? Operand::output : Operand::input)) {
    whole.upper[0] = whole.upper[0] / 2 + 1;
  }
  return whole;
}

Index host_strides(const Shape& shape, Operand operand, bool in_place) {
  const Box whole = whole_box(shape, operand);
  const Box room = in_place && holds_reals(shape, operand) ? padded(whole) : whole;
  const auto& [of_axes, distance] = operand == Operand::input ? shape.input : shape.output;
  Index strides = packed_strides(room);
  if (of_axes.empty()) return strides;
  std::ranges::copy(of_axes, strides.begin());
  strides[batch_axis] = static_cast<int64_t>(distance);
  for (size_t axis = 0; distance == 0 && axis < of_axes.size(); ++axis) {
    const bool counts = shape.lengths[axis] > 1 || axis + 1 == of_axes.size();
    strides[batch_axis] =
        std::max(strides[batch_axis], counts ? room.extent(axis) * strides[axis] : 1);
  }
  return strides;
}

std::vector<Piece> cut(const Shape& shape, Operand operand, hipfftXtSubFormat format,
                       const std::vector<int>& devices) {
  const size_t bytes = element_bytes(shape, operand);
  const bool real = holds_reals(shape, operand);
  const Box whole = whole_box(shape, operand);
  size_t axis = shape.batch > 1 ? batch_axis : shape.lengths.size() - 1;
  if (format == HIPFFT_XT_FORMAT_INPLACE_SHUFFLED) {
    require(can_shuffle(shape), HIPFFT_NOT_SUPPORTED,
            "only a single transform of rank 2 or 3 has a shuffled format");
    require(--axis > 0 || !real, HIPFFT_NOT_SUPPORTED, "real data of rank 2 cannot be shuffled");
  }
  require(axis == batch_axis || whole.extent(axis) >= std::ssize(devices), HIPFFT_NOT_SUPPORTED,
          "the axis to be shared out is shorter than the list of devices");

  std::vector<Piece> pieces;
  for (const int device : devices) {
    const Box box = whole.slice(axis, std::ssize(pieces), std::ssize(devices));
    const bool pads = real && is_in_place(format) && box.extent(0) == whole.extent(0);
    const Box room = pads ? padded(box) : box;
    pieces.push_back({box, packed_strides(room), device, room.volume() * bytes});
  }
  return pieces;
}

std::vector<BrickBounds> to_bricks(const std::vector<Piece>& pieces, size_t rank) {
  const auto listed = [rank](const Index& index) {
    std::vector<size_t> values(index.begin(), index.begin() + rank);
    values.push_back(index[batch_axis]);
    return values;
  };
  std::vector<BrickBounds> bricks;
  bricks.reserve(pieces.size());
  for (const auto& [box, strides, device, bytes] : pieces) {
    bricks.push_back({listed(box.lower), listed(box.upper), listed(strides), device});
  }
  return bricks;
}

}  // namespace stockade::shim
