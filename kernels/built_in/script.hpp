// A built-in kernel serves every size. The steps that a compiled kernel has in its name, it is told
// at launch.
#pragma once

#include "kernels/arguments.hpp"

namespace stockade::kernels {

constexpr int max_script_sweeps = 18;
constexpr int max_script_digits = 100;

// The threads of a built-in kernel have registers for butterflies up to `radix`.
struct BuiltInSize {
  int radix;
  int threads;  // at most
};

constexpr BuiltInSize single_built_ins[] = {{16, 768}, {36, 512}, {61, 256}};
constexpr BuiltInSize double_built_ins[] = {{16, 512}, {25, 384}, {43, 256}};

// x / d is (2 x * reciprocal) >> 32, for any x and d below 2^15.
struct Divisor {
  unsigned reciprocal;  // 2^31 / d, rounded up
};

// An item's point is the sum over the digits of item / weight times these steps. Each is what a
// unit of the digit adds, less what the digit before it takes back when it wraps.
struct ScriptDigit {
  Divisor weight;
  int slot;
  unsigned low;   // the coordinates on axes 0 and 1, in 16 bits each
  unsigned high;  // those on axis 2 and among the lines
};

// What a sweep does with one item.
enum class Action : Byte {
  load,   // moves one value from global memory, through the operations of that end
  store,  // the same to global memory
  chirp,  // the two ends of a convolution, where a pre- or post-process separates them from memory
  unchirp,
  clear,
  pre_process,
  post_process,
  butterfly,  // from here on, stages
  dif,
  dit,
  convolve,
  correlate
};

struct ScriptSweep {
  Action action;
  // A stage at an end reaches global memory itself if the end is plain. The sweep that would
  // otherwise move its values has the same flag, and is then skipped.
  bool loads;
  bool stores;
  Byte split;  // see TwiddleShape
  Byte first_digit;
  Byte digit_count;
  Byte radix;
  Byte leg_axis;
  unsigned short first_item;
  unsigned short end_item;
  unsigned short leg_slots;
  unsigned short leg_weight;
  unsigned short span;
  int twiddles;          // where its rows start in the table
  Divisor settled;       // see Dit
  Divisor prime_weight;  // if it has a reciprocal, the sweep sees Rader's permutation
};

// The accesses of global_memory.hpp and callbacks.hpp.
enum class AccessKind : Byte {
  interleaved,
  planar,
  real_part,
  complex_callback,
  real_callback,
  pair_callback
};

// Which transform an operation serves; see operations/scope.hpp.
enum class ScopeKind : Byte { none, in_tile, in_half_tile, whole };

struct ScriptEnd {
  AccessKind access;
  Byte scalar_bytes;
  bool plain;  // aligned pairs in the precision of the arithmetic, with no fold and no chirp
  ScopeKind fold;
  bool real_ends;
  ScopeKind chirp;
  Byte batch_rank;
  int fold_length;  // within the tile, like the next two
  int fold_factor;
  int chirp_length;
};

// See Twiddled. A pass without such twiddles has no factors.
struct ScriptTwiddle {
  int factors;
  int pitch;
  int first_slot;
  int split;
  Divisor by_split;
};

// See MirrorIn. Its digits take positions to slots, and have their axis in `low`.
struct ScriptMirror {
  int lengths[max_tile_rank];
  Divisor prime_weight;
  int twiddles;
  int first_digit;
  int digit_count;
};

struct Script {
  int threads;
  int slots;
  int lines;
  int prime;  // of Rader's algorithm, like the next two
  Divisor by_prime;
  int zero_slot;
  int spectrum_pitch;  // see Convolve
  int sweep_count;
  ScriptEnd load;
  ScriptEnd store;
  ScriptTwiddle twiddle;
  ScriptMirror mirror;
  ScriptSweep sweeps[max_script_sweeps];
  ScriptDigit digits[max_script_digits];
};

struct ScriptArguments : PassArguments {
  Script script;
};

static_assert(sizeof(Launch<ScriptArguments>) <= 4096);

}  // namespace stockade::kernels
