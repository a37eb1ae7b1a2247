#include "clients/common/buffers.hpp"

namespace stockade::clients {

Buffers::Buffers(const Problem& problem, const std::vector<size_t>& sizes) {
  std::vector<std::byte*> buffers;
  buffers.reserve(sizes.size());
  for (const size_t bytes : sizes) buffers.push_back(memory_.emplace_back(bytes).data());
  pointers_ = assign_buffers(problem, buffers);
}

View view(const Side& side, const Planes& planes) {
  const size_t element_bytes = side.element_bytes();
  std::byte* const re = planes[0] + side.offsets[0] * element_bytes;
  std::byte* im = side.real() ? nullptr : re + scalar_bytes(side.precision);
  if (side.planes() == 2) im = planes[1] + side.offsets[1] * element_bytes;
  return {side.grid, side.precision, element_bytes, re, im};
}

Signal signal_for(const Side& side, Pattern pattern) {
  return {side.grid, side.precision, side.real(), pattern};
}

}  // namespace stockade::clients
