// Writes the steps of a pass as the script that a built-in kernel carries out.
#include <algorithm>
#include <stdexcept>

#include "plan/emit/emit.hpp"
#include "plan/factors.hpp"
#include "plan/kernel/access.hpp"
#include "plan/tile/built_in.hpp"

namespace stockade {
namespace {

using kernels::AccessKind;
using kernels::Action;
using kernels::ScriptSweep;

AccessKind access_kind(const Pass& pass, const Tile& tile, End end) {
  const PassEnd& memory = pass.at(end);
  if (memory.storage.callback) {
    if (!memory.real) return AccessKind::complex_callback;
    return tile.paired ? AccessKind::pair_callback : AccessKind::real_callback;
  }
  if (memory.real && !tile.paired) return AccessKind::real_part;
  return is_interleaved(pass, tile, end) ? AccessKind::interleaved : AccessKind::planar;
}

Action action_of(Body body) {
  switch (body) {
    case Body::dif: return Action::dif;
    case Body::dit: return Action::dit;
    case Body::convolve: return Action::convolve;
    case Body::correlate: return Action::correlate;
    case Body::pre_process: return Action::pre_process;
    case Body::post_process: return Action::post_process;
    default: return Action::butterfly;
  }
}

// Padding must not cost a block that the unpadded tile leaves room for, unless it is much needed.
SlotLimits room_for_tile(const Pass& pass, const Tile& tile, int other_slots,
                         const DeviceLimits& limits) {
  const int64_t bytes = complex_bytes(pass.arithmetic);
  const int64_t unpadded = shared_footprint((line_points(tile) * tile.lines + other_slots) * bytes);
  const int64_t blocks = std::max<int64_t>(1, limits.shared_bytes_per_multiprocessor / unpadded);
  const int64_t each = limits.shared_bytes_per_multiprocessor / blocks - shared_footprint(1);
  return {blocks > 4 ? each : each / bytes - other_slots,
          limits.shared_bytes_per_block / bytes - other_slots, true};
}

class ScriptWriter {
 public:
  ScriptWriter(const Pass& pass, const Tile& tile, const DeviceLimits& limits,
               kernels::Script& script, Tables& tables)
      : pass_(pass),
        tile_(tile),
        lowered_(lower(pass, tile)),
        sweeps_(lowered_.sweeps()),
        layout_(lay_out(pass, tile, sweeps_,
                        room_for_tile(pass, tile, lowered_.operation_slots(), limits))),
        script_(script),
        tables_(tables) {}

  kernels::BuiltInSize write() && {
    script_.lines = tile_.lines;
    script_.slots = layout_.slots + lowered_.operation_slots();
    script_.twiddle.first_slot = layout_.slots;
    script_.zero_slot = layout_.zero_slot;
    if (pass_.convolution() != nullptr)
      script_.spectrum_pitch = static_cast<int>(line_points(tile_));
    write_end(End::load, sweeps_.front().source, script_.load);
    write_end(End::store, sweeps_.back().sink, script_.store);
    add_tables(pass_, tile_, lowered_, layout_, tables_);
    for (size_t i = 0; i < sweeps_.size(); ++i) {
      sweeps_[i].is_mirror() ? write_mirror(sweeps_[i]) : write_stage(sweeps_[i], layout_.nests[i]);
    }
    return built_in_size(sweeps_, pass_);
  }

 private:
  void write_end(End end, const Port& port, kernels::ScriptEnd& written) {
    const Precision stored = pass_.at(end).storage.precision;
    written.access = access_kind(pass_, tile_, end);
    written.scalar_bytes = scalar_bytes(stored);
    written.batch_rank = pass_.batch.size();
    written.plain = written.access == AccessKind::interleaved && stored == pass_.arithmetic;
    for_each(std::span(lowered_.at(end)).first(port.count),
             [&](const auto& operation) { operation.set_script(written, script_); });
  }

  void add_digit(const kernels::ScriptDigit& digit) {
    if (digit_count_ == kernels::max_script_digits)
      throw std::length_error("a script has too many digits");
    script_.digits[digit_count_++] = digit;
  }

  // Returns a sweep over all their items.
  ScriptSweep add_digits(const std::vector<ItemDigit>& digits) {
    ScriptSweep sweep{};
    sweep.first_digit = digit_count_;
    int items = 1;
    int wrapped_slots = 0;
    uint64_t wrapped = 0;
    for (const ItemDigit& digit : digits) {
      if (digit.extent == 1) continue;
      const uint64_t step =
          digit.axis == kernels::no_axis ? 0 : uint64_t{1} * digit.weight << 16 * digit.axis;
      const auto carry = [&](int bits) {
        return static_cast<unsigned>(step >> bits) - static_cast<unsigned>(wrapped >> bits);
      };
      add_digit({divisor(items), digit.slot_stride - wrapped_slots, carry(0), carry(32)});
      items *= digit.extent;
      wrapped_slots = digit.extent * digit.slot_stride;
      wrapped = digit.extent * step;
    }
    sweep.digit_count = digit_count_ - sweep.first_digit;
    sweep.end_item = items;
    return sweep;
  }

