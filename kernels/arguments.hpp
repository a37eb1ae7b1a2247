// What a launch tells a kernel. The library and the kernels both compile this header.
#pragma once

#include "kernels/generic/script.hpp"

namespace stockade::kernels {

using Int64 = long long;
using Byte = unsigned char;

constexpr int max_tile_rank = 3;
constexpr int max_batch_rank = 7;

// A tile's lines count as one more axis.
constexpr int line_axis = max_tile_rank;
constexpr int no_axis = line_axis + 1;

// The shape of the kernel that makes chirps.
constexpr int chirp_threads = 256;
constexpr int chirp_entries_per_thread = 16;

// One batch axis. Its weight says how far a step along it moves in the whole transform of which
// this kernel is one pass.
struct BatchAxis {
  Int64 length;
  Int64 stride;
  Int64 weight;
};

// The memory that a kernel loads or stores. Strides count scalars.
struct Side {
  Byte* data;
  Byte* imaginary;
  Int64 lines;  // the product of the batch lengths
  Int64 axis_stride[max_tile_rank];
  Int64 axis_weight;
  BatchAxis batch[max_batch_rank];
  double real_scale;
  double imaginary_scale;  // its sign conjugates, which turns the forward transform around

  // The whole transform: its length, its stride, and the length of its real factor.
  Int64 whole_length;
  Int64 whole_stride;
  Int64 real_factor;

  unsigned long long callback;
  Byte* callback_data;
  Int64 callback_offset;  // from `data` to the first scalar
  Int64 callback_gap;     // from one real of a pair to the other

  Int64 chunk_bytes;  // from one chunk of a pipeline to the next
  Format format;      // for generic kernels
};

// The counters of a pipeline start at zero. The first gives out tickets, and has a line of the
// cache to itself.
constexpr int first_progress_counter = 32;

struct Schedule {
  unsigned* counters;
  int chunks;
  int lag;   // by how many chunks each pass follows the one before
  int ring;  // the memory between passes holds this many chunks
};

struct Arguments {
  Side load;
  Side store;
  Int64 first_cluster;  // a grid too large for one launch takes several
  const Byte* twiddles;
  const Byte* chirp;
  const Byte* spectrum;
  const unsigned short* permutation;
  // w^e for the twiddles between passes is roots[e % 2^bits] * roots[2^bits + e / 2^bits].
  const Byte* roots;
  int root_bits;
  Schedule schedule;
  Script script;  // for generic kernels
};

// What a launch passes: a set of arguments, or one for each pass of a pipeline.
constexpr int max_argument_sets = 3;

template <int Count>
struct ArgumentSets {
  Arguments sets[Count];
};

// A kernel that needs an entry of a table twice reads it again: holding it would spill registers.
enum class Reading { first, again };

// Where a load expects its data: in memory, or left in the last-level cache by another pass.
enum class Origin { memory, cache };

}  // namespace stockade::kernels
