// The layouts that the data passes through, and what is computed in each. A redistribution lies
// between each phase and the next. Every process finds the same route.
#pragma once

#include <compare>
#include <string>
#include <vector>

#include "distribute/plan/field.hpp"

namespace stockade::distribute {

struct ElementType {
  Storage storage;
  bool real = false;

  bool operator==(const ElementType&) const = default;

  // From one element to the next in a plane.
  [[nodiscard]] int64_t bytes() const {
    return scalar_bytes(storage.precision) * (real || storage.planar ? 1 : 2);
  }
  [[nodiscard]] ElementType interleaved() const { return {{storage.precision}, real}; }
};

// What one site holds in a phase, before its transform and after it.
struct Part {
  Site site;
  Box arriving;
  Box leaving;
};

// Work on each element of a line that is folded into rows. kernels/pointwise.hpp has the maths.
struct Pointwise {
  enum class Rule { twiddle, pad_complex, pad_real, pad_hermitian, chirp, chirp_filter, product };

  Rule rule;
  bool inverse = false;
  int64_t length = 0;  // of the transform that the rule is part of
  int64_t entry = 0;   // the index in the batch that it applies to

  auto operator<=>(const Pointwise&) const = default;
};

struct Phase {
  AxisSet axes;  // transformed here, so every part spans them
  Transform transform = Transform::complex_forward;
  double scale = 1;
  ElementType input;
  ElementType output;
  std::vector<Part> parts;
  std::vector<Pointwise> before;
  std::vector<Pointwise> after;
};

struct Route {
  // Has no empty bricks. Its input bricks are the parts of the first phase, in the same order, and
  // its output bricks those of the last.
  FieldProblem problem;
  std::vector<Phase> phases;
};

// The route with the fewest redistributions among those that keep the load even.
// Throws what validate() throws.
Route find_route(FieldProblem problem);

ElementType input_element(const FieldTransform& problem);
ElementType output_element(const FieldTransform& problem);

// What the data is between two transforms: complex, and never half.
ElementType intermediate_element(const FieldTransform& problem);

// One line for each phase.
std::string to_string(const Route& route);

}  // namespace stockade::distribute
