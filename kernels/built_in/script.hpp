// A built-in kernel serves every size. The steps that a compiled kernel has in its name, it is told
// at launch. The indices that a compiled kernel works out, it reads from a table of items.
#pragma once

#include "kernels/arguments.hpp"
#include "kernels/cut_shape.hpp"
#include "kernels/r2r_shape.hpp"

namespace stockade::kernels {

constexpr int max_script_sweeps = 18;

// The threads of a built-in kernel have registers for butterflies up to `radix`.
struct BuiltInSize {
  int radix;
  int threads;  // at most, in a block and in a multiprocessor
};

constexpr BuiltInSize single_built_ins[] = {{16, 1024}, {36, 512}, {61, 256}};
constexpr BuiltInSize double_built_ins[] = {{16, 512}, {25, 384}, {43, 256}};

// x / d is (2 x * reciprocal) >> 32, for any x and d below 2^15.
struct Divisor {
  unsigned reciprocal;  // 2^31 / d, rounded up
};

// The same for any x, but the quotient may be one short.
struct WideDivisor {
  Unsigned64 value;
  Unsigned64 reciprocal;  // (2^64 - 1) / value
};

// The first value of an item's leg. In the table it is one word, with 16 bits for each member.
struct ScriptItem {
  int slot;
  int line;
  int position;  // on the first axis
  // For a stage, where it starts in its twiddles or spectrum. For a pair of bins, the slot of the
  // second. For a value that is folded, what its position or line adds to its index modulo the real
  // factor.
  int entry;
};

// What a sweep does.
enum class Action {
  load,   // moves values from global memory, through the operations of that end
  store,  // the same to global memory
  chirp,  // the two ends of a convolution, where a pre- or post-process separates them from memory
  unchirp,
  clear,
  real_product,
  direct,  // its matrix is in the table of items
  pre_process,
  post_process,
  butterfly,  // from here on, stages
  dif,
  dit,
  convolve,
  correlate
};

// A stage takes an item at a time. Other sweeps take values: number v is the one that lies
// v / items along the leg of item v mod items.
struct ScriptSweep {
  Action action;
  int radix;
  // Where in the table the items start, and their offsets in global memory from the tile's corner:
  // those of the load and the store, or of the two bins of a pair. For a product, those of the
  // pair's rows in the spectrum.
  unsigned words;
  unsigned offsets[2];
  int items;
  Divisor by_items;
  int first_value;
  int end_value;
  int leg_slots;
  int leg_weight;  // in the position, or for a turning point in the spectrum
  int span;
  int twiddles;  // where its rows, or its matrix, start in their table
};

// The accesses of global_memory.hpp and callbacks.hpp.
enum class AccessKind {
  interleaved,
  planar,
  real_part,
  complex_callback,
  real_callback,
  pair_callback
};

// The transform that an operation serves; see operations/scope.hpp.
struct ScriptScope {
  Int64 length;  // 0 if the end lacks the operation
  bool whole;
};

// The stored type, where it is not that of the arithmetic.
enum class Narrow { no, single, half, bfloat16 };

struct ScriptEnd {
  AccessKind access;
  bool by_stage;  // the stage next to it reaches it, and its own sweep is left out
  Narrow narrow;
  bool picks;
  PickRule pick;
  Turn turn;
  bool cuts;
  CutRule cut;
  Measure measure;
  bool real_ends;
  bool doubles_all;
  ScriptScope chirp;
  ScriptScope fold;
  WideDivisor fold_factor;
  Int64 fold_stride;
  Int64 leg_stride;   // of the sweep at this end
  Int64 line_weight;  // in the index of the whole transform
  Int64 line_stride;  // along the first batch axis
};

// See Twiddled. A pass without such twiddles has no factors.
struct ScriptTwiddle {
  int factors;
  Divisor by_factors;
  int pitch;
  int first_slot;
  int split;
  Divisor by_split;
};

// A tile's lines fill a box of the batch, and the batch axes in its arguments count boxes.
struct Script {
  int threads;
  int slots;
  int lines;
  int last_lines;  // of the last box along the first of those axes
  int batch_rank;
  WideDivisor boxes[near_batch_rank];
  int last_sweep;      // which stores, as the first loads
  int zero_slot;       // see Correlate
  int spectrum_pitch;  // see Spectrum, whose rows are those of the load
  Int64 spectrum_stride;
  int half_length;   // M of real_pairs.hpp
  int period_slots;  // from position 0 to M
  bool one_axis;
  int twins;       // see LineShares; the origin of a line is then its number among them
  int line_slots;  // from one twin to the other
  ScriptEnd load;
  ScriptEnd store;
  ScriptTwiddle twiddle;
  ScriptSweep sweeps[max_script_sweeps];
};

struct ScriptArguments : PassArguments {
  const Int64* table;
  Byte* tiles;  // see BuiltIn
  Script script;
};

}  // namespace stockade::kernels
