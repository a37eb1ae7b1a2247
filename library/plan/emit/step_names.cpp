#include "plan/emit/step_names.hpp"

#include <algorithm>

#include "plan/cost/occupancy.hpp"
#include "plan/emit/emit.hpp"
#include "plan/factors.hpp"
#include "plan/kernel/access.hpp"

namespace stockade {
namespace {

using kernels::line_axis;

std::string digit_name(const ItemDigit& digit) {
  return instance("Digit", digit.extent, digit.slot_stride, digit.axis, digit.weight);
}

std::string digits_name(const std::vector<ItemDigit>& digits) {
  std::vector<std::string> names(digits.size());
  std::ranges::transform(digits, names.begin(), digit_name);
  return instance("Digits", names);
}

class StepNames {
 public:
  StepNames(const PlacedPass& placed, const Design& design, const DeviceLimits& limits,
            Tables& tables)
      : placed_(placed),
        pass_(placed.pass),
        layout_(placed.layout),
        threads_(design.threads),
        registers_(registers_allowed(design, limits)),
        limits_(limits),
        tables_(tables) {}

  std::string operator()(Barrier /*step*/) const { return "Barrier"; }
  std::string operator()(AwaitRoom /*step*/) const { return "AwaitRoom"; }
  std::string operator()(FreeRoom /*step*/) const { return "FreeRoom"; }

  std::string operator()(MakeFactors step) const {
    const auto& twiddle = std::get<Twiddle>(placed_.lowered.store[step.operation]);
    const std::string items =
        digits_name({{twiddle.factors, 0, 0, 1}, {twiddle.groups, 0, line_axis, twiddle.group}});
    const int64_t turns = ceil_div(int64_t{twiddle.factors} * twiddle.groups, threads_);
    const std::string sink =
        wrapped(End::store, {Place::global, 0, step.operation + 1}, placed_.sink);
    return instance("Sweep", items, std::min<int64_t>(turns, 6), sink + "::Factors");
  }

  std::string operator()(const Sweep& sweep) {
    const std::vector<size_t>& nest = layout_.nests[sweeps_named_++];
    const std::string items = digits_name(
        sweep.is_mirror() ? mirror_digits(pass_, sweep, layout_, mirror_span(pass_, sweep))
                          : stage_digits(sweep, layout_, nest));
    const std::string source = port(End::load, sweep);
    const std::string sink = port(End::store, sweep);
    if (sweep.on_cpu && sweep.is_plain_stage()) return cpu_stage(sweep, items, source, sink);
    std::string body = sweep.is_mirror() ? mirror(sweep, source, sink) : stage(sweep, source, sink);
    const int width = sweep.deal(threads_).width;
    if (sweep.sink.place == Place::cluster)
      return instance("Exchange", items, width, body, placed_.sink);
    if (sweep.sink.place == Place::global && !sweep.on_cpu &&
        access_of(pass_, placed_.tile, End::store, sweep, limits_.cache_units).splits_sectors()) {
      body = instance("StoresTogether", body);
    }
    return instance(sweep.rearranges ? "Rearrange" : "Sweep", items, width, body);
  }

 private:
  [[nodiscard]] const TileDigit& digit_of(const Sweep& sweep) const {
    return layout_.digit(sweep.axis, sweep.digit);
  }

  [[nodiscard]] std::string wrapped(End end, const Port& port, std::string name) const {
    for_each(std::span(placed_.lowered.at(end)).subspan(port.first, port.count),
             [&](const auto& operation) { name = operation.wrap(end, placed_.first_slot, name); });
    return name;
  }

  [[nodiscard]] std::string shared(const Sweep& sweep) const {
    if (layout_.swizzle.empty()) return "Shared";
    std::vector<std::string> shifts(layout_.swizzle.size());
    std::ranges::transform(layout_.swizzle, shifts.begin(), spelled<int>);
    return instance("Swizzled", layout_.banks, !sweep.is_mirror(), shifts);
  }

  [[nodiscard]] std::string picked(End end, const Sweep& sweep) const {
    int last = 0;
    for (const TileDigit& digit : layout_.digits)
      last += digit.axis == 0 ? (digit.extent - 1) * digit.slot_stride : 0;
    return instance("PickedInTile", std::get<Pick>(placed_.lowered.at(end)[0]).form(end),
                    slots_name(placed_, sweep.order), last, layout_.digits.back().slot_stride);
  }

  [[nodiscard]] std::string port(End end, const Sweep& sweep) const {
    const Port& port = end == End::load ? sweep.source : sweep.sink;
    std::string name = !port.is_end()     ? shared(sweep)
                       : end == End::load ? placed_.source
                                          : placed_.sink;
    if (port.place == Place::pruned) {
      name = instance("Pruned", digit_of(sweep).extent * digit_of(sweep).slot_stride);
    } else if (port.place == Place::permuted) {
      const TileDigit& prime = layout_.digit(0, prime_digit);
      name = instance("Permuted", prime.extent, prime.weight(sweep.order));
    } else if (port.place == Place::picked) {
      name = picked(end == End::load ? End::store : End::load, sweep);
    }
    return wrapped(end, port, name);
  }

