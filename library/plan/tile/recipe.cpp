#include "plan/tile/recipe.hpp"

#include <algorithm>

#include "plan/factors.hpp"
#include "plan/generic/script.hpp"
#include "plan/tile/access.hpp"
#include "plan/tile/ends.hpp"
#include "plan/tile/layout.hpp"
#include "plan/tile/spelling.hpp"
#include "plan/tile/steps.hpp"

namespace stockade {
namespace {

using kernels::line_axis;
using kernels::no_axis;

// One pass of the kernel.
struct Phase {
  const Pass& pass;
  const Tile& tile;
  std::vector<Step> steps;
  Layout layout;
  TwiddleFactors factors;
  int first_factor_slot = 0;
  int counter_slot = 0;  // of the exchange that ends it

  [[nodiscard]] bool convolves() const {
    return tile.bluestein || pass.kind == PassKind::convolution;
  }
};

std::string digit_name(int extent, int slot_stride, int axis, int weight) {
  return instance("Digit", extent, slot_stride, axis, weight);
}

// The digits that give the slot of a position, which may be one past the last.
std::string slots_of(const Phase& phase, int TileDigit::*weight) {
  std::vector<std::string> names;
  for (const TileDigit& digit : phase.layout.digits) {
    if (digit.axis == line_axis) continue;
    const auto last = std::ssize(phase.tile.radices[digit.axis]) - 1;
    const bool top = digit.number == (weight == &TileDigit::in_weight ? 0 : last);
    names.push_back(instance("Digit", top ? "unbounded" : spelled(digit.extent), digit.slot_stride,
                             digit.axis, digit.*weight));
  }
  return instance("Digits", names);
}

const TileDigit& leg_of(const Phase& phase, const Step& step) {
  return *std::ranges::find_if(phase.layout.digits, [&](const TileDigit& digit) {
    return digit.axis == step.axis && digit.number == step.digit;
  });
}

// Where the next phase keeps what this one stores.
std::string scatter(const Phase& phase, const Phase& next) {
  return instance("Scatter", shares_of(phase.pass, phase.tile), shares_of(next.pass, next.tile),
                  slots_of(next, &TileDigit::in_weight), length_at(phase.pass, End::store, 0),
                  next.layout.digits.back().slot_stride, phase.counter_slot);
}

// Without the half-length trick, a real transform is a complex one that keeps half its bins.
std::string halved(const Phase& phase, PassKind kind, const std::string& inner) {
  if (phase.pass.kind != kind || phase.tile.half_length) return inner;
  return instance("Hermitian", instance("InTile", phase.pass.axes[0].length),
                  phase.pass.axes.size() == 1, inner);
}

class Writer {
 public:
  Writer(const Kernel& kernel, const DeviceLimits& limits) : kernel_(kernel) {
    const Design& design = kernel.design;
    int64_t factor_slots = std::ssize(kernel.passes) - 1;
    for (size_t i = 0; i < kernel.passes.size(); ++i) {
      const Pass& pass = kernel.passes[i];
      const Tile& tile = design.tiles[i];
      phases_.push_back({pass, tile, steps_of(pass, tile), {}, twiddle_factors(pass, tile)});
      factor_slots += phases_.back().factors.slots();
    }
    const auto slots_in = [&](int64_t bytes) { return bytes / value_bytes() - factor_slots; };
    const SlotLimits room{slots_in(design.shared_partition / design.resident_blocks - 1024),
                          slots_in(limits.shared_bytes_per_block)};
    for (Phase& phase : phases_) {
      const bool extra_bin = &phase != &phases_.front() && phase.tile.half_length;
      phase.layout = lay_out(phase.pass, phase.tile, phase.steps, extra_bin, room);
      if (phases_.size() > 1 || phase.steps.size() > 1)
        slots_ = std::max(slots_, phase.layout.slots);
    }
    for (Phase& phase : phases_) {
      phase.first_factor_slot = slots_;
      slots_ += phase.factors.slots();
      if (&phase != &phases_.back()) phase.counter_slot = slots_++;
    }
  }

