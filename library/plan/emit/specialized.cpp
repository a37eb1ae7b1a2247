// Places the passes of a kernel in shared memory, joins their ends, and names the whole.
#include <algorithm>
#include <limits>

#include "plan/emit/arguments.hpp"
#include "plan/emit/emit.hpp"
#include "plan/emit/step_names.hpp"
#include "plan/kernel/access.hpp"
#include "plan/kernel/pipeline.hpp"

namespace stockade {
namespace {

// Padding may cost a third of the resident blocks. No conflict is worth more of them.
SlotLimits room_for_tile(const Kernel& kernel, int64_t other_slots, const DeviceLimits& limits) {
  const Design& design = kernel.design;
  const auto slots_in = [&](int64_t bytes) {
    const int64_t value_bytes = complex_bytes(kernel.passes[0].arithmetic);
    return (bytes / value_bytes - other_slots) * (design.tiles[0].in_registers ? 2 : 1);
  };
  const auto slots_among = [&](int blocks) {
    const int64_t pieces = design.shared_partition / blocks / limits.shared_piece_bytes;
    return slots_in(pieces * limits.shared_piece_bytes - limits.reserved_shared_bytes);
  };
  const int kept = design.resident_blocks - design.resident_blocks / 3;
  const int64_t most = slots_in(limits.shared_bytes_per_block);
  return {.comfortable = slots_among(design.resident_blocks),
          .most = kept > 1 ? std::min(most, slots_among(kept)) : most,
          .bank_bytes = limits.bank_bytes,
          .sector_bytes = limits.cache_units.sector_bytes};
}

std::string access_name(const Pass& pass, const Tile& tile, End end, Alignment alignment) {
  const PassEnd& memory = pass.at(end);
  const bool singly = takes_single_reals(pass, tile, end);
  const bool whole = alignment == Alignment::complex && is_interleaved(pass, tile, end);
  const char* caching = memory.streams                          ? "Caching::streaming"
                        : memory.residence != Residence::memory ? "Caching::relayed"
                                                                : "Caching::normal";
  if (!memory.storage.callback)
    return instance(singly ? "RealPart" : whole ? "Interleaved" : "Planar", caching);
  const bool reals = memory.calls_with_reals();
  const std::string caller =
      memory.storage.inlined
          ? instance(end == End::load ? "UserLoad" : "UserStore", reals && whole, caching)
          : "ByPointer";
  return reals ? instance("RealCallback", !singly, caller) : instance("ComplexCallback", caller);
}

std::string global_name(const Pass& pass, const Tile& tile, End end, Alignment alignment) {
  const int64_t stride = first_stride(pass, tile, end);
  const std::string address =
      instance("Strided", type_of(end), pass.axes.size(), pass.batch.size(),
               stride == 1 || stride == 2 ? stride : 0, shares_name(pass, tile));
  return instance("Global", address, real_type(pass.at(end).storage.precision, tile.lanes > 1),
                  access_name(pass, tile, end, alignment));
}

// The sink that puts the results of one pass of a cluster where the next keeps them.
std::string scatter_name(const PlacedPass& from, const PlacedPass& to, int counter_slot) {
  const int pitch = to.layout.arrival_pitch;
  return instance("Scatter", shares_name(from.pass, from.tile), shares_name(to.pass, to.tile),
                  pitch != 0 ? "InOrder" : slots_name(to, DigitOrder::input),
                  length_at(from.pass, End::store, 0),
                  pitch != 0 ? pitch : to.layout.digits.back().slot_stride, counter_slot);
}

// Whether any index could pass 31 bits. Folding doubles one, and a padded line runs past its data.
bool needs_wide_indices(const Pass& pass, const Tile& tile, End end) {
  double offset = 0;
  for (const auto* axes : {&pass.axes, &pass.batch}) {
    for (const PassAxis& axis : *axes) {
      const bool padded =
          axes == &pass.axes && line_points(tile) > volume(pass.axes) / (tile.paired ? 2 : 1);
      offset += static_cast<double>(padded ? 2 * line_points(tile) : axis.length) *
                static_cast<double>(std::max<int64_t>(1, axis.spacing(end)));
    }
  }
  // A chunk of a convolution may find its factors further apart than its data.
  double factors = 0;
  for (const auto* axes : {&pass.axes, &pass.batch}) {
    for (const PassAxis& axis : *axes)
      factors += static_cast<double>(axis.length) *
                 static_cast<double>(pass.convolution() != nullptr || pass.load.cut() != nullptr
                                         ? axis.in.weight
                                         : 0);
  }
  const double points =
      std::max(factors, static_cast<double>(volume(pass.axes) * volume(pass.batch)));
  const auto scalars = static_cast<double>(pass.at(end).scalars_per_element());
  return 2 * std::max(offset * scalars, points) > std::numeric_limits<int32_t>::max();
}

// The steps from one load of global memory to the store.
struct Part {
  std::vector<std::string> steps;
  int slots = 0;
  Tables tables;
};

std::vector<PlacedPass> laid_out(const Kernel& kernel, const DeviceLimits& limits) {
  const Design& design = kernel.design;
  std::vector<PlacedPass> passes;
  int other_slots = 0;
  for (size_t i = 0; i < kernel.passes.size(); ++i) {
    passes.push_back({kernel.passes[i], design.tiles[i], lower(kernel.passes[i], design.tiles[i])});
    other_slots += slots_beside_tile(kernel.passes[i], passes[i].lowered);
  }
  for (PlacedPass& placed : passes) {
    placed.layout = lay_out(placed.pass, placed.tile, placed.lowered.sweeps(),
                            room_for_tile(kernel, other_slots, limits));
  }
  return passes;
}

Part emit_part(const Kernel& kernel, const DeviceLimits& limits, Alignment alignment) {
  const Design& design = kernel.design;
  std::vector<PlacedPass> passes = laid_out(kernel, limits);
  Part part;
  set_far_batch(kernel.passes.front(), kernel.passes.front().batch, End::load, part.tables);
  set_far_batch(kernel.passes.back(), kernel.passes.back().batch, End::store, part.tables);
  for (const PlacedPass& placed : passes) {
    if (passes.size() > 1 || placed.layout.nests.size() > 1)
      part.slots = std::max(part.slots, placed.tile.in_registers ? (placed.layout.slots + 1) / 2
                                                                 : placed.layout.slots);
  }
  for (size_t i = 0; i < passes.size(); ++i) {
    auto& [pass, tile, lowered, layout, first_slot, source, sink] = passes[i];
    first_slot = part.slots;
    part.slots += slots_beside_tile(pass, lowered);
    source = i == 0                      ? global_name(pass, tile, End::load, alignment)
             : layout.arrival_pitch != 0 ? instance("Arrived", layout.arrival_pitch)
                                         : "Shared";
    sink = i + 1 == passes.size() ? global_name(pass, tile, End::store, alignment)
                                  : scatter_name(passes[i], passes[i + 1], part.slots - 1);
    add_tables(pass, tile, lowered, layout, part.tables);
    std::ranges::move(step_names(passes[i], design, limits, part.tables),
                      std::back_inserter(part.steps));
  }
  return part;
}

}  // namespace

SharedLayout shared_layout_of(const Kernel& kernel, const DeviceLimits& limits) {
  return laid_out(kernel, limits)[0].layout;
}

EmittedKernel emit_specialized(const Kernel& kernel, const DeviceLimits& limits,
                               Alignment alignment) {
  const bool pipelined = kernel.passes[0].pipeline() != nullptr;
  EmittedKernel emitted;
  std::vector<std::string> steps;
  int slots = 0;
  bool wide = false;
  for (const Kernel& each : parts_of(kernel)) {
    Part part = emit_part(each, limits, alignment);
    const std::vector<Tile>& tiles = each.design.tiles;
    steps.push_back(
        pipelined ? instance("PipelinePass", cluster_count(each.passes[0], tiles[0]), part.steps)
                  : spelled(part.steps));
    slots = std::max(slots, part.slots);
    wide = wide || needs_wide_indices(each.passes.front(), tiles.front(), End::load) ||
           needs_wide_indices(each.passes.back(), tiles.back(), End::store);
    emitted.tables.push_back(std::move(part.tables));
  }
  const Precision precision = kernel.passes[0].arithmetic;
  const Design& design = kernel.design;
  const std::string types =
      real_type(precision, design.tiles[0].lanes > 1) + (wide ? ", Int64" : ", int");
  emitted.name = pipelined
                     ? instance("Pipeline", types, design.threads, slots, design.portions, steps)
                     : instance("Kernel", types, design.threads, design.blocks, slots, steps);
  emitted.shared_bytes = slots * complex_bytes(precision);
  emitted.arguments = arguments_of(kernel);
  return emitted;
}

}  // namespace stockade
