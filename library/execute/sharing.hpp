// Which of an execution's buffers share memory. A side with a callback counts as an array of the
// plan's own elements, unless its pointer is null.
#pragma once

#include <cstdint>

#include "execute/execution.hpp"
#include "problem/overlap.hpp"

namespace stockade {

inline bool overlap(const Footprint& first, const std::byte* first_start, const Footprint& second,
                    const std::byte* second_start) {
  if (first_start == nullptr || second_start == nullptr) return false;
  const uintptr_t distance =
      reinterpret_cast<uintptr_t>(second_start) - reinterpret_cast<uintptr_t>(first_start);
  return overlap(first, second, static_cast<int64_t>(distance));
}

class Sharing {
 public:
  explicit Sharing(const Problem& problem)
      : planned_(problem.placement),
        has_callback_(problem.has_callback()),
        planar_output_(problem.output.planar),
        input_(input_footprint(problem)),
        output_(output_footprint(problem)) {}

  // The placement that the buffers really have. Throws if the planes of the output overlap.
  [[nodiscard]] Placement placement(const Execution& execution) const;

  // Whether its work buffer has that many bytes, clear of the data.
  [[nodiscard]] bool has_work_memory(const Execution& execution, int64_t bytes) const;

 private:
  Placement planned_;
  bool has_callback_;  // that is inlined
  bool planar_output_;
  Footprint input_;
  Footprint output_;
};

}  // namespace stockade
