#include "plan/tile/ends.hpp"

#include <algorithm>
#include <limits>

#include "common/error.hpp"
#include "plan/tile/access.hpp"
#include "plan/tile/spelling.hpp"

namespace stockade {
namespace {

int64_t scalars_per_element(const PassEnd& end) { return end.real || end.storage.planar ? 1 : 2; }

std::string name_of(End end) { return end == End::load ? "Input" : "Output"; }

double total_scale(const Kernel& kernel) {
  double scale = 1;
  for (size_t i = 0; i < kernel.passes.size(); ++i) {
    const bool post_process =
        kernel.design.tiles[i].half_length && kernel.passes[i].kind == PassKind::real_forward;
    scale *= kernel.passes[i].scale * (post_process ? 0.5 : 1);
  }
  return scale;
}

std::string format_of(const Pass& pass, const Tile& tile, End end, Alignment alignment) {
  const PassEnd& side = end_of(pass, end);
  if (side.storage.callback) {
    return side.real ? instance("RealCallback", tile.half_length) : "ComplexCallback";
  }
  const bool whole = alignment == Alignment::complex && is_interleaved(pass, tile, end);
  const char* format = side.real && !tile.half_length ? "RealPart"
                       : whole                        ? "Interleaved"
                                                      : "Planar";
  const bool cached = end == End::load && side.residence != Residence::memory;
  return instance(format, std::string(cached ? "Origin::cache" : ""));
}

std::string global_memory(const Kernel& kernel, End end, Alignment alignment) {
  const Pass& pass = pass_at(kernel, end);
  const Tile& tile = tile_at(kernel, end);
  const int64_t stride = side_of(kernel, end).axis_stride[0];
  const std::string address = instance("Strided", name_of(end), pass.axes.size(), pass.batch.size(),
                                       stride <= 2 ? stride : 0, shares_of(pass, tile));
  return instance("Global", address, type_name(end_of(pass, end).storage.precision),
                  format_of(pass, tile, end, alignment));
}

}  // namespace

const Pass& pass_at(const Kernel& kernel, End end) {
  return end == End::load ? kernel.passes.front() : kernel.passes.back();
}

const Tile& tile_at(const Kernel& kernel, End end) {
  return end == End::load ? kernel.design.tiles.front() : kernel.design.tiles.back();
}

kernels::Side side_of(const Kernel& kernel, End end) {
  const Pass& pass = pass_at(kernel, end);
  if (pass.batch.size() > kernels::max_batch_rank) {
    throw Error(Fault::invalid_problem, "the problem has too many axes");
  }
  const PassEnd& memory = end_of(pass, end);
  const int64_t scalars = scalars_per_element(memory);
  kernels::Side side{};
  side.lines = volume(pass.batch);
  for (size_t i = 0; i < pass.axes.size(); ++i) {
    side.axis_stride[i] = pitch_of(pass.axes[i], end).stride * scalars;
  }
  if (holds_pairs(pass, tile_at(kernel, end), end)) side.axis_stride[0] *= 2;
  side.axis_weight = pitch_of(pass.axes[0], end).weight;
  for (size_t i = 0; i < pass.batch.size(); ++i) {
    const Pitch& pitch = pitch_of(pass.batch[i], end);
    side.batch[i] = {pass.batch[i].length, pitch.stride * scalars, pitch.weight};
  }
  side.real_scale = end == End::load ? 1 : total_scale(kernel);
  side.imaginary_scale = memory.conjugate ? -side.real_scale : side.real_scale;
  side.whole_length = memory.whole.length;
  side.whole_stride = memory.whole.stride * scalars;
  side.real_factor = memory.whole.real_factor;
  side.callback_gap = imaginary_gap(kernel, end);
  side.chunk_bytes =
      pitch_of(pass.chunks, end).stride * scalars * scalar_bytes(memory.storage.precision);
  return side;
}

int64_t imaginary_gap(const Kernel& kernel, End end) {
  const Pass& pass = pass_at(kernel, end);
  return holds_pairs(pass, tile_at(kernel, end), end) ? pitch_of(pass.axes[0], end).stride : 1;
}

bool needs_wide_indices(const Kernel& kernel) {
  // Folding a spectrum doubles an index, and a padded line runs past its data.
  double largest = 0;
  for (const End end : {End::load, End::store}) {
    const Pass& pass = pass_at(kernel, end);
    const Tile& tile = tile_at(kernel, end);
    double offset = 0;
    for (const auto* axes : {&pass.axes, &pass.batch}) {
      for (const PassAxis& axis : *axes) {
        const bool padded = tile.bluestein && axes == &pass.axes;
        offset += static_cast<double>(padded ? 2 * line_points(tile) : axis.length) *
                  static_cast<double>(std::max<int64_t>(1, pitch_of(axis, end).stride));
      }
    }
    const auto points = static_cast<double>(volume(pass.axes) * volume(pass.batch));
    largest = std::max(
        {largest, offset * static_cast<double>(scalars_per_element(end_of(pass, end))), points});
  }
  return 2 * largest > std::numeric_limits<int32_t>::max();
}

std::string shares_of(const Pass& pass, const Tile& tile) {
  return instance("Shares", tile.lines, pass.cluster_lines > 0 ? pass.cluster_lines : tile.lines,
                  pass.group, tile.overlap);
}

std::string global_end(const Kernel& kernel, End end, Alignment alignment) {
  const PassEnd& memory = end_of(pass_at(kernel, end), end);
  const std::string whole = instance(
      "Whole", name_of(end), memory.whole.chirped ? 0 : pass_at(kernel, end).axes[0].length);
  std::string name = global_memory(kernel, end, alignment);
  if (memory.whole.real_factor != 0) name = instance("Hermitian", whole, true, name);
  if (memory.whole.chirped) name = instance("Chirped", whole, name);
  return name;
}

std::string type_name(Precision precision) {
  return precision == Precision::f16 ? "Half" : precision == Precision::f32 ? "float" : "double";
}

}  // namespace stockade
