// How each hipfftXtSubFormat cuts an array into one piece for each device.
#pragma once

#include <hipfft/hipfftXt.h>

#include <vector>

#include "distribute/plan/box.hpp"
#include "rocfft/distribution.hpp"

namespace stockade::api {

enum class Operand { input, output };

struct Piece {
  distribute::Box box;
  distribute::Index strides;
  int device;
  size_t bytes;
};

constexpr bool is_in_place(hipfftXtSubFormat format) {
  return format == HIPFFT_XT_FORMAT_INPLACE || format == HIPFFT_XT_FORMAT_INPLACE_SHUFFLED;
}

// Whether the request has a second layout, which cuts its second slowest axis.
bool can_shuffle(const Request& request);

bool holds_reals(const Request& request, Operand operand);
size_t element_bytes(const Request& request, Operand operand);

// Refuses a format in which that operand of the request cannot be.
std::vector<Piece> cut(const Request& request, Operand operand, hipfftXtSubFormat format,
                       const std::vector<int>& devices);

std::vector<Brick> to_bricks(const std::vector<Piece>& pieces, size_t rank);

}  // namespace stockade::api
