// A box of elements with a place in memory, and the engine's problems between two of them.
#pragma once

#include <vector>

#include "distribute/plan/schedule.hpp"

namespace stockade::distribute {

struct Array {
  Box box;
  Index strides;
  ElementType element;
  Address origin;  // of the lower corner

  [[nodiscard]] int device() const { return origin.region.device; }
  [[nodiscard]] int64_t bytes() const { return box.volume() * element.bytes(); }

  // The bytes from its first element to the end of its last, gaps included.
  [[nodiscard]] int64_t span() const;

  // Those that an in_place_array() takes, with the padding of its last row.
  [[nodiscard]] int64_t room() const {
    return box.extent(batch_axis) * strides[batch_axis] * element.bytes();
  }

  [[nodiscard]] Array part(const Box& inner) const;

  // The one with the largest stride, of those longer than 1.
  [[nodiscard]] size_t slowest_axis() const;

  // A complex array as the reals that are its real parts.
  [[nodiscard]] Array real_parts() const;

  // Whether it is one run of `form` elements, fastest axis first, as a message is.
  [[nodiscard]] bool is_packed(const ElementType& form) const;

  // Whether its elements, in whatever order, fill bytes() from its origin.
  [[nodiscard]] bool is_dense() const;
};

Array packed_array(const Box& box, const ElementType& element, const Address& origin);

// The input of a transform in place, and then its output. The complex side is packed, so real rows
// are padded to hold their spectra.
Array in_place_array(const Box& input, const ElementType& element, const Box& output,
                     const ElementType& output_element);
Array overwritten(const Array& input, const Box& output, const ElementType& output_element);

// Whether two arrays may share memory.
bool overlap(const Array& a, const Array& b);

// The user's memory for a brick.
Array brick_array(const Brick& brick, Area area, const ElementType& element);

// Copies to the box of `to`, whose elements may have another precision or be planar.
Problem copy_problem(const Array& from, const Array& to, Placement placement = Placement::separate);

// The phase's transform of the lines in the box of `to`. A phase with no axes copies.
Problem phase_problem(const Phase& phase, const Array& from, const Array& to, Placement placement);

}  // namespace stockade::distribute
