// Writes the steps of a pass as the script that a built-in kernel carries out.
#include <algorithm>
#include <stdexcept>

#include "plan/emit/script_items.hpp"
#include "plan/factors.hpp"
#include "plan/kernel/access.hpp"
#include "plan/kernel/r2r.hpp"
#include "plan/tile/built_in_design.hpp"

namespace stockade {
namespace {

using kernels::AccessKind;
using kernels::Action;
using kernels::line_axis;
using kernels::ScriptSweep;

AccessKind access_kind(const Pass& pass, const Tile& tile, End end) {
  const PassEnd& memory = pass.at(end);
  const bool singly = takes_single_reals(pass, tile, end);
  if (memory.storage.callback) {
    if (!memory.calls_with_reals()) return AccessKind::complex_callback;
    return singly ? AccessKind::real_callback : AccessKind::pair_callback;
  }
  if (singly || memory.pick() != nullptr) return AccessKind::real_part;
  return is_interleaved(pass, tile, end) ? AccessKind::interleaved : AccessKind::planar;
}

kernels::Narrow narrow_type(Precision stored, Precision arithmetic) {
  if (stored == arithmetic) return kernels::Narrow::no;
  if (stored == Precision::f32) return kernels::Narrow::single;
  return stored == Precision::f16 ? kernels::Narrow::half : kernels::Narrow::bfloat16;
}

Action action_of(Body body) {
  switch (body) {
    case Body::dif: return Action::dif;
    case Body::dit: return Action::dit;
    case Body::convolve: return Action::convolve;
    case Body::correlate: return Action::correlate;
    case Body::direct: return Action::direct;
    case Body::pre_process: return Action::pre_process;
    case Body::post_process: return Action::post_process;
    case Body::real_product: return Action::real_product;
    default: return Action::butterfly;
  }
}

// Padding must not cost a block that the unpadded tile leaves room for, unless it is much needed.
SlotLimits room_for_tile(const Pass& pass, const Tile& tile, int other_slots,
                         const DeviceLimits& limits) {
  const int64_t bytes = complex_bytes(pass.arithmetic);
  const int64_t unpadded =
      limits.shared_footprint((line_points(tile) * tile.lines + other_slots) * bytes);
  const int64_t blocks = std::max<int64_t>(1, limits.shared_bytes_per_multiprocessor / unpadded);
  const int64_t each = limits.shared_bytes_per_multiprocessor / blocks - limits.shared_footprint(1);
  if (keeps_tile_in_memory(pass, tile, limits))
    return {line_points(tile) * tile.lines, line_points(tile) * tile.lines, limits.bank_bytes,
            true};
  return {blocks > 4 ? each : each / bytes - other_slots,
          limits.shared_bytes_per_block / bytes - other_slots, limits.bank_bytes, true};
}

class ScriptWriter {
 public:
  ScriptWriter(const Pass& pass, const Tile& tile, const DeviceLimits& limits,
               kernels::ScriptArguments& arguments, Tables& tables)
      : pass_(pass),
        tile_(tile),
        lowered_(lower(pass, tile)),
        sweeps_(lowered_.sweeps()),
        layout_(lay_out(pass, tile, sweeps_,
                        room_for_tile(pass, tile, lowered_.operation_slots(), limits))),
        arguments_(arguments),
        script_(arguments.script),
        tables_(tables) {}

  void write() && {
    script_.slots = layout_.slots + lowered_.operation_slots();
    script_.twiddle.first_slot = layout_.slots;
    script_.zero_slot = layout_.zero_slot;
    script_.last_sweep = -1;
    script_.spectrum_pitch = pass_.has_spectra() ? 1 : 0;
    script_.spectrum_stride = pass_.convolution() != nullptr ? pass_.axes[0].in.weight : 1;
    write_box();
    write_end(End::load, sweeps_.front().source);
    write_end(End::store, sweeps_.back().sink);
    add_tables(pass_, tile_, lowered_, layout_, tables_);
    for (size_t i = 0; i < sweeps_.size(); ++i) {
      sweeps_[i].is_mirror() ? write_mirror(sweeps_[i]) : write_stage(sweeps_[i], layout_.nests[i]);
    }
    script_.load.by_stage = reaches_memory(pass_, tile_, End::load, sweeps_.front());
    script_.store.by_stage = reaches_memory(pass_, tile_, End::store, sweeps_.back());
    tables_.permutation.clear();  // the items have it
  }

