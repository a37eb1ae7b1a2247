// Writes the steps of a pass as the script that a generic kernel carries out.
#include <algorithm>
#include <bit>

#include "plan/emit/emit.hpp"
#include "plan/factors.hpp"
#include "plan/kernel/access.hpp"
#include "plan/tile/generic.hpp"

namespace stockade {
namespace {

using kernels::AccessKind;

kernels::Divisor divisor(int value) {
  return {value, static_cast<unsigned>(ceil_div(int64_t{1} << 31, value))};
}

AccessKind access_kind(const Pass& pass, const Tile& tile, End end) {
  const PassEnd& memory = pass.at(end);
  if (memory.storage.callback) {
    if (!memory.real) return AccessKind::complex_callback;
    return tile.paired ? AccessKind::pair_callback : AccessKind::real_callback;
  }
  if (memory.real && !tile.paired) return AccessKind::real_part;
  return is_interleaved(pass, tile, end) ? AccessKind::interleaved : AccessKind::planar;
}

// A script lists each digit once, and a convolution walks back through them by itself.
void add_stage(const Sweep& sweep, kernels::Script& script, Tables& tables) {
  script.convolves = script.convolves || sweep.body == Body::convolve;
  if (!sweep.has_leg() || sweep.is_mirror() || sweep.body == Body::dit) return;
  const int digit_range = sweep.size * sweep.span;
  script.digits[script.digit_count++] = {
      sweep.size,
      static_cast<int>(sweep.items) * sweep.lines,
      divisor(sweep.span),
      static_cast<int>(entry_count(tables.twiddles)),
      divisor(script.points / digit_range),
      sweep.span - (sweep.digit == 0 ? 0 : script.digits[sweep.digit - 1].radix * digit_range)};
  if (!sweep.has_twiddles()) return;
  const kernels::TwiddleShape shape{sweep.size,
                                    std::min(sweep.size, kernels::generic_twiddle_split)};
  std::ranges::copy(rows_of(shape, sweep.span), std::back_inserter(tables.twiddles));
}

}  // namespace

kernels::Script script_of(const Pass& pass, const Tile& tile, Tables& tables) {
  const LoweredPass lowered = lower(pass, tile);
  kernels::Script script{};
  script.line_bits = std::countr_zero(static_cast<unsigned>(tile.lines));
  script.length = static_cast<int>(complex_length(pass, tile, 0));
  script.points = static_cast<int>(line_points(tile));
  for (const End end : {End::load, End::store}) {
    const int64_t positions = length_at(pass, end, 0) / (holds_pairs(pass, tile, end) ? 2 : 1);
    (end == End::load ? script.load : script.store) = kernels::ScriptEnd{
        access_kind(pass, tile, end), static_cast<int>(positions), lines_come_first(pass, end),
        pass.at(end).storage.precision != pass.arithmetic, false};
    for_each(lowered.at(end), [&](const auto& operation) { operation.set_script(end, script); });
  }
  // The twiddles of the pre- or post-process come first.
  if (tile.paired) tables.twiddles.push_back({2 * script.length, 1, script.length / 2 + 1});
  for (const Sweep& sweep : lowered.sweeps()) add_stage(sweep, script, tables);
  add_tables(pass, tile, lowered, tables);
  return script;
}

EmittedKernel emit_generic(const Kernel& kernel, const DeviceLimits& limits) {
  const Pass& pass = kernel.passes[0];
  const Tile& tile = kernel.design.tiles[0];
  const Precision narrow = pass.arithmetic == Precision::f64 ? Precision::f32 : Precision::f16;
  EmittedKernel emitted{instance("GenericKernel", format_of(pass.arithmetic).type,
                                 format_of(narrow).type, kernel.has_callback()),
                        generic_block_bytes(pass, tile, limits), std::vector<Tables>(1)};
  script_of(pass, tile, emitted.tables[0]);
  return emitted;
}

}  // namespace stockade
