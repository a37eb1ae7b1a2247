// What a launch tells a kernel. The library and the kernels both compile this header.
#pragma once

namespace stockade::kernels {

using Int64 = long long;
using Unsigned64 = unsigned long long;
using Byte = unsigned char;

constexpr int max_tile_rank = 3;
constexpr int near_batch_rank = 4;  // a launch takes longer the more it is told

// A tile's lines count as one more axis.
constexpr int line_axis = max_tile_rank;
constexpr int no_axis = line_axis + 1;

// The one parameter of every kernel. A grid too large for one launch takes several.
template <class Arguments>
struct Launch {
  Int64 first_cluster;
  Arguments arguments;
};

// A kernel on the host runs clusters first .. last - 1 of a Launch, which take turns with the
// `shared` memory. Without that it looks for races, and returns the first fault. Otherwise null.
using HostEntry = const char*(const Byte* launch, Int64 first, Int64 last, Byte* shared);

// w^e is entries[e % 2^bits] * entries[2^bits + e / 2^bits].
struct RootTable {
  const Byte* entries;
  Int64 bits;  // a whole word, or the host's checks could take its padding for half a pointer
};

// One batch axis. Its weight says how far a step along it moves in the whole transform of which
// this kernel is one pass.
struct BatchAxis {
  Int64 length;
  Int64 stride;
  Int64 weight;
};

// A batch axis past the near ones, which lies in a table.
struct FarAxis : BatchAxis {
  Unsigned64 reciprocal;  // (2^64 - 1) / length
};

// The memory that a pass loads or stores. Strides count scalars.
struct EndArguments {
  Byte* data;
  Byte* imaginary;
  Int64 lines;  // the product of the batch lengths
  Int64 axis_stride[max_tile_rank];
  Int64 axis_weight;
  BatchAxis batch[near_batch_rank];
  const FarAxis* far_batch;
  double real_scale;
  double imaginary_scale;  // its sign conjugates, which turns the forward transform around

  // The whole transform: its length, its stride, and the length of its real factor.
  Int64 whole_length;
  Int64 whole_stride;
  Int64 real_factor;

  // The real-to-real transform that an end picks from.
  Int64 r2r_length;
  Int64 r2r_stride;

  // See Cut: memory holds indices cut_first .. cut_end - 1, and index 0 would lie `cut_shift` back.
  Int64 cut_first;
  Int64 cut_end;
  Int64 cut_shift;

  unsigned long long callback;
  Byte* callback_data;
  Int64 callback_offset;  // from `data` to the first scalar
  Int64 callback_gap;     // from one real of a pair to the other

  Int64 chunk_bytes;  // from one chunk of a pipeline to the next
  Int64 chunk_scalars;
};

// For a kernel of one pass, or of several in a cluster.
struct PassArguments {
  EndArguments load;
  EndArguments store;
  const Byte* twiddles;
  const Byte* chirp;
  const Byte* spectrum;
  const Byte* factors;  // see Cut
  const unsigned short* permutation;
  RootTable roots;     // of the twiddles between passes
  RootTable rotation;  // see Rotated
};

// The counters of a pipeline start at zero. The first gives out tickets, and has a cache line to
// itself.
constexpr int first_progress_counter = 32;
constexpr int max_pipeline_passes = 3;

struct PipelineArguments {
  unsigned* counters;
  int chunks;
  int lag;   // by how many portions of a chunk each pass follows the one before
  int ring;  // the memory between passes holds this many chunks
  PassArguments passes[max_pipeline_passes];
};

// Entry i of the table is exp(-pi i j^2 / length) with j = min(i, period - i), or 0 if j >= length.
struct ChirpArguments {
  Byte* table;
  Int64 entries;
  Int64 length;
  Int64 period;
  double imaginary_sign;
  RootTable factors;  // but with two entries for each high power; see WriteChirp
};

constexpr int chirp_threads = 256;
constexpr int chirp_entries_per_thread = 16;

// The indices that a device holds along one axis. The stride counts scalars.
struct IndexRange {
  Int64 first;
  Int64 count;
  Int64 stride;
};

// A line of `length` points, padded to `padded` and folded into rows of `width`.
struct PointwiseArguments {
  Byte* data;
  Byte* factors;  // of a product, laid out like `data`
  IndexRange columns;
  IndexRange rows;
  Int64 width;
  Int64 length;
  Int64 padded;
  double imaginary_sign;  // of the roots
  RootTable roots;
};

constexpr int pointwise_threads = 256;

// A kernel that needs an entry of a table twice reads it again: holding it would spill registers.
enum class TableRead { first, again };

// What an access asks of the caches. A pipeline relays data from pass to pass through the last
// level, and has its own input and output stream by, which then leave it first.
enum class Caching { normal, relayed, streaming };

}  // namespace stockade::kernels