 private:
  kernels::EndArguments& memory_at(End end) {
    return end == End::load ? arguments_.load : arguments_.store;
  }
  kernels::ScriptEnd& script_at(End end) { return end == End::load ? script_.load : script_.store; }

  void write_box() {
    const std::vector<PassAxis> boxes = box_axes(pass_, tile_);
    const auto [axis, taken] = line_box(pass_, tile_);
    const int64_t length = pass_.batch.empty() ? 1 : pass_.batch[axis].length;
    script_.lines = tile_.lines;
    script_.last_lines = tile_.lines / taken * static_cast<int>((length - 1) % taken + 1);
    script_.batch_rank = static_cast<int>(boxes.size());
    for (size_t i = 0; i < std::min<size_t>(boxes.size(), kernels::near_batch_rank); ++i)
      script_.boxes[i] = wide_divisor(boxes[i].length);
    for (const End end : {End::load, End::store}) {
      set_near_batch(pass_, boxes, end, memory_at(end));
      set_far_batch(pass_, boxes, end, tables_);
      script_at(end).line_weight = boxes[0].at(end).weight / taken;
      script_at(end).line_stride = memory_at(end).batch[0].stride / taken;
    }
  }

  void write_end(End end, const Port& port) {
    kernels::ScriptEnd& written = script_at(end);
    set_storage(pass_, tile_, end, written);
    for_each(std::span(lowered_.at(end)).first(port.count),
             [&](const auto& operation) { operation.set_script(written, script_); });
    if (written.doubles_all) written.fold_stride = memory_at(end).axis_stride[0];
  }

  // Returns where the new words start in the table.
  template <class Word>
  int add_words(const std::vector<ItemPoint>& points, Word word) {
    auto& table = tables_.items;
    const auto first = std::ssize(table);
    table.resize(table.size() + points.size());
    std::ranges::transform(points, table.begin() + first, word);
    return static_cast<int>(first);
  }

  // As kernels::ScriptItem.
  template <class Entry>
  int add_items(const std::vector<ItemPoint>& points, Entry entry) {
    return add_words(points, [&](const ItemPoint& point) {
      return point.slot | int64_t{point.coordinate[line_axis]} << 16 |
             int64_t{point.coordinate[0]} << 32 | int64_t{entry(point)} << 48;
    });
  }

  int add_offsets(const std::vector<ItemPoint>& points, End end) {
    const std::vector<int64_t> lines = line_offsets(pass_, tile_, end);
    const int64_t scalars = pass_.at(end).scalars_per_element();
    const auto& strides = memory_at(end).axis_stride;
    return add_words(points, [&](const ItemPoint& point) {
      const auto& at = point.coordinate;
      return lines[at[line_axis]] * scalars + at[0] * strides[0] + at[1] * strides[1] +
             at[2] * strides[2];
    });
  }

  template <class Real>
  int add_matrix(const Sweep& sweep) {
    const Matrices& matrices = *pass_.matrices();
    const std::vector<double> exact =
        r2r_matrix(matrices.kinds[sweep.axis], sweep.size, matrices.orthogonal);
    const std::vector<Real> entries(exact.begin(), exact.end());
    const auto bytes = std::as_bytes(std::span(entries));
    auto& table = tables_.items;
    const auto first = std::ssize(table);
    table.resize(first + ceil_div(std::ssize(bytes), sizeof table[0]));
    std::ranges::copy(bytes, std::as_writable_bytes(std::span(table).subspan(first)).begin());
    return static_cast<int>(first);
  }

  // A sweep over all values of the items.
  static ScriptSweep along(const ItemDigit& leg, const std::vector<ItemPoint>& points) {
    ScriptSweep sweep{};
    sweep.radix = leg.extent;
    sweep.items = static_cast<int>(points.size());
    sweep.by_items = divisor(sweep.items);
    sweep.end_value = sweep.items * leg.extent;
    sweep.leg_slots = leg.slot_stride;
    sweep.leg_weight = leg.weight;
    return sweep;
  }

  void add(ScriptSweep sweep, Action action) {
    if (++script_.last_sweep == kernels::max_script_sweeps)
      throw std::length_error("a script has too many sweeps");
    sweep.action = action;
    script_.sweeps[script_.last_sweep] = sweep;
  }