  void add(ScriptSweep sweep, Action action, bool loads = false, bool stores = false) {
    if (script_.sweep_count == kernels::max_script_sweeps)
      throw std::length_error("a script has too many sweeps");
    sweep.action = action;
    sweep.loads = loads;
    sweep.stores = stores;
    script_.sweeps[script_.sweep_count++] = sweep;
  }

  kernels::Divisor prime_weight(const Sweep& sweep) {
    if (!sweep.is_permuted()) return {};
    const TileDigit& prime = layout_.digit(0, prime_digit);
    script_.prime = prime.extent;
    script_.by_prime = divisor(prime.extent);
    return divisor(prime.weight(sweep.order));
  }

  // A stage itself only reaches shared memory and plain ends. For anything else, a sweep before or
  // after it moves its values one by one, with the leg as one more digit.
  void write_stage(const Sweep& sweep, const std::vector<size_t>& nest) {
    const ItemDigit leg = leg_of(sweep, layout_);
    std::vector<ItemDigit> digits = stage_digits(sweep, layout_, nest);
    digits.push_back(leg);
    ScriptSweep values = add_digits(digits);
    values.prime_weight = prime_weight(sweep);
    const bool loads = sweep.source.is_end();
    const bool stores = sweep.sink.is_end();
    const bool transforms = sweep.has_leg();
    if (loads || sweep.source.count > 0)
      add(values, loads ? Action::load : Action::chirp, loads && transforms);
    if (sweep.source.place == Place::pruned) {
      ScriptSweep dropped = values;
      dropped.first_item = values.end_item / leg.extent * kept_values(tile_, sweep.digit);
      add(dropped, Action::clear);
    }
    if (transforms) {
      ScriptSweep stage = values;
      stage.digit_count -= 1;
      stage.end_item /= leg.extent;
      stage.radix = leg.extent;
      stage.leg_slots = leg.slot_stride;
      stage.leg_axis = leg.axis;
      stage.leg_weight = leg.weight;
      stage.split = sweep.twiddles().split;
      stage.span = sweep.span;
      stage.settled = divisor(sweep.settled);
      if (sweep.has_twiddles()) stage.twiddles = twiddle_offset(pass_, sweep, tables_);
      add(stage, action_of(sweep.body), loads, stores);
    }
    if (stores || sweep.sink.count > 0)
      add(values, stores ? Action::store : Action::unchirp, false, stores && transforms);
  }

  void write_mirror(const Sweep& sweep) {
    kernels::ScriptMirror& mirror = script_.mirror;
    for (size_t axis = 0; axis < kernels::max_tile_rank; ++axis) {
      mirror.lengths[axis] =
          axis < pass_.axes.size() ? static_cast<int>(complex_length(pass_, tile_, axis)) : 1;
    }
    mirror.prime_weight = prime_weight(sweep);
    mirror.twiddles = twiddle_offset(pass_, sweep, tables_);
    mirror.first_digit = digit_count_;
    for (int axis = 0; axis < std::ssize(pass_.axes); ++axis) {
      const auto count = static_cast<int>(tile_.radices[axis].size());
      for (int i = 0, wrapped = 0; i < count; ++i) {
        const TileDigit& digit =
            layout_.digit(axis, sweep.order == DigitOrder::input ? count - 1 - i : i);
        add_digit({divisor(digit.weight(sweep.order)), digit.slot_stride - wrapped,
                   static_cast<unsigned>(axis), 0});
        wrapped = digit.extent * digit.slot_stride;
      }
    }
    mirror.digit_count = digit_count_ - mirror.first_digit;
    add(add_digits(mirror_digits(pass_, sweep, layout_, mirror.lengths[0] / 2 + 1)),
        action_of(sweep.body));
  }

  const Pass& pass_;
  const Tile& tile_;
  LoweredPass lowered_;
  std::vector<Sweep> sweeps_;
  SharedLayout layout_;
  kernels::Script& script_;
  Tables& tables_;
  int digit_count_ = 0;
};

}  // namespace

EmittedKernel emit_built_in(const Kernel& kernel, const DeviceLimits& limits) {
  const Pass& pass = kernel.passes[0];
  kernels::ScriptArguments arguments{std::get<kernels::PassArguments>(arguments_of(kernel)), {}};
  arguments.script.threads = kernel.design.threads;
  Tables tables;
  const auto size =
      ScriptWriter(pass, kernel.design.tiles[0], limits, arguments.script, tables).write();
  return {built_in_name(pass.arithmetic, size, kernel.has_callback()),
          arguments.script.slots * complex_bytes(pass.arithmetic),
          {tables},
          arguments};
}

std::string built_in_name(Precision arithmetic, kernels::BuiltInSize size, bool callbacks) {
  const Precision narrow = arithmetic == Precision::f64 ? Precision::f32 : Precision::f16;
  return instance("BuiltIn", format_of(arithmetic).type, format_of(narrow).type, size.radix,
                  size.threads, callbacks);
}

}  // namespace stockade
