// What a Cut and a Measured do. The planner and the kernels both compile this.
#pragma once

namespace stockade::kernels {

// What a load is multiplied by, from PassArguments::factors: a real or a complex entry.
enum class Factors { none, window, filter };

struct CutRule {
  Factors factors;
  bool paired;  // the tile takes its reals two at a time
  bool whole;   // it is one pass of a longer transform
  bool folded;  // Hermitian has turned a bin past the middle into its mirror
};

enum class Measure { none, magnitude, power };

}  // namespace stockade::kernels
