// The strategies, one to a file.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "plan/contest.hpp"

namespace stockade {

// A copy whose sides are densest along different axes.
void try_transpose(Contest& contest);

// Everything that fits a block.
void try_one_kernel(Contest& contest);

// Two axes, the first real, as a complex plane of half the width.
void try_real_plane(Contest& contest);

// Several axes: some of them, then the others.
void try_separable(Contest& contest);

// A long axis, one factor at a time.
void try_cooley_tukey(Contest& contest);

// A short transform whose columns would leave a block too narrow, as two factors in a cluster.
void try_long_columns(Contest& contest);

// A long axis with a large prime factor, as a convolution.
void try_bluestein(Contest& contest);

// A problem with a filter, whatever its axes.
void try_convolution(Contest& contest);

// A long signal with a short filter, in overlapping blocks.
void try_overlap_save(Contest& contest);

// Only a pass over one complex or real axis can be cut or measured, so several take turns.
void try_axis_by_axis(Contest& contest);

// Complex or real axes, and then real-to-real ones in place in the output.
void try_mixed(Contest& contest);

// Real-to-real transforms touch some elements twice and others in parts, which callbacks must not
// see, and a narrow output cannot hold what lies between mixed axes. Such sides are copied.
bool needs_copies(const Problem& problem);
void try_copies(Contest& contest);

// Input that overlaps the output is copied out of the way first.
void try_detour(Contest& contest);

// The batch in parts, where all of it at once would need `work_bytes`.
void try_chunks(Contest& contest, int64_t work_bytes);

// The batch in parts that stay in the cache from one pass to the next: a CPU's pipeline.
void try_cached_chunks(Contest& contest);

// As try_chunks() for a problem that has a batch, in parts that `solve` plans and that each fit
// `budget`.
std::optional<Node> in_chunks(const Problem& problem, int64_t work_bytes, int64_t budget,
                              const std::function<std::optional<Node>(const Problem&)>& solve);

// The last resort, for a problem that the others solve only with too much work memory.
std::optional<Node> through_output(const Contest& contest);

}  // namespace stockade
