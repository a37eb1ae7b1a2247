#include "plan/tile/phase.hpp"

#include <algorithm>

#include "plan/factors.hpp"
#include "plan/tile/access.hpp"
#include "plan/tile/ends.hpp"
#include "plan/tile/spelling.hpp"

namespace stockade {
namespace {

using kernels::line_axis;
using kernels::no_axis;
using Weight = int TileDigit::*;

// A tile with a cycle has one axis, so the cycle can use the second coordinate.
std::string digit_name(int extent, int slot_stride, int axis, int weight) {
  return instance("Digit", extent, slot_stride, in_cycle(axis) ? 1 : axis, weight);
}

// The digits that give the slot of a position, which may be one past the last.
std::string slots_of(const Phase& phase, Weight weight) {
  std::vector<std::string> names;
  for (const TileDigit& digit : phase.layout.digits) {
    if (digit.axis >= line_axis) continue;
    const auto last = std::ssize(phase.tile.radices[digit.axis]) - 1;
    const bool top = digit.number == (weight == &TileDigit::in_weight ? 0 : last);
    names.push_back(instance("Digit", top ? "unbounded" : spelled(digit.extent), digit.slot_stride,
                             digit.axis, digit.*weight));
  }
  return instance("Digits", names);
}

class Speller {
 public:
  Speller(const Phase& phase, Tables& tables)
      : phase_(phase), pass_(phase.pass), tile_(phase.tile), tables_(tables) {}

  std::vector<std::string> run(std::string source, std::string sink) {
    std::vector<std::string> names;
    const std::string rows = sink;
    if (phase_.factors.count > 0) {
      sink = instance("Twiddled", phase_.first_factor_slot, phase_.factors.pitch(),
                      phase_.factors.split, pass_.group, sink);
      names.push_back(factor_sweep(sink));
      if (phase_.steps.size() == 1) names.emplace_back("Barrier");
    }
    source = halved(PassKind::real_inverse, source);
    sink = halved(PassKind::real_forward, sink);

    const int held = values_held(phase_.steps, pass_.arithmetic);
    for (size_t i = 0; i < phase_.steps.size(); ++i) {
      const Step& step = phase_.steps[i];
      const bool last = i + 1 == phase_.steps.size();
      const bool exchanges = last && phase_.counter_slot != 0;
      const std::string from = i == 0 ? source : shared(step);
      const std::string to = last ? sink : shared(step);
      const Deal dealt = deal(step, tile_.lines, phase_.threads, held, exchanges);
      if (i > 0) names.emplace_back("Barrier");
      const std::string items = step.is_mirror() ? mirror_items(step) : stage_items(i);
      const bool eager = is_eager(step, i == 0 && phase_.loads, dealt.width,
                                  complex_bytes(pass_.arithmetic), phase_.registers);
      std::string body =
          step.is_mirror() ? mirror(step, from, to) : stage(step, from, to, rows, eager);
      if (last && !exchanges && access_of(pass_, tile_, End::store, step).splits_sectors()) {
        body = instance("StoresTogether", body);
      }
      names.push_back(exchanges ? instance("Exchange", items, dealt.width, body, rows)
                                : instance("Sweep", items, dealt.width, body));
    }
    return names;
  }

 private:
  [[nodiscard]] const TileDigit& leg_of(const Step& step) const {
    return phase_.layout.digit(step.axis, step.digit);
  }

  // Without the half-length trick, a real transform is a complex one that keeps half its bins.
  [[nodiscard]] std::string halved(PassKind kind, const std::string& inner) const {
    if (pass_.kind != kind || tile_.half_length) return inner;
    const int64_t length = pass_.axes[0].length;
    const std::string end = kind == PassKind::real_inverse ? "Input" : "Output";
    const std::string scope =
        tile_.pruned_digit < 0
            ? instance("InTile", length)
            : instance("InHalfTile", length, tile_.radices[0][tile_.pruned_digit], end);
    return instance("Hermitian", scope, pass_.axes.size() == 1, inner);
  }

  [[nodiscard]] std::string factor_sweep(const std::string& twiddled) const {
    const TwiddleFactors& factors = phase_.factors;
    const std::string items = instance("Digits", digit_name(factors.count, 0, 0, 1),
                                       digit_name(factors.lines, 0, line_axis, pass_.group));
    const int64_t turns = ceil_div(int64_t{factors.count} * factors.lines, phase_.threads);
    return instance("Sweep", items, std::min<int64_t>(turns, 6), twiddled + "::Factors");
  }

  [[nodiscard]] std::string shared(const Step& step) const {
    if (step.digit == tile_.pruned_digit) {
      return instance("Pruned", leg_of(step).extent * leg_of(step).slot_stride);
    }
    if (!is_permuted(tile_, step)) return "Shared";
    const TileDigit& prime = phase_.layout.digit(0, prime_digit);
    return instance("Permuted", prime.extent, prime.*weight_in(step));
  }

  // The weight with which digits count in a step's coordinates.
  [[nodiscard]] Weight weight_in(const Step& step) const {
    const bool stores = &step == &phase_.steps.back() && !phase_.convolves();
    return stores || step.is_turning_point() || follows_cycle(tile_, step) ? &TileDigit::out_weight
                                                                           : &TileDigit::in_weight;
  }

