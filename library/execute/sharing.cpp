#include "execute/sharing.hpp"

#include <utility>

#include "common/error.hpp"

namespace stockade {
namespace {

// Whether either plane of `side` shares memory with the other array.
bool touches(const Footprint& footprint, const Buffer& side, const Footprint& other,
             const std::byte* other_start) {
  return overlap(footprint, side.data, other, other_start) ||
         overlap(footprint, side.imaginary, other, other_start);
}

}  // namespace

Placement Sharing::placement(const Execution& execution) const {
  const Buffer& input = execution.input;
  const Buffer& output = execution.output;
  if (planar_output_ && overlap(output_, output.data, output_, output.imaginary)) {
    throw Error(Fault::invalid_problem, "the two planes of the output share memory");
  }
  if (planned_ != Placement::separate) return planned_;
  // A callback may put its elements anywhere, so only the safest placement will do for it.
  const bool callbacks =
      has_callback_ || execution.load.function != 0 || execution.store.function != 0;
  if (input == output && !callbacks) return Placement::in_place;
  const bool shared = touches(input_, input, output_, output.data) ||
                      touches(input_, input, output_, output.imaginary);
  return shared ? Placement::overlapping : Placement::separate;
}

bool Sharing::has_work_memory(const Execution& execution, int64_t bytes) const {
  const Footprint work(bytes);
  return std::cmp_greater_equal(execution.work.size(), bytes) &&
         !touches(input_, execution.input, work, execution.work.data()) &&
         !touches(output_, execution.output, work, execution.work.data());
}

}  // namespace stockade