  [[nodiscard]] int permuted_slot(const Sweep& sweep, int position) const {
    if (!sweep.is_permuted()) return 0;
    const TileDigit& prime = layout_.digit(0, prime_digit);
    return tables_.permutation[position / prime.weight(sweep.order) % prime.extent];
  }

  // The sweep before or after a stage that moves its values one by one, through the operations.
  void add_move(ScriptSweep move, const ItemDigit& leg, const std::vector<ItemPoint>& points,
                End end, bool global) {
    kernels::ScriptEnd& written = script_at(end);
    if (leg.axis != 0) move.leg_weight = 0;
    if (global) written.leg_stride = leg.weight * memory_at(end).axis_stride[leg.axis];
    if (global && written.fold.length != 0) {
      // A line's weight is 1 on the real factor, and else a multiple of it.
      const auto factor = static_cast<int>(written.fold_factor.value);
      const int step = factor > 2 ? static_cast<int>(written.line_weight % factor) : 0;
      move.words = add_items(points, [&](const ItemPoint& point) {
        return written.fold.whole ? step * point.coordinate[line_axis]
                                  : point.coordinate[0] % factor;
      });
    }
    // Past the chirp there are only zeros.
    ScriptSweep padding = move;
    if (tile_.uses<Bluestein>() && leg.extent > 1) {
      const int64_t reach = ceil_div(complex_length(pass_, tile_, 0), leg.weight);
      move.end_value = move.items * static_cast<int>(reach);
    }
    padding.first_value = move.end_value;
    if (end == End::store) return add(move, global ? Action::store : Action::unchirp);
    add(move, global ? Action::load : Action::chirp);
    if (padding.first_value < padding.end_value) add(padding, Action::clear);
  }

  void write_stage(const Sweep& sweep, const std::vector<size_t>& nest) {
    const ItemDigit leg = leg_of(sweep, layout_);
    std::vector<ItemPoint> points = item_points(stage_digits(sweep, layout_, nest));
    if (sweep.is_permuted()) {
      for (ItemPoint& point : points) point.slot += permuted_slot(sweep, point.coordinate[0]);
    }
    ScriptSweep stage = along(leg, points);
    const auto bin_weight = [&](int axis) {
      return static_cast<int>(volume(std::span(pass_.axes).first(axis)));
    };
    const bool has_bins = sweep.body == Body::convolve && pass_.axes.size() > 1;
    stage.words = add_items(points, [&](const ItemPoint& point) {
      const auto& at = point.coordinate;
      if (has_bins) return at[0] + bin_weight(1) * at[1] + bin_weight(2) * at[2];
      return sweep.settled == 1 ? point.coordinate[leg.axis]
                                : point.coordinate[leg.axis] / sweep.settled;
    });
    const bool loads = sweep.source.is_end();
    const bool stores = sweep.sink.is_end();
    if (loads) stage.offsets[0] = add_offsets(points, End::load);
    if (stores) stage.offsets[1] = add_offsets(points, End::store);
    if (loads || sweep.source.count > 0) add_move(stage, leg, points, End::load, loads);
    if (sweep.source.place == Place::pruned) {
      ScriptSweep dropped = stage;
      dropped.first_value = stage.items * kept_values(tile_, sweep.digit);
      add(dropped, Action::clear);
    }
    stage.span = sweep.span;
    if (has_bins) stage.leg_weight *= bin_weight(leg.axis);
    if (sweep.has_twiddles()) stage.twiddles = twiddle_offset(pass_, sweep, tables_);
    if (sweep.body == Body::direct) {
      stage.twiddles =
          pass_.arithmetic == Precision::f64 ? add_matrix<double>(sweep) : add_matrix<float>(sweep);
    }
    if (sweep.has_leg()) add(stage, action_of(sweep.body));
    if (stores || sweep.sink.count > 0) add_move(stage, leg, points, End::store, stores);
  }

