#include "plan/tile/built_in.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "plan/factors.hpp"
#include "plan/kernel/pipeline.hpp"
#include "plan/tile/built_in_design.hpp"
#include "plan/tile/cpu_design.hpp"

namespace stockade {
namespace {

Node built_in_kernel(Pass pass, const Tile& tile, const DeviceLimits& limits) {
  pass.joint = Alone{};
  pass.load.residence = pass.store.residence = Residence::memory;
  tidy_batch(pass);
  Design design = built_in_design(pass, tile, limits);
  if (!keeps_tile_in_memory(pass, design.tiles[0], limits))
    return {Kernel{{std::move(pass)}, std::move(design)}};
  const int64_t slots = line_points(design.tiles[0]) * design.tiles[0].lines +
                        lower(pass, design.tiles[0]).operation_slots();
  const int64_t tile_bytes = slots * complex_bytes(pass.arithmetic);
  design.blocks_at_once = std::min(volume(pass.batch), spare_allowance / tile_bytes);
  Sequence sequence{"tiles in memory", round_up(design.blocks_at_once * tile_bytes, 16), {}, true};
  sequence.children.push_back(
      {Role::input, Role::output, {Kernel{{std::move(pass)}, std::move(design)}}});
  return {std::move(sequence)};
}

Node in_sequence(const Kernel& kernel, Role between, Sequence sequence,
                 const DeviceLimits& limits) {
  for (size_t i = 0; i < kernel.passes.size(); ++i) {
    sequence.children.push_back(
        {i == 0 ? Role::input : between, i + 1 == kernel.passes.size() ? Role::output : between,
         built_in_kernel(kernel.passes[i], kernel.design.tiles[i], limits)});
  }
  return {std::move(sequence)};
}

// Works through the last batch axis of all passes, `size` at a time.
template <class Split>
Node in_chunks(Kernel kernel, int64_t size, Split split) {
  const auto step_bytes = [&](const Pass& pass, End end) {
    return size * pass.batch.back().at(end).stride * pass.at(end).element_bytes();
  };
  const int64_t all = kernel.passes[0].batch.back().length;
  Chunks chunks{all / size,
                step_bytes(kernel.passes.front(), End::load),
                step_bytes(kernel.passes.back(), End::store),
                {}};
  for (const int64_t length : {size, all % size}) {
    for (Pass& pass : kernel.passes) pass.batch.back().length = length;
    if (length > 0) chunks.bodies.push_back(split(kernel));
  }
  return {std::move(chunks)};
}

Node split_pipeline(Kernel kernel, const DeviceLimits& limits) {
  const InPipeline pipeline = *kernel.passes[0].pipeline();
  const int64_t bytes = ring_bytes(kernel);
  for (Pass& pass : kernel.passes) pass.batch.push_back(pass.chunks());
  const auto split = [&](const Kernel& part) {
    return in_sequence(part, pipeline.between, {"pass by pass", bytes, {}}, limits);
  };
  return kernel.design.ring < pipeline.chunks.length ? in_chunks(kernel, kernel.design.ring, split)
                                                     : split(kernel);
}

// How many of the first batch axes number the lines of one transform.
size_t own_axes(const Pass& pass) {
  size_t count = 0;
  for (int64_t lines = pass.group(); lines < pass.cluster()->lines; ++count)
    lines *= pass.batch[count].length;
  return count;
}

// One transform is a matrix between two passes: the lines of each are the positions of the other.
// The transforms of a group lie side by side, and all others one after another.
void point_at_matrix(Pass& pass, End end, int64_t position_stride, int64_t line_stride,
                     int64_t values) {
  const auto side = end == End::load ? &PassAxis::in : &PassAxis::out;
  const size_t own = own_axes(pass);
  const int64_t width = pass.group() > 1 ? pass.batch[own].length : 1;
  position_stride *= width;
  line_stride *= width;
  values *= width;
  for (size_t i = 0; i < pass.axes.size(); ++i) {
    (pass.axes[i].*side).stride =
        std::exchange(position_stride, position_stride * length_at(pass, end, i));
  }
  for (size_t i = 0; i < pass.batch.size(); ++i) {
    int64_t& next = i < own ? line_stride : values;
    const bool grouped = i == own && pass.group() > 1;
    (pass.batch[i].*side).stride = grouped ? 1 : std::exchange(next, next * pass.batch[i].length);
  }
  PassEnd& memory = end == End::load ? pass.load : pass.store;
  memory.storage = {pass.arithmetic};
  memory.conjugate = false;
}

Node split_cluster(Kernel kernel, const DeviceLimits& limits) {
  std::vector<Pass>& passes = kernel.passes;
  const int64_t lines = passes[0].cluster()->lines / passes[0].group();
  const int64_t positions = passes[1].cluster()->lines / passes[0].group();
  const int64_t bytes = volume(passes[0].batch) * positions * complex_bytes(passes[0].arithmetic);
  if (bytes > spare_allowance && passes[0].batch.size() > own_axes(passes[0])) {
    const int64_t all = passes[0].batch.back().length;
    const bool grouped = passes[0].group() > 1 && passes[0].batch.size() == own_axes(passes[0]) + 1;
    const int64_t fitting = std::max<int64_t>(1, spare_allowance / (bytes / all));
    return in_chunks(
        kernel, grouped ? std::bit_floor<uint64_t>(fitting) : ceil_div(all, ceil_div(all, fitting)),
        [&](Kernel part) {
          for (Pass& pass : part.passes) {
            if (pass.batch.back().length == 1 && !grouped) pass.batch.pop_back();
          }
          return split_cluster(std::move(part), limits);
        });
  }
  const bool columns = passes[0].batch[0].spacing(End::load) < passes[0].axes[0].spacing(End::load);
  std::array strides{columns ? lines : 1, columns ? 1 : positions};  // of positions, and of lines
  for (size_t i = 0; i + 1 < passes.size(); ++i) {
    point_at_matrix(passes[i], End::store, strides[0], strides[1], lines * positions);
    std::swap(strides[0], strides[1]);
    point_at_matrix(passes[i + 1], End::load, strides[0], strides[1], lines * positions);
    // A cluster scales once, at its end. That includes the half that a post-process leaves over.
    const bool halves = kernel.design.tiles[i].paired && passes[i].halved() == End::store;
    const double undoing = halves ? 2 : 1;
    passes.back().scale *= std::exchange(passes[i].scale, undoing) / undoing;
  }
  return in_sequence(kernel, Role::temporary, {"pass by pass", round_up(bytes, 16), {}, true},
                     limits);
}

}  // namespace

Node built_in_tree(Node tree, const DeviceLimits& limits) {
  if (auto* kernel = std::get_if<Kernel>(&tree.value)) {
    if (limits.is_cpu()) {
      kernel->design = built_in_cpu_design(kernel->passes[0], kernel->design.tiles[0], limits);
      return tree;
    }
    if (kernel->passes[0].cluster() != nullptr) return split_cluster(std::move(*kernel), limits);
    if (kernel->passes[0].pipeline() != nullptr) return split_pipeline(std::move(*kernel), limits);
    return built_in_kernel(std::move(kernel->passes[0]), kernel->design.tiles[0], limits);
  }
  for (Node* child : nodes_below(tree)) *child = built_in_tree(std::move(*child), limits);
  return tree;
}

}  // namespace stockade
