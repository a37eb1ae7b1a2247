// A generic kernel serves every length. What a planned kernel has in its name, it is told at
// launch.
#pragma once

#include "kernels/arguments.hpp"

namespace stockade::kernels {

constexpr int generic_threads = 256;
constexpr int generic_shared_bytes = 72 * 1024;  // at most
constexpr int largest_generic_radix = 16;
constexpr int max_generic_digits = 5;
constexpr int generic_twiddle_split = 4;  // see TwiddleShape

// The accesses of global_memory.hpp and callbacks.hpp.
enum class AccessKind {
  interleaved,
  planar,
  real_part,
  complex_callback,
  real_callback,
  pair_callback
};

// x / value is (2 x * reciprocal) >> 32, for any x and value below 2^15.
struct Divisor {
  int value;
  unsigned reciprocal;  // 2^31 / value, rounded up
};

struct ScriptDigit {
  int radix;
  int items;     // butterflies in the tile
  Divisor span;  // the product of the radices after it
  int twiddles;  // where its rows start in the table
  // The stages leave bin k at the sum over all digits of k / weight * carry.
  Divisor weight;  // the product of the radices before it
  int carry;       // its span, less what the digit before it moves back when it wraps
};

struct ScriptEnd {
  AccessKind access;
  int positions;     // that a line has in memory
  bool lines_first;  // neighbouring threads take neighbouring lines, not positions
  bool narrow;       // memory has half the bits of the arithmetic
  bool chirped;      // as the end of a convolution in several passes
};

// How a complex transform stands in for a real one.
enum class RealStep { none, pre_process, post_process, unfold, fold };

struct Script {
  int line_bits;  // a tile has 2^line_bits lines
  int length;     // of the complex transform of a line
  int points;     // the same, unless Bluestein's algorithm pads it
  int digit_count;
  ScriptDigit digits[max_generic_digits];
  bool convolves;
  RealStep real_step;
  ScriptEnd load;
  ScriptEnd store;
};

struct ScriptArguments : PassArguments {
  Script script;
};

}  // namespace stockade::kernels
