// Emits a kernel in lanes: its tile as any other, and the arguments by which its image is moved.
#include <algorithm>
#include <cmath>

#include "plan/emit/emit.hpp"
#include "plan/kernel/access.hpp"
#include "plan/kernel/image.hpp"

namespace stockade {
namespace {

// The end as the moves see it.
kernels::ImageShape write_end(const Pass& pass, const Tile& tile, End end,
                              kernels::LaneArguments& arguments, Tables& tables) {
  const PassEnd& side = pass.at(end);
  kernels::EndArguments& memory = end == End::load ? arguments.load : arguments.store;
  kernels::ScriptEnd& script = end == End::load ? arguments.script.load : arguments.script.store;
  set_far_batch(pass, pass.batch, end, tables);
  // Unpaired, and with no need for alignment.
  set_storage(pass, {}, end, script);
  if (script.access == kernels::AccessKind::interleaved)
    script.access = kernels::AccessKind::planar;
  if (serves_whole(side)) {
    for_each(side.operations, [&](const auto& operation) {
      operation.set_script(script, arguments.script);
      operation.add_tables(tables);
    });
    script.pick.paired = tile.paired;
    script.cut.paired = holds_pairs(pass, tile, end);
  }

  const LineImage image = line_image(pass, tile, end);
  const bool by_value = moves_by_value(pass, end);
  const int64_t pitch =
      pass.batch.empty() ? 0 : pass.batch[0].at(end).stride * side.scalars_per_element();
  const bool in_a_row = !by_value && side.storage.precision == pass.arithmetic &&
                        !side.storage.planar && image.axes.size() == 1 &&
                        image.axes[0].in.stride == image.parts && pitch > 0 &&
                        pitch <= image.reals() + 2;
  kernels::ImageShape shape{{1, 1, 1},
                            image.parts,
                            side.storage.planar,
                            in_a_row ? static_cast<int>(pitch * scalar_bytes(pass.arithmetic)) : 0,
                            by_value};
  for (size_t i = 0; i < image.axes.size(); ++i) {
    shape.extents[i] = static_cast<int>(image.axes[i].length);
    memory.axis_stride[i] = image.axes[i].in.stride;
  }
  return shape;
}

}  // namespace

EmittedKernel emit_in_lanes(const Kernel& kernel, const DeviceLimits& limits) {
  const Pass& pass = kernel.passes[0];
  const Tile& tile = kernel.design.tiles[0];
  Kernel inner{{in_image(pass, tile)}, kernel.design};
  inner.design.tiles[0].lines = 1;
  EmittedKernel emitted = kernel.design.built_in
                              ? emit_built_in(inner, limits)
                              : emit_specialized(inner, limits, Alignment::complex);

  kernels::LaneArguments arguments{};
  static_cast<kernels::PassArguments&>(arguments) =
      std::get<kernels::PassArguments>(arguments_of(kernel));
  if (kernel.design.built_in) {
    emitted.name = instance("BuiltInLanes", real_type(pass.arithmetic, true));
    arguments.tile = std::get<kernels::ScriptArguments>(emitted.arguments);
  } else {
    static_cast<kernels::PassArguments&>(arguments.tile) =
        std::get<kernels::PassArguments>(emitted.arguments);
  }
  Tables tables;
  arguments.loaded = write_end(pass, tile, End::load, arguments, tables);
  arguments.stored = write_end(pass, tile, End::store, arguments, tables);
  arguments.image_pitch = static_cast<int>(image_pitch(pass, tile));
  if (volume(pass.batch) * arguments.image_pitch * scalar_bytes(pass.arithmetic) >
      limits.second_cache_bytes) {
    for (const Sweep& sweep : lower(pass, tile).sweeps())
      arguments.staged_values +=
          sweep.is_plain_stage() ? static_cast<int>(sweep.items * sweep.size) : 0;
  }
  kernels::Script& script = arguments.script;
  script.lines = tile.lines;
  script.batch_rank = static_cast<int>(pass.batch.size());
  if (const Twiddle* twiddle = twiddle_of(pass)) {
    twiddle->add_tables(tables);
    script.twiddle.split = static_cast<int>(std::ceil(std::sqrt(arguments.stored.extents[0])));
  }
  script.spectrum_pitch = static_cast<int>(spectrum_values(pass, tile));
  if (pass.has_spectra()) std::swap(tables.spectrum, emitted.tables[0].spectrum);

  const int64_t value_bytes = complex_bytes(pass.arithmetic);
  emitted.shared_bytes =
      std::max(emitted.shared_bytes, script.twiddle.split * value_bytes) * tile.lanes +
      value_bytes * tile.lanes +
      (arguments.image_pitch / 2 + script.spectrum_pitch) * value_bytes * tile.lines;
  emitted.tables.insert(emitted.tables.begin(), std::move(tables));
  emitted.arguments = arguments;
  return emitted;
}

}  // namespace stockade