  Recipe write(Alignment alignment) && {
    for (size_t i = 0; i < phases_.size(); ++i) {
      const Phase& phase = phases_[i];
      const bool last = i + 1 == phases_.size();
      add_phase(phase, i == 0 ? global_end(kernel_, End::load, alignment) : "Shared",
                last ? global_end(kernel_, End::store, alignment) : scatter(phase, phases_[i + 1]),
                !last);
      note_tables(phase.pass, phase.tile, recipe_);
    }
    recipe_.name = instance("Kernel", type_name(kernel_.passes[0].arithmetic),
                            std::string(needs_wide_indices(kernel_) ? "Int64" : "int"),
                            kernel_.design.threads, kernel_.design.blocks, slots_, steps_);
    recipe_.shared_bytes = slots_ * value_bytes();
    return std::move(recipe_);
  }

 private:
  [[nodiscard]] int64_t value_bytes() const { return complex_bytes(kernel_.passes[0].arithmetic); }

  // Where `rows` lie in the table of twiddles, which gets them if it lacks them.
  int64_t offset_of(const std::vector<Powers>& rows) {
    std::vector<Powers>& table = recipe_.twiddles;
    const auto index =
        std::search(table.begin(), table.end(), rows.begin(), rows.end()) - table.begin();
    if (index == std::ssize(table)) table.insert(table.end(), rows.begin(), rows.end());
    int64_t offset = 0;
    for (int i = 0; i < index; ++i) offset += table[i].count;
    return offset;
  }

  void add_phase(const Phase& phase, std::string source, std::string sink, bool exchanges) {
    const std::string rows = sink;
    if (phase.factors.count > 0) {
      sink = instance("Twiddled", phase.first_factor_slot, phase.factors.pitch(),
                      phase.factors.split, phase.pass.group, sink);
      const std::string items =
          instance("Digits", digit_name(phase.factors.count, 0, 0, 1),
                   digit_name(phase.factors.lines, 0, line_axis, phase.pass.group));
      const int64_t turns =
          ceil_div(int64_t{phase.factors.count} * phase.factors.lines, kernel_.design.threads);
      steps_.push_back(instance("Sweep", items, std::min<int64_t>(turns, 6), sink + "::Factors"));
      if (phase.steps.size() == 1) steps_.emplace_back("Barrier");
    }
    source = halved(phase, PassKind::real_inverse, source);
    sink = halved(phase, PassKind::real_forward, sink);

    const int held = values_held(phase.steps, phase.pass.arithmetic);
    for (size_t i = 0; i < phase.steps.size(); ++i) {
      const Step& step = phase.steps[i];
      const bool last = i + 1 == phase.steps.size();
      const std::string from = i == 0 ? source : "Shared";
      const std::string to = last ? sink : "Shared";
      const Deal dealt =
          deal(step, phase.tile.lines, kernel_.design.threads, held, last && exchanges);
      if (i > 0) steps_.emplace_back("Barrier");
      const std::string items =
          step.is_mirror() ? mirror_items(phase, step) : stage_items(phase, i);
      const std::string body =
          step.is_mirror() ? mirror(phase, step, from, to) : stage(phase, step, from, to, rows);
      steps_.push_back(last && exchanges ? instance("Exchange", items, dealt.width, body, rows)
                                         : instance("Sweep", items, dealt.width, body));
    }
  }

  // The weight with which digits count in a step's coordinates.
  static int TileDigit::*weight_in(const Phase& phase, const Step& step) {
    const bool stores = &step == &phase.steps.back() && !phase.convolves();
    return stores || step.kind == StepKind::convolve ? &TileDigit::out_weight
                                                     : &TileDigit::in_weight;
  }

  static std::string stage_items(const Phase& phase, size_t index) {
    const Step& step = phase.steps[index];
    const bool at_an_end = index == 0 || index + 1 == phase.steps.size();
    std::vector<std::string> names;
    for (const size_t i : phase.layout.nests[index]) {
      const TileDigit& digit = phase.layout.digits[i];
      if (digit.extent == 1) continue;
      // Twiddles depend on the digits of the axis that are not yet transformed, and on no other.
      const bool counts = at_an_end || digit.axis == line_axis || step.kind == StepKind::convolve ||
                          (digit.axis == step.axis && digit.number > step.digit);
      names.push_back(digit_name(digit.extent, digit.slot_stride, counts ? digit.axis : no_axis,
                                 digit.*weight_in(phase, step)));
    }
    return instance("Digits", names);
  }

