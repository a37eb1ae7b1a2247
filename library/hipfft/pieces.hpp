// How each hipfftXtSubFormat cuts an array into one piece for each device.
#pragma once

#include <hipfft/hipfftXt.h>

#include <vector>

#include "common/box.hpp"
#include "hipfft/rocfft_calls.hpp"

namespace stockade::shim {

inline constexpr auto shuffled = HIPFFT_XT_FORMAT_INPLACE_SHUFFLED;

enum class Operand { input, output };

struct Piece {
  Box box;
  Index strides;
  int device;
  size_t bytes;
};

constexpr bool is_in_place(hipfftXtSubFormat format) {
  return format == HIPFFT_XT_FORMAT_INPLACE || format == HIPFFT_XT_FORMAT_INPLACE_SHUFFLED;
}

// Whether the shape has a second layout, which cuts its second slowest axis.
bool can_shuffle(const Shape& shape);

bool holds_reals(const Shape& shape, Operand operand);
size_t element_bytes(const Shape& shape, Operand operand);

// All the elements of that operand, and their strides in a plan on one device.
Box whole_box(const Shape& shape, Operand operand);
Index host_strides(const Shape& shape, Operand operand, bool in_place);

// Refuses a format in which that operand of the shape cannot be.
std::vector<Piece> cut(const Shape& shape, Operand operand, hipfftXtSubFormat format,
                       const std::vector<int>& devices);

std::vector<BrickBounds> to_bricks(const std::vector<Piece>& pieces, size_t rank);

}  // namespace stockade::shim