  std::string stage(const Sweep& sweep, const std::string& source, const std::string& sink) {
    const std::string leg = digit_name(leg_of(sweep, layout_));
    return sweep.is_eager(threads_, registers_, pass_.arithmetic)
               ? instance("EagerDif", leg, source, twiddles(sweep), sink)
               : instance("Stage", leg, source, arithmetic(sweep), sink);
  }

  std::string cpu_stage(const Sweep& sweep, const std::string& items, const std::string& source,
                        const std::string& sink) {
    const auto table = [&](Body body) {
      return sweep.body == body ? twiddles(sweep) : "Untwiddled";
    };
    return instance("CpuStage", items, digit_name(leg_of(sweep, layout_)), source, table(Body::dit),
                    sweep.settled, table(Body::dif), sink);
  }

  std::string arithmetic(const Sweep& sweep) {
    switch (sweep.body) {
      case Body::dif: return instance("Dif", twiddles(sweep));
      case Body::dit: return instance("Dit", twiddles(sweep), sweep.settled);
      case Body::convolve: return instance("Convolve", spectrum());
      case Body::correlate: return instance("Correlate", layout_.zero_slot);
      case Body::direct:
        return instance("Direct", enumerator("R2r", pass_.matrices()->kinds[sweep.axis]),
                        pass_.matrices()->orthogonal);
      default: return "Butterfly";
    }
  }

  // In a cluster only the sink knows the lines, by their numbers.
  [[nodiscard]] std::string spectrum() const {
    const std::vector<PassAxis>& axes = pass_.axes;
    const bool in_cluster = pass_.cluster() != nullptr;
    const int64_t bins = pass_.convolves_reals() ? axes[0].length / 2 + 1 : axes[0].length;
    return instance("Spectrum", in_cluster ? placed_.sink : placed_.source,
                    !pass_.has_spectra() ? 0
                    : in_cluster         ? pass_.batch[0].in.weight
                                         : 1,
                    pass_.convolution() != nullptr ? axes[0].in.weight : 1,
                    axes.size() > 1 ? bins : 0, axes.size() > 2 ? axes[1].length : 0);
  }

  std::string twiddles(const Sweep& sweep) {
    return instance("Twiddles", twiddle_offset(pass_, sweep, tables_), sweep.span,
                    sweep.twiddles().split);
  }

  std::string mirror(const Sweep& sweep, const std::string& source, const std::string& sink) {
    const std::vector<PassAxis>& axes = pass_.axes;
    const ItemDigit pairs{sweep.size / 2, digit_of(sweep).slot_stride, 0,
                          mirror_span(pass_, sweep)};
    const std::string partners = pass_.twins() == 0
                                     ? "InOneLine"
                                     : instance("InTwins", shares_name(pass_, placed_.tile),
                                                layout_.digits.back().slot_stride);
    const std::string bins =
        instance("Mirror", axes[0].length / 2, axes.size() > 1 ? axes[1].length : 1,
                 axes.size() > 2 ? axes[2].length : 1, digit_name(pairs),
                 slots_name(placed_, sweep.order), twiddle_offset(pass_, sweep, tables_), partners);
    if (sweep.body == Body::real_product) return instance("RealProduct", bins, source, spectrum());
    return instance(sweep.body == Body::pre_process ? "RealPreProcess" : "RealPostProcess", bins,
                    source, sink);
  }

  const PlacedPass& placed_;
  const Pass& pass_;
  const SharedLayout& layout_;
  int threads_;
  int registers_;
  const DeviceLimits& limits_;
  Tables& tables_;
  size_t sweeps_named_ = 0;
};

}  // namespace

std::vector<std::string> step_names(const PlacedPass& placed, const Design& design,
                                    const DeviceLimits& limits, Tables& tables) {
  StepNames namer(placed, design, limits, tables);
  std::vector<std::string> names;
  std::vector<std::string> held;  // a tile in registers has its own barriers between these
  for (const Step& step : placed.lowered.steps) {
    if (!placed.tile.in_registers || std::holds_alternative<MakeFactors>(step)) {
      names.push_back(std::visit(namer, step));
    } else if (const auto* sweep = std::get_if<Sweep>(&step)) {
      held.push_back(namer(*sweep));
    }
  }
  if (!held.empty()) names.push_back(instance("InRegisters", held));
  return names;
}

std::string shares_name(const Pass& pass, const Tile& tile) {
  return instance("LineShares", tile.lines,
                  pass.cluster() != nullptr ? pass.cluster()->lines : tile.lines, pass.group(),
                  tile.overlap, pass.twins());
}

std::string slots_name(const PlacedPass& placed, DigitOrder order) {
  std::vector<std::string> names;
  for (const TileDigit& digit : placed.layout.digits) {
    if (digit.axis >= line_axis) continue;
    const auto last = std::ssize(placed.tile.radices[digit.axis]) - 1;
    const bool top = digit.number == (order == DigitOrder::input ? 0 : last);
    names.push_back(instance("Digit", top ? "unbounded" : spelled(digit.extent), digit.slot_stride,
                             digit.axis, digit.weight(order)));
  }
  return instance("Digits", names);
}

}  // namespace stockade
