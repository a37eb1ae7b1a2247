#include "plan/generic/script.hpp"

#include <bit>

#include "plan/factors.hpp"
#include "plan/generic/design.hpp"
#include "plan/tile/access.hpp"
#include "plan/tile/ends.hpp"
#include "plan/tile/spelling.hpp"

namespace stockade {
namespace {

using kernels::Format;
using kernels::RealStep;

kernels::Divisor divisor(int value) {
  return {value, static_cast<unsigned>(ceil_div(int64_t{1} << 31, value))};
}

Format format_of(const Pass& pass, const Tile& tile, End end) {
  const PassEnd& memory = end_of(pass, end);
  if (memory.storage.callback) {
    if (!memory.real) return Format::complex_callback;
    return tile.half_length ? Format::pair_callback : Format::real_callback;
  }
  if (memory.real && !tile.half_length) return Format::real_part;
  return is_interleaved(pass, tile, end) ? Format::interleaved : Format::planar;
}

kernels::ScriptEnd script_end(const Pass& pass, const Tile& tile, End end) {
  const PassEnd& memory = end_of(pass, end);
  const int64_t positions = length_at(pass, end, 0) / (holds_pairs(pass, tile, end) ? 2 : 1);
  return {static_cast<int>(positions), lines_come_first(pass, end),
          memory.storage.precision != pass.arithmetic, memory.whole.chirped};
}

RealStep real_step(const Pass& pass, const Tile& tile) {
  switch (pass.kind) {
    case PassKind::real_forward: return tile.half_length ? RealStep::post_process : RealStep::fold;
    case PassKind::real_inverse: return tile.half_length ? RealStep::pre_process : RealStep::unfold;
    default: return RealStep::none;
  }
}

// Also lists the rows of the table of twiddles. Those of the real step come first.
kernels::Script script_of(const Pass& pass, const Tile& tile, std::vector<Powers>& twiddles) {
  kernels::Script script{};
  script.line_bits = std::countr_zero(static_cast<unsigned>(tile.lines));
  script.length = static_cast<int>(complex_length(pass, tile, 0));
  script.points = static_cast<int>(line_points(tile));
  script.convolves = tile.bluestein || pass.kind == PassKind::convolution;
  script.real_step = real_step(pass, tile);
  script.load = script_end(pass, tile, End::load);
  script.store = script_end(pass, tile, End::store);

  int entries = tile.half_length ? script.length / 2 + 1 : 0;
  if (entries > 0) twiddles.push_back({2 * script.length, 1, entries});
  int span = script.points;
  int wrap = 0;
  for (const int radix : tile.radices[0]) {
    if (radix == 1) continue;
    const int weight = script.points / span;
    span /= radix;
    script.digits[script.digit_count++] = {radix,           script.points / radix * tile.lines,
                                           divisor(span),   entries,
                                           divisor(weight), span - wrap};
    wrap = radix * span;
    constexpr int split = kernels::generic_twiddle_split;
    for (int r = 1; r < radix && span > 1; r += r < split ? 1 : split) {
      twiddles.push_back({radix * span, r, span});
      entries += span;
    }
  }
  return script;
}

}  // namespace

Recipe generic_recipe(const Kernel& kernel, const DeviceLimits& limits) {
  const Pass& pass = kernel.passes[0];
  const Tile& tile = kernel.design.tiles[0];
  const Precision narrow = pass.arithmetic == Precision::f64 ? Precision::f32 : Precision::f16;
  Recipe recipe;
  recipe.name = instance("GenericKernel", type_name(pass.arithmetic), type_name(narrow),
                         pass.load.storage.callback || pass.store.storage.callback);
  recipe.shared_bytes = generic_block_bytes(pass, tile, limits);
  Tables& tables = recipe.tables.emplace_back();
  script_of(pass, tile, tables.twiddles);
  note_tables(pass, tile, tables);
  return recipe;
}

void write_script(const Kernel& kernel, kernels::Arguments& arguments) {
  const Pass& pass = kernel.passes[0];
  const Tile& tile = kernel.design.tiles[0];
  std::vector<Powers> twiddles;
  arguments.script = script_of(pass, tile, twiddles);
  arguments.load.format = format_of(pass, tile, End::load);
  arguments.store.format = format_of(pass, tile, End::store);
}

}  // namespace stockade
