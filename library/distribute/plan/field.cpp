#include "distribute/plan/field.hpp"

#include <map>
#include <stdexcept>
#include <utility>

namespace stockade::distribute {
namespace {

Box side_box(const FieldTransform& problem, Transform halved_when) {
  Box box{{}, problem.lengths};
  if (problem.transform == halved_when) box.upper[0] = box.upper[0] / 2 + 1;
  return box;
}

[[noreturn]] void refuse(const std::string& side, const Brick& brick, const std::string& fault) {
  throw std::invalid_argument(side + " brick " + std::to_string(brick.buffer) + " on " +
                              to_string(brick.site) + " " + fault);
}

void validate_brick(const std::string& side, const Brick& brick, const Box& whole) {
  int64_t room = max_elements;
  for (size_t axis = 0; axis < field_rank; ++axis) {
    const int64_t extent = brick.box.extent(axis);
    if (extent < 0) refuse(side, brick, "has a lower bound above its upper bound");
    if (brick.box.upper[axis] > whole.upper[axis]) refuse(side, brick, "leaves the field");
    if (extent <= 1) continue;
    if (brick.strides[axis] > room / (extent - 1)) {
      refuse(side, brick, "has strides that span more than 2^56 elements");
    }
    room -= brick.strides[axis] * (extent - 1);
  }
}

void validate_field(const std::string& side, const Field& field, const Box& whole) {
  int64_t missing = whole.volume();
  for (auto brick = field.begin(); brick != field.end(); ++brick) {
    validate_brick(side, *brick, whole);
    for (auto earlier = field.begin(); earlier != brick; ++earlier) {
      if (intersection(brick->box, earlier->box).empty()) continue;
      refuse(
          side, *brick,
          "overlaps brick " + std::to_string(earlier->buffer) + " on " + to_string(earlier->site));
    }
    missing -= brick->box.volume();
  }
  if (missing != 0) {
    throw std::invalid_argument("the " + side + " bricks leave a gap of " +
                                std::to_string(missing) + " elements");
  }
}

void validate_shared_buffers(const FieldProblem& problem) {
  std::map<std::pair<int, int>, int> devices;
  for (const Brick& brick : problem.input_field) {
    if (!brick.box.empty()) devices[{brick.site.process, brick.buffer}] = brick.site.device;
  }
  for (const Brick& brick : problem.output_field) {
    const auto input = devices.find({brick.site.process, brick.buffer});
    if (!brick.box.empty() && input != devices.end() && input->second != brick.site.device) {
      refuse("output", brick, "is in place, but its input brick is on another device");
    }
  }
}

}  // namespace

Box input_box(const FieldTransform& problem) { return side_box(problem, Transform::real_inverse); }

Box output_box(const FieldTransform& problem) { return side_box(problem, Transform::real_forward); }

Footprint brick_footprint(const Brick& brick, int64_t element_bytes) {
  Footprint array(element_bytes);
  for (const size_t axis : all_axes) array.add_axis(brick.box.extent(axis), brick.strides[axis]);
  return array;
}

void validate(const FieldProblem& problem) {
  validate_field("input", problem.input_field, input_box(problem));
  validate_field("output", problem.output_field, output_box(problem));
  for (const Brick& brick : problem.output_field) {
    if (brick.box.empty() || !overlaps_itself(brick_footprint(brick, 1))) continue;
    refuse("output", brick, "has strides that put two elements in one place");
  }
  if (problem.placement != Placement::separate) validate_shared_buffers(problem);
}

std::string to_string(Site site) {
  return "device " + std::to_string(site.device) + " of rank " + std::to_string(site.process);
}

}  // namespace stockade::distribute
