// What strategies share: laying out data between passes, in work memory or in a cluster.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "plan/contest.hpp"

namespace stockade {

// Strides that leave no gaps, and keep the order of the strides that the axes had.
struct Packing {
  std::vector<int64_t> strides;
  int64_t elements = 1;

  // A multiple of 16, which keeps whatever follows in work memory aligned.
  [[nodiscard]] int64_t bytes(int64_t element_bytes) const;
};

struct Extent {
  int64_t length;
  int64_t stride;
};

Packing pack(const std::vector<Extent>& extents);

// The axes and then the batch of one side.
std::vector<Extent> input_extents(const Problem& problem);
std::vector<Extent> output_extents(const Problem& problem);
// The input's of an inverse real transform, otherwise the output's.
std::vector<Extent> complex_extents(const Problem& problem);

std::vector<int64_t> strides_of(const std::vector<Extent>& extents);

// Sets one side's strides, given in that same order.
void set_strides(Problem& problem, int64_t Axis::*side, const std::vector<int64_t>& strides);

// Makes axes[axis] a batch axis of that length.
void move_to_batch(Problem& problem, size_t axis, int64_t length);

// The forward transform that a complex pass computes, without its conjugates. It has no operations.
Problem problem_of(const Pass& pass, Placement placement);

// The `first` tree from the input to `between`, and the `second` from there to the output.
Node sequence_of_two(std::string algorithm, Role between, int64_t temporary_bytes, Node first,
                     Node second);

// How the elements of a buffer are arranged.
struct ArrayLayout {
  Storage storage;
  std::vector<int64_t> strides;
  bool real = false;
};

ArrayLayout input_array(const Problem& problem);
ArrayLayout output_array(const Problem& problem);

// A pass, and a kernel, that copies as many elements as `extents` has, whatever its strides.
Pass copy_pass(const Contest& contest, const std::vector<Extent>& extents, const ArrayLayout& from,
               const ArrayLayout& to);
std::optional<Node> copy_kernel(const Contest& contest, const std::vector<Extent>& extents,
                                const ArrayLayout& from, const ArrayLayout& to);

// Whether the output's format loses nothing that the input's or the arithmetic would keep.
bool holds_intermediates(const Problem& problem);

// Whether the shared memory of a cluster may hold one transform, of `values` complex values.
bool suits_cluster(const Contest& contest, int64_t values);

}  // namespace stockade
