#include "plan/emit/arguments.hpp"

#include <algorithm>

#include "plan/kernel/access.hpp"
#include "plan/kernel/steps.hpp"

namespace stockade {
namespace {

kernels::BatchAxis batch_axis(const Pass& pass, const PassAxis& axis, End end) {
  return {axis.length, axis.at(end).stride * pass.at(end).scalars_per_element(),
          axis.at(end).weight};
}

kernels::EndArguments end_arguments(const Pass& pass, const Tile& tile, End end) {
  const PassEnd& memory = pass.at(end);
  const int64_t scalars = memory.scalars_per_element();
  kernels::EndArguments arguments{};
  arguments.lines = volume(pass.batch);
  for (size_t i = 0; i < pass.axes.size(); ++i) {
    arguments.axis_stride[i] =
        i == 0 ? first_stride(pass, tile, end) : pass.axes[i].at(end).stride * scalars;
  }
  arguments.axis_weight = pass.axes[0].at(end).weight;
  set_near_batch(pass, pass.batch, end, arguments);
  arguments.real_scale = 1;
  arguments.imaginary_scale = memory.conjugate ? -1 : 1;
  arguments.callback_gap = imaginary_gap(pass, tile, end);
  if (memory.storage.callback) {
    arguments.chunk_scalars = pass.chunks().at(end).stride * scalars;
  } else {
    arguments.chunk_bytes = pass.chunks().at(end).stride * memory.element_bytes();
  }
  return arguments;
}

// Of one pass, or of several in a cluster, whose one store applies the scales of them all.
kernels::PassArguments pass_arguments(std::span<const Pass> passes, std::span<const Tile> tiles) {
  kernels::PassArguments arguments{};
  arguments.load = end_arguments(passes.front(), tiles.front(), End::load);
  arguments.store = end_arguments(passes.back(), tiles.back(), End::store);
  for (size_t i = 0; i < passes.size(); ++i) {
    // See multiply_pair().
    const double scale = passes[i].scale / (passes[i].convolves_reals() && tiles[i].paired ? 2 : 1);
    arguments.store.real_scale *= scale;
    arguments.store.imaginary_scale *= scale;
    const LoweredPass lowered = lower(passes[i], tiles[i]);
    for (const End end : {End::load, End::store}) {
      for_each(lowered.at(end), [&](const auto& operation) {
        operation.set_arguments(end, end == End::load ? arguments.load : arguments.store);
      });
    }
  }
  return arguments;
}

}  // namespace

KernelArguments arguments_of(const Kernel& kernel) {
  const Design& design = kernel.design;
  const std::span passes(kernel.passes);
  if (passes[0].pipeline() == nullptr) return pass_arguments(passes, design.tiles);
  kernels::PipelineArguments pipeline{
      nullptr, static_cast<int>(passes[0].chunks().length), design.lag, design.ring, {}};
  for (size_t i = 0; i < passes.size(); ++i) {
    pipeline.passes[i] = pass_arguments(passes.subspan(i, 1), {&design.tiles[i], 1});
  }
  return pipeline;
}

void set_near_batch(const Pass& pass, std::span<const PassAxis> axes, End end,
                    kernels::EndArguments& arguments) {
  for (size_t i = 0; i < std::min<size_t>(axes.size(), kernels::near_batch_rank); ++i)
    arguments.batch[i] = batch_axis(pass, axes[i], end);
}

void set_far_batch(const Pass& pass, std::span<const PassAxis> axes, End end, Tables& tables) {
  for (size_t i = kernels::near_batch_rank; i < axes.size(); ++i) {
    tables.far_batch.at(static_cast<size_t>(end))
        .push_back({batch_axis(pass, axes[i], end), wide_divisor(axes[i].length).reciprocal});
  }
}

int64_t first_stride(const Pass& pass, const Tile& tile, End end) {
  return pass.axes[0].at(end).stride *
         (holds_pairs(pass, tile, end) ? 2 : pass.at(end).scalars_per_element());
}

int64_t imaginary_gap(const Pass& pass, const Tile& tile, End end) {
  return holds_pairs(pass, tile, end) ? pass.axes[0].at(end).stride : 1;
}

}  // namespace stockade