  // Its leg is the top digit of the position, unless the sweep is there to make longer runs.
  void write_mirror(const Sweep& sweep) {
    const End end = pass_.halved().value_or(End::store);
    std::array<int, kernels::max_tile_rank> lengths{1, 1, 1};
    std::array<std::vector<int>, kernels::max_tile_rank> slots{{{0}, {0}, {0}}};
    for (int axis = 0; axis < std::ssize(pass_.axes); ++axis) {
      lengths[axis] = static_cast<int>(complex_length(pass_, tile_, axis));
      slots[axis] = position_slots(layout_, axis, lengths[axis], sweep.order);
    }
    const int bins = lengths[0] / 2 + 1;
    const int last = static_cast<int>(tile_.radices[0].size()) - 1;
    const TileDigit& top = layout_.digit(0, sweep.order == DigitOrder::input ? 0 : last);
    const bool staged = end == End::load ? tile_.staged_load : tile_.staged_store;
    const int span = staged ? bins : std::min(bins, top.weight(sweep.order));
    const ItemDigit leg{static_cast<int>(ceil_div(bins, span)), top.slot_stride, 0, span};

    std::vector<ItemPoint> points = item_points(mirror_digits(pass_, sweep, layout_, span));
    std::vector<ItemPoint> partners = points;
    for (ItemPoint& partner : partners) {
      auto& at = partner.coordinate;
      for (size_t axis = 0; axis < lengths.size(); ++axis)
        at[axis] = axis > 0 && at[axis] == 0 ? 0 : lengths[axis] - at[axis];
    }
    for (auto* side : {&points, &partners}) {
      for (ItemPoint& point : *side) {
        const auto& at = point.coordinate;
        point.slot +=
            slots[0][at[0]] + slots[1][at[1]] + slots[2][at[2]] + permuted_slot(sweep, at[0]);
      }
    }
    ScriptSweep pairs = along(leg, points);
    pairs.words = add_items(
        points, [&](const ItemPoint& point) { return partners[&point - points.data()].slot; });
    const auto spectrum_row = [&](const ItemPoint& point) {
      return (lengths[0] + 1) * (point.coordinate[1] + int64_t{lengths[1]} * point.coordinate[2]);
    };
    for (unsigned* offsets = pairs.offsets; const auto* side : {&points, &partners})
      *offsets++ = pass_.halved() ? add_offsets(*side, end) : add_words(*side, spectrum_row);
    pairs.twiddles = twiddle_offset(pass_, sweep, tables_);
    if (pass_.halved()) script_at(end).leg_stride = span * memory_at(end).axis_stride[0];
    script_.half_length = lengths[0];
    script_.period_slots = slots[0].back();
    script_.one_axis = lengths[1] * lengths[2] == 1 && pass_.twins() == 0;
    script_.twins = pass_.twins();
    script_.line_slots = layout_.digits.back().slot_stride;
    add(pairs, action_of(sweep.body));
  }

  const Pass& pass_;
  const Tile& tile_;
  LoweredPass lowered_;
  std::vector<Sweep> sweeps_;
  SharedLayout layout_;
  kernels::ScriptArguments& arguments_;
  kernels::Script& script_;
  Tables& tables_;
};

}  // namespace

void set_storage(const Pass& pass, const Tile& tile, End end, kernels::ScriptEnd& script) {
  script.access = access_kind(pass, tile, end);
  script.narrow = narrow_type(pass.at(end).storage.precision, pass.arithmetic);
}

EmittedKernel emit_built_in(const Kernel& kernel, const DeviceLimits& limits) {
  const Pass& pass = kernel.passes[0];
  kernels::ScriptArguments arguments{
      std::get<kernels::PassArguments>(arguments_of(kernel)), {}, {}, {}};
  arguments.script.threads = kernel.design.threads;
  std::vector<Tables> tables(1);
  const Tile& tile = kernel.design.tiles[0];
  ScriptWriter(pass, tile, limits, arguments, tables[0]).write();
  const bool in_memory = kernel.design.blocks_at_once > 0;
  return {built_in_name(pass.arithmetic, built_in_size(pass, tile, limits),
                        kernel.has_pointer_callback(), in_memory),
          in_memory ? 0 : arguments.script.slots * complex_bytes(pass.arithmetic),
          std::move(tables), arguments};
}

std::string built_in_name(Precision arithmetic, kernels::BuiltInSize size, bool callbacks,
                          bool in_memory) {
  return instance("BuiltIn", format_of(arithmetic).type, size.radix, size.threads, callbacks,
                  in_memory);
}

}  // namespace stockade