  std::string stage(const Phase& phase, const Step& step, std::string source, std::string sink,
                    const std::string& rows) {
    if (!step.has_leg()) {
      return instance("Stage", digit_name(1, 0, 0, 1), source, std::string("Butterfly"), sink);
    }
    const TileDigit& leg = leg_of(phase, step);
    std::string operation = "Butterfly";
    if (step.has_twiddles()) {
      operation = instance(step.kind == StepKind::dif ? "Dif" : "Dit", twiddles(leg));
    } else if (step.kind == StepKind::convolve) {
      operation = instance("Convolve", rows, phase.tile.bluestein ? 0 : line_points(phase.tile));
    }
    if (phase.tile.bluestein && step.digit == 0) {
      const std::string scope = instance("InTile", complex_length(phase.pass, phase.tile, 0));
      if (step.kind != StepKind::dit) source = instance("Chirped", scope, source);
      if (step.kind != StepKind::dif) sink = instance("Chirped", scope, sink);
    }
    return instance("Stage",
                    digit_name(leg.extent, leg.slot_stride, leg.axis, leg.*weight_in(phase, step)),
                    source, operation, sink);
  }

  std::string twiddles(const TileDigit& leg) {
    const int split = twiddle_split(leg.extent);
    std::vector<Powers> rows;
    for (int r = 1; r < leg.extent; r += r < split ? 1 : split) {
      rows.push_back({int64_t{leg.extent} * leg.in_weight, r, leg.in_weight});
    }
    return instance("Twiddles", offset_of(rows), leg.in_weight, split);
  }

  // The positions on the halved axis at which items start.
  static int mirror_span(const Phase& phase, const Step& step) {
    return static_cast<int>(step.items * phase.pass.axes[0].length / volume(phase.pass.axes));
  }

  static std::string mirror_items(const Phase& phase, const Step& step) {
    std::vector<std::string> names;
    for (const int axis :
         memory_order(phase.pass, step.kind == StepKind::real_pre ? End::load : End::store)) {
      if (axis == line_axis) {
        names.push_back(
            digit_name(phase.tile.lines, phase.layout.digits.back().slot_stride, axis, 1));
      } else {
        const auto length = static_cast<int>(complex_length(phase.pass, phase.tile, axis));
        names.push_back(digit_name(axis == 0 ? mirror_span(phase, step) : length, 0, axis, 1));
      }
    }
    return instance("Digits", names);
  }

  std::string mirror(const Phase& phase, const Step& step, const std::string& source,
                     const std::string& sink) {
    const std::vector<PassAxis>& axes = phase.pass.axes;
    const int64_t half = axes[0].length / 2;
    const int pairs = step.size / 2;
    const int span = mirror_span(phase, step);
    const bool natural = step.kind == StepKind::real_pre || phase.tile.bluestein;
    const std::string bins = instance(
        "Mirror", half, axes.size() > 1 ? axes[1].length : 1, axes.size() > 2 ? axes[2].length : 1,
        digit_name(pairs, leg_of(phase, step).slot_stride, 0, span),
        slots_of(phase, natural ? &TileDigit::in_weight : &TileDigit::out_weight),
        offset_of({{2 * half, 1, int64_t{pairs} * span}}));
    return step.kind == StepKind::real_pre ? instance("RealPreProcess", bins, source)
                                           : instance("RealPostProcess", bins, sink);
  }

  const Kernel& kernel_;
  std::vector<Phase> phases_;
  int slots_ = 0;
  std::vector<std::string> steps_;
  Recipe recipe_;
};

}  // namespace

void note_tables(const Pass& pass, const Tile& tile, Recipe& recipe) {
  if (pass.twiddle_order != 0) recipe.twiddle_order = pass.twiddle_order;
  for (const PassEnd* end : {&pass.load, &pass.store}) {
    if (end->whole.chirped) recipe.chirp_length = end->whole.length;
  }
  const int64_t points = line_points(tile);
  if (tile.bluestein) {
    recipe.chirp_length = complex_length(pass, tile, 0);
    recipe.convolution = {recipe.chirp_length, points, points};
  } else if (pass.kind == PassKind::convolution) {
    recipe.convolution = {pass.chirp_length, pass.twiddle_order, points};
  }
}

Recipe write_recipe(const Kernel& kernel, const DeviceLimits& limits, Alignment alignment) {
  if (kernel.design.generic) return generic_recipe(kernel, limits);
  return Writer(kernel, limits).write(alignment);
}

}  // namespace stockade
