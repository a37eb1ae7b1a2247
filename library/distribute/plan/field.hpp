// A transform whose input and output are each spread over bricks, on any devices of any processes.
#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <vector>

#include "common/box.hpp"
#include "problem/overlap.hpp"
#include "problem/transform.hpp"

namespace stockade::distribute {

struct Site {
  int process = 0;
  int device = 0;

  auto operator<=>(const Site&) const = default;
};

struct Brick {
  Site site;
  Box box;
  Index strides{};
  int buffer = 0;      // which of its process's buffers holds it
  int64_t offset = 0;  // of its lower corner in that buffer, in elements
};

using Field = std::vector<Brick>;

// What every process must say alike.
struct FieldTransform {
  Transform transform = Transform::complex_forward;
  Index lengths{};  // of the real side, if there is one
  Storage input;
  Storage output;
  // Unless separate, input buffer i and output buffer i of a process are the same memory.
  Placement placement = Placement::separate;
  double scale = 1;
  // Data travels in chunks of about this size, so that one is computed while another is sent.
  int64_t chunk_bytes = int64_t{8} << 20;

  bool operator==(const FieldTransform&) const = default;
};

struct FieldProblem : FieldTransform {
  Field input_field;
  Field output_field;
};

// The box that the bricks of one side must tile.
Box input_box(const FieldTransform& problem);
Box output_box(const FieldTransform& problem);

// Of one plane of a brick that is valid and not empty.
Footprint brick_footprint(const Brick& brick, int64_t element_bytes);

// Throws std::invalid_argument, naming the bricks at fault, unless each field tiles its box and
// each output element has a place of its own. The lengths must be within the limits of a Problem.
void validate(const FieldProblem& problem);

std::string to_string(Site site);

}  // namespace stockade::distribute
