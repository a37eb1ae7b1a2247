#include "distribute/execute/brick_sharing.hpp"

#include <algorithm>
#include <span>
#include <string>

#include "common/error.hpp"
#include "execute/sharing.hpp"
#include "platform/on_device.hpp"

#include "distribute/plan/route.hpp"

namespace stockade::distribute {
namespace {

[[noreturn]] void refuse(const char* side, int brick, int output) {
  throw Error(
      Fault::invalid_problem,
      side + std::to_string(brick) + " shares memory with output brick " + std::to_string(output));
}

}  // namespace

BrickSharing::BrickSharing(const FieldProblem& mine)
    : in_place_(mine.placement != Placement::separate) {
  inputs_ = planes_of(mine.input_field, mine.input, input_element(mine).bytes());
  outputs_ = planes_of(mine.output_field, mine.output, output_element(mine).bytes());
}

std::vector<BrickSharing::Plane> BrickSharing::planes_of(const Field& field, const Storage& storage,
                                                         int64_t element_bytes) {
  std::vector<Plane> planes;
  for (const Brick& brick : field) {
    if (brick.box.empty()) continue;
    const Footprint footprint = brick_footprint(brick, element_bytes);
    planes.push_back({brick.buffer, &Buffer::data, brick.site.device, footprint});
    if (!storage.planar) continue;
    planes.push_back({brick.buffer, &Buffer::imaginary, brick.site.device, footprint});
  }
  return planes;
}

bool BrickSharing::is_overwritten(const Plane& input, FieldExecution& execution) const {
  return std::ranges::any_of(outputs_, [&](const Plane& output) {
    if (in_place_ && output.buffer == input.buffer && output.pointer == input.pointer) return false;
    const bool shared = overlap(input.footprint, input.in(execution.inputs), output.footprint,
                                output.in(execution.outputs));
    if (shared && in_place_) refuse("input brick ", input.buffer, output.buffer);
    return shared;
  });
}

std::list<DeviceMemory> BrickSharing::separate(FieldExecution& execution,
                                               const std::map<int, int64_t>& work_bytes) const {
  for (size_t i = 0; i < outputs_.size(); ++i) {
    const Plane& output = outputs_[i];
    for (const Plane& earlier : std::span(outputs_).first(i)) {
      if (overlap(output.footprint, output.in(execution.outputs), earlier.footprint,
                  earlier.in(execution.outputs))) {
        refuse("output brick ", output.buffer, earlier.buffer);
      }
    }
  }
  for (const auto& [device, bytes] : work_bytes) {
    const Footprint work(bytes);
    std::span<std::byte>& lent = execution.work[device];
    const auto avoid = [&](const std::vector<Plane>& planes, std::vector<Buffer>& buffers) {
      for (const Plane& plane : planes) {
        if (overlap(plane.footprint, plane.in(buffers), work, lent.data())) lent = {};
      }
    };
    if (bytes == 0) continue;
    avoid(inputs_, execution.inputs);
    avoid(outputs_, execution.outputs);
  }

  std::list<DeviceMemory> copies;
  for (const Plane& input : inputs_) {
    if (!is_overwritten(input, execution)) continue;
    const OnDevice on_device(input.device);
    const int64_t bytes = input.footprint.span_bytes();
    std::byte*& start = input.in(execution.inputs);
    std::byte* copy = copies.emplace_back(bytes).data();
    platform::check(hipMemcpy(copy, start, bytes, hipMemcpyDeviceToDevice), "copying an input");
    platform::check(hipStreamSynchronize(nullptr), "copying an input");
    start = copy;
  }
  return copies;
}

}  // namespace stockade::distribute
