// One trip through memory: a batch of transforms that each fit a block, with the work that is
// fused into their loads and stores. Strategies reduce a problem to passes.
#pragma once

#include <cstdint>
#include <vector>

#include "plan/problem.hpp"

namespace stockade {

enum class PassKind {
  complex,
  real_forward,
  real_inverse,
  convolution,  // forward transform, product with a chirp's spectrum, inverse transform
};

// How far a step along an axis moves in memory, in elements, and in the index of the whole
// transform. Only fused work that depends on that index needs the weight.
struct Pitch {
  int64_t stride = 0;
  int64_t weight = 0;
};

struct PassAxis {
  int64_t length = 1;
  Pitch in;
  Pitch out;
};

// What the first load or last store of a transform in several passes must know about it.
struct WholeTransform {
  int64_t length = 0;
  int64_t stride = 0;
  bool chirped = false;
  int64_t real_factor = 0;  // not 0: memory holds half of a spectrum; see kernels::Hermitian
};

// Where an end of a pass finds or leaves its data.
enum class Residence {
  memory,
  cached,  // between two passes of a pipeline, in the user's buffer
  ring,    // the same in work memory, where chunks take turns
};

// In bytes, of the places in a ring.
inline constexpr int64_t ring_alignment = 256;

struct PassEnd {
  Storage storage;
  bool real = false;
  bool conjugate = false;
  WholeTransform whole;
  Residence residence = Residence::memory;
};

struct Pass {
  PassKind kind = PassKind::complex;
  Precision arithmetic = Precision::f32;
  std::vector<PassAxis> axes;
  std::vector<PassAxis> batch;  // lines are numbered through these, the first fastest
  PassEnd load;
  PassEnd store;
  double scale = 1;
  bool out_of_place = false;  // the store cannot reach what its kernel loads
  // Not 0: output k of the line at index c is multiplied by exp(-2 pi i k c / twiddle_order).
  int64_t twiddle_order = 0;
  int64_t chirp_length = 0;   // of a convolution, whose padded length is twiddle_order
  int64_t cluster_lines = 0;  // not 0: this many lines make up one cluster's share
  // A cluster may take several transforms that are neighbours along batch[1].
  int group = 1;
  PassAxis chunks;  // a pass in a pipeline runs once for each
};

inline bool is_pipelined(const Pass& pass) { return pass.chunks.length > 1; }

// Such a pass uses the kernel's one chirp, or its one spectrum, for a longer transform.
inline bool is_part_of_convolution(const Pass& pass) {
  return pass.kind == PassKind::convolution || pass.load.whole.chirped || pass.store.whole.chirped;
}

enum class End { load, store };

inline const PassEnd& end_of(const Pass& pass, End end) {
  return end == End::load ? pass.load : pass.store;
}

inline const Pitch& pitch_of(const PassAxis& axis, End end) {
  return end == End::load ? axis.in : axis.out;
}

// The number of elements that one end has along axes[axis].
int64_t length_at(const Pass& pass, End end, size_t axis);

// The pass that computes all of `problem`.
Pass whole_pass(const Problem& problem);

// Drops batch axes of length 1, puts first the one that makes neighbouring lines neighbours in
// memory, and merges those that continue each other.
void tidy_batch(Pass& pass);

}  // namespace stockade