  [[nodiscard]] std::string stage_items(size_t index) const {
    const Step& step = phase_.steps[index];
    const bool all_count = index == 0 || index + 1 == phase_.steps.size() ||
                           step.is_turning_point() || is_permuted(tile_, step);
    std::vector<std::string> names;
    for (const size_t i : phase_.layout.nests[index]) {
      const TileDigit& digit = phase_.layout.digits[i];
      if (digit.extent == 1) continue;
      // Twiddles depend on the digits of the axis that are not yet transformed, and on no other.
      const bool counts = all_count || digit.axis == line_axis ||
                          (digit.axis == step.axis && digit.number > step.digit);
      const bool cut = step.kept != 0 && &digit == &leg_of(step);
      names.push_back(digit_name(cut ? step.kept : digit.extent, digit.slot_stride,
                                 counts ? digit.axis : no_axis, digit.*weight_in(step)));
    }
    return instance("Digits", names);
  }

  std::string stage(const Step& step, std::string source, std::string sink, const std::string& rows,
                    bool eager) {
    if (!step.has_leg()) {
      return instance("Stage", digit_name(1, 0, 0, 1), source, std::string("Butterfly"), sink);
    }
    if (tile_.bluestein && step.digit == 0) {
      const std::string scope = instance("InTile", complex_length(pass_, tile_, 0));
      if (step.kind != StepKind::dit) source = instance("Chirped", scope, source);
      if (step.kind != StepKind::dif) sink = instance("Chirped", scope, sink);
    }
    const TileDigit& leg = leg_of(step);
    const std::string name = digit_name(step.size, leg.slot_stride, leg.axis, leg.*weight_in(step));
    return eager ? instance("EagerDif", name, source, twiddles(step.size, leg.in_weight), sink)
                 : instance("Stage", name, source, operation(step, rows), sink);
  }

  std::string operation(const Step& step, const std::string& rows) {
    const TileDigit& leg = leg_of(step);
    if (follows_cycle(tile_, step)) {
      const TileDigit& prime = phase_.layout.digit(0, prime_digit);
      return instance("Dit", twiddles(step.size, prime.extent), prime.out_weight);
    }
    switch (step.kind) {
      case StepKind::dif: return instance("Dif", twiddles(step.size, leg.in_weight));
      case StepKind::dit: return instance("Dit", twiddles(step.size, leg.in_weight));
      case StepKind::convolve:
        return instance("Convolve", rows, tile_.bluestein ? 0 : line_points(tile_));
      case StepKind::correlate: return instance("Correlate", phase_.layout.zero_slot);
      default: return "Butterfly";
    }
  }

  std::string twiddles(int radix, int span) {
    const int split = twiddle_split(radix);
    std::vector<Powers> rows;
    for (int r = 1; r < radix; r += r < split ? 1 : split) {
      rows.push_back({int64_t{radix} * span, r, span});
    }
    return instance("Twiddles", offset_of(rows), span, split);
  }

  // Where `rows` lie in the table of twiddles, which gets them if it lacks them.
  int64_t offset_of(const std::vector<Powers>& rows) {
    std::vector<Powers>& table = tables_.twiddles;
    const auto index =
        std::search(table.begin(), table.end(), rows.begin(), rows.end()) - table.begin();
    if (index == std::ssize(table)) table.insert(table.end(), rows.begin(), rows.end());
    int64_t offset = 0;
    for (int i = 0; i < index; ++i) offset += table[i].count;
    return offset;
  }

  // The positions on the halved axis at which items start.
  [[nodiscard]] int mirror_span(const Step& step) const {
    return static_cast<int>(step.items * pass_.axes[0].length / volume(pass_.axes));
  }

  [[nodiscard]] std::string mirror_items(const Step& step) const {
    std::vector<std::string> names;
    for (const int axis :
         memory_order(pass_, step.kind == StepKind::real_pre ? End::load : End::store)) {
      if (axis == line_axis) {
        names.push_back(digit_name(tile_.lines, phase_.layout.digits.back().slot_stride, axis, 1));
      } else {
        const auto length = static_cast<int>(complex_length(pass_, tile_, axis));
        names.push_back(digit_name(axis == 0 ? mirror_span(step) : length, 0, axis, 1));
      }
    }
    return instance("Digits", names);
  }

  std::string mirror(const Step& step, const std::string& source, const std::string& sink) {
    const std::vector<PassAxis>& axes = pass_.axes;
    const int64_t half = axes[0].length / 2;
    const int pairs = step.size / 2;
    const int span = mirror_span(step);
    const bool before = step.kind == StepKind::real_pre;
    const std::string bins = instance(
        "Mirror", half, axes.size() > 1 ? axes[1].length : 1, axes.size() > 2 ? axes[2].length : 1,
        digit_name(pairs, leg_of(step).slot_stride, 0, span),
        slots_of(phase_,
                 before || tile_.bluestein ? &TileDigit::in_weight : &TileDigit::out_weight),
        offset_of({{2 * half, 1, int64_t{pairs} * span}}));
    return instance(before ? "RealPreProcess" : "RealPostProcess", bins, source, sink);
  }

  const Phase& phase_;
  const Pass& pass_;
  const Tile& tile_;
  Tables& tables_;
};

}  // namespace

std::vector<std::string> spell(const Phase& phase, std::string source, std::string sink,
                               Tables& tables) {
  note_tables(phase.pass, phase.tile, tables);
  if (phase.tile.is_rader()) tables.permutation = cycle_slots(phase.tile, phase.layout);
  return Speller(phase, tables).run(std::move(source), std::move(sink));
}

std::string scatter(const Phase& phase, const Phase& next) {
  return instance("Scatter", shares_of(phase.pass, phase.tile), shares_of(next.pass, next.tile),
                  slots_of(next, &TileDigit::in_weight), length_at(phase.pass, End::store, 0),
                  next.layout.digits.back().slot_stride, phase.counter_slot);
}

}  // namespace stockade
