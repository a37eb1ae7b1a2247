#include "plan/tile/recipe.hpp"

#include <algorithm>

#include "plan/factors.hpp"
#include "plan/generic/script.hpp"
#include "plan/tile/ends.hpp"
#include "plan/tile/occupancy.hpp"
#include "plan/tile/phase.hpp"
#include "plan/tile/pipeline.hpp"
#include "plan/tile/spelling.hpp"

namespace stockade {
namespace {

// The steps from one load of global memory to the store.
struct Body {
  std::vector<std::string> steps;
  int slots = 0;
  Tables tables;
};

// Padding may cost a third of the resident blocks. No conflict is worth more of them.
SlotLimits room_for_tile(const Kernel& kernel, const DeviceLimits& limits) {
  const Design& design = kernel.design;
  const int64_t other_slots = slots_beside_tile(kernel.passes, design.tiles);
  const auto slots_in = [&](int64_t bytes) {
    return bytes / complex_bytes(kernel.passes[0].arithmetic) - other_slots;
  };
  const auto slots_among = [&](int blocks) {
    const int64_t pieces = design.shared_partition / blocks / shared_piece_bytes;
    return slots_in(pieces * shared_piece_bytes - reserved_bytes_per_block);
  };
  const int kept = design.resident_blocks - design.resident_blocks / 3;
  const int64_t most = slots_in(limits.shared_bytes_per_block);
  return {slots_among(design.resident_blocks), kept > 1 ? std::min(most, slots_among(kept)) : most};
}

Body body_of(const Kernel& kernel, const DeviceLimits& limits, Alignment alignment) {
  const Design& design = kernel.design;
  std::vector<Phase> phases;
  for (size_t i = 0; i < kernel.passes.size(); ++i) {
    const Pass& pass = kernel.passes[i];
    const Tile& tile = design.tiles[i];
    phases.push_back({pass,
                      tile,
                      steps_of(pass, tile),
                      {},
                      twiddle_factors(pass, tile),
                      design.threads,
                      registers_allowed(design, limits),
                      i == 0});
  }
  const SlotLimits room = room_for_tile(kernel, limits);

  Body body;
  for (Phase& phase : phases) {
    const bool extra_bin = &phase != &phases.front() && phase.tile.half_length;
    phase.layout = lay_out(phase.pass, phase.tile, phase.steps, extra_bin, room);
    if (phases.size() > 1 || phase.steps.size() > 1) {
      body.slots = std::max(body.slots, phase.layout.slots);
    }
  }
  for (size_t i = 0; i < phases.size(); ++i) {
    Phase& phase = phases[i];
    const bool last = i + 1 == phases.size();
    phase.first_factor_slot = body.slots;
    body.slots += phase.factors.slots();
    if (!last) phase.counter_slot = body.slots++;
    const std::string source = i == 0 ? global_end(kernel, End::load, alignment) : "Shared";
    const std::string sink =
        last ? global_end(kernel, End::store, alignment) : scatter(phase, phases[i + 1]);
    std::ranges::move(spell(phase, source, sink, body.tables), std::back_inserter(body.steps));
  }
  return body;
}

// A place in the ring is needed only from the first store to the last load.
void add_ring_steps(const Pass& pass, std::vector<std::string>& steps) {
  const bool fills = pass.store.residence == Residence::ring;
  const bool empties = pass.load.residence == Residence::ring;
  if (fills && !empties) {
    if (steps.size() == 1) steps.insert(steps.begin(), "Barrier");
    steps.insert(steps.end() - 2, "AwaitRoom");
  } else if (empties && !fills) {
    if (steps.size() == 1) steps.emplace_back("Barrier");
    steps.insert(steps.begin() + 2, "FreeRoom");
  }
}

}  // namespace

void note_tables(const Pass& pass, const Tile& tile, Tables& tables) {
  if (pass.twiddle_order != 0) tables.twiddle_order = pass.twiddle_order;
  for (const PassEnd* end : {&pass.load, &pass.store}) {
    if (end->whole.chirped) tables.chirp_length = end->whole.length;
  }
  const int64_t points = line_points(tile);
  if (tile.bluestein) {
    tables.chirp_length = complex_length(pass, tile, 0);
    tables.convolution = {tables.chirp_length, points, points};
  } else if (pass.kind == PassKind::convolution) {
    tables.convolution = {pass.chirp_length, pass.twiddle_order, points};
  }
  for (const std::vector<int>& radices : tile.cycle) tables.cycle.push_back(product(radices));
}

Recipe write_recipe(const Kernel& kernel, const DeviceLimits& limits, Alignment alignment) {
  if (kernel.design.generic) return generic_recipe(kernel, limits);
  const bool pipelined = is_pipelined(kernel.passes[0]);
  Recipe recipe;
  std::vector<std::string> steps;
  int slots = 0;
  bool wide = false;
  for (const Kernel& part : parts_of(kernel)) {
    Body body = body_of(part, limits, alignment);
    if (pipelined) {
      add_ring_steps(part.passes[0], body.steps);
      const int64_t tiles = cluster_count(part.passes[0], part.design.tiles[0]);
      steps.push_back(instance("PipelinePass", tiles, body.steps));
    } else {
      steps = std::move(body.steps);
    }
    slots = std::max(slots, body.slots + (pipelined ? 1 : 0));
    wide = wide || needs_wide_indices(part);
    recipe.tables.push_back(std::move(body.tables));
  }
  const Precision precision = kernel.passes[0].arithmetic;
  const Design& design = kernel.design;
  const std::string types = type_name(precision) + (wide ? ", Int64" : ", int");
  recipe.name = pipelined ? instance("Pipeline", types, design.threads, slots, steps)
                          : instance("Kernel", types, design.threads, design.blocks, slots, steps);
  recipe.shared_bytes = slots * complex_bytes(precision);
  return recipe;
}

}  // namespace stockade
