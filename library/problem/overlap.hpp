// Whether strided arrays share memory, however they interleave.
#pragma once

#include <cstdint>
#include <vector>

#include "problem/problem.hpp"

namespace stockade {

// The bytes that an array covers.
class Footprint {
 public:
  struct Repeat {
    int64_t count;
    int64_t bytes;  // not negative
  };

  explicit Footprint(int64_t element_bytes) : element_bytes_(element_bytes), span_(element_bytes) {}

  // The stride counts elements.
  void add_axis(int64_t length, int64_t stride);

  [[nodiscard]] int64_t element_bytes() const { return element_bytes_; }
  // From its lowest byte to its first element, which negative strides put further on.
  [[nodiscard]] int64_t lead_bytes() const { return lead_; }
  [[nodiscard]] int64_t span_bytes() const { return span_; }
  [[nodiscard]] const std::vector<Repeat>& repeats() const { return repeats_; }

 private:
  int64_t element_bytes_;
  int64_t span_;
  int64_t lead_ = 0;
  std::vector<Repeat> repeats_;
};

// Of one plane, for a valid problem.
Footprint input_footprint(const Problem& problem);
Footprint output_footprint(const Problem& problem);

// The answers are exact, but for a search that would take too long, which counts as an overlap. For
// one array of up to four axes, that needs a span of more than 2^44 elements.
bool overlaps_itself(const Footprint& array);
bool interleaved_arrays_overlap(const Footprint& first, const Footprint& second, int64_t distance);

// `distance` is the bytes from the first element of `first` to that of `second`.
inline bool overlap(const Footprint& first, const Footprint& second, int64_t distance) {
  distance += first.lead_bytes() - second.lead_bytes();
  const bool apart = distance >= first.span_bytes() || distance <= -second.span_bytes();
  return !apart && interleaved_arrays_overlap(first, second, distance);
}

}  // namespace stockade
