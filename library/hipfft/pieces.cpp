#include "hipfft/pieces.hpp"

#include "hipfft/result.hpp"

namespace stockade::api {

using distribute::batch_axis;
using distribute::Box;
using distribute::Index;

bool can_shuffle(const Request& request) {
  return request.batch == 1 && request.lengths.size() > 1;
}

bool holds_reals(const Request& request, Operand operand) {
  return request.transform == (operand == Operand::input ? rocfft_transform_type_real_forward
                                                         : rocfft_transform_type_real_inverse);
}

size_t element_bytes(const Request& request, Operand operand) {
  const Problem problem = to_problem(resolve(request));
  return operand == Operand::input ? input_element_bytes(problem) : output_element_bytes(problem);
}

std::vector<Piece> cut(const Request& request, Operand operand, hipfftXtSubFormat format,
                       const std::vector<int>& devices) {
  const size_t bytes = element_bytes(request, operand);
  const bool real = holds_reals(request, operand);
  const bool halved =
      holds_reals(request, operand == Operand::input ? Operand::output : Operand::input);
  const auto bins = static_cast<int64_t>(request.lengths[0] / 2 + 1);
  Box whole{{}, {1, 1, 1, static_cast<int64_t>(request.batch)}};
  std::ranges::copy(request.lengths, whole.upper.begin());
  if (halved) whole.upper[0] = bins;

  size_t axis = request.batch > 1 ? batch_axis : request.lengths.size() - 1;
  if (format == HIPFFT_XT_FORMAT_INPLACE_SHUFFLED) {
    require(can_shuffle(request), HIPFFT_NOT_SUPPORTED,
            "only a single transform of rank 2 or 3 has a shuffled format");
    require(--axis > 0 || !real, HIPFFT_NOT_SUPPORTED, "real data of rank 2 cannot be shuffled");
  }
  require(axis == batch_axis || whole.extent(axis) >= std::ssize(devices), HIPFFT_NOT_SUPPORTED,
          "the axis to be shared out is shorter than the list of devices");

  std::vector<Piece> pieces;
  for (const int device : devices) {
    const Box box = whole.slice(axis, std::ssize(pieces), std::ssize(devices));
    const bool padded = real && is_in_place(format) && box.extent(0) == whole.extent(0);
    const Box room = padded ? box.with_range(0, 0, 2 * bins) : box;
    pieces.push_back({box, packed_strides(room), device, room.volume() * bytes});
  }
  return pieces;
}

std::vector<Brick> to_bricks(const std::vector<Piece>& pieces, size_t rank) {
  const auto listed = [rank](const Index& index) {
    std::vector<size_t> values(index.begin(), index.begin() + rank);
    values.push_back(index[batch_axis]);
    return values;
  };
  std::vector<Brick> bricks;
  bricks.reserve(pieces.size());
  for (const auto& [box, strides, device, bytes] : pieces) {
    bricks.push_back({listed(box.lower), listed(box.upper), listed(strides), device});
  }
  return bricks;
}

}  // namespace stockade::api
