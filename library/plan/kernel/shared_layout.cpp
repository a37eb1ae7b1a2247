#include "plan/kernel/shared_layout.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "plan/factors.hpp"
#include "plan/kernel/access.hpp"

namespace stockade {
namespace {

using kernels::line_axis;
using Nest = std::vector<size_t>;

constexpr int most_banks = 64;
constexpr int sampled_groups = 6;

std::span<const std::vector<int>> cycle_of(const Tile& tile) {
  const auto* rader = std::get_if<Rader>(&tile.method);
  return rader != nullptr ? std::span(rader->cycle) : std::span<const std::vector<int>>();
}

std::vector<TileDigit> digits_of(const Tile& tile) {
  std::vector<TileDigit> digits;
  const auto add = [&](int axis, const std::vector<int>& radices, int out_weight) {
    int in_weight = product(radices);
    for (int number = 0; number < std::ssize(radices); ++number) {
      in_weight /= radices[number];
      digits.push_back({axis, number, radices[number], in_weight, out_weight});
      out_weight *= radices[number];
    }
    return out_weight;
  };
  for (int axis = 0; axis < std::ssize(tile.radices); ++axis) add(axis, tile.radices[axis], 1);
  if (tile.pruned_digit >= 0) {
    digits[tile.pruned_digit].extent = kept_values(tile, tile.pruned_digit);
  }
  // The bins of a cycle are numbered through all its axes.
  for (int set = 0, weight = 1; set < std::ssize(cycle_of(tile)); ++set) {
    weight = add(first_cycle_axis + set, cycle_of(tile)[set], weight);
  }
  digits.push_back({line_axis, 0, tile.lines, 1, 1});
  return digits;
}

class PaddingSearch {
 public:
  PaddingSearch(const Pass& pass, const Tile& tile, const std::vector<Sweep>& sweeps,
                int bank_bytes)
      : digits_(digits_of(tile)),
        banks_(static_cast<int>(bank_bytes / slot_bytes(pass, tile))),
        extra_slots_(digits_.size()),
        tile_(tile),
        sweeps_(sweeps) {
    // A spectrum of M pairs arrives in a cluster with M + 1 bins.
    if (tile.paired && pass.load.residence == Residence::cluster && !arrives_in_rows(pass))
      extra_slots_[0] = 1;
    const std::vector<int> load_order = memory_order(pass, End::load);
    const std::vector<int> store_order = memory_order(pass, End::store);

    std::vector<int> order = load_order;
    std::erase(order, line_axis);
    for (auto set = static_cast<int>(cycle_of(tile).size()); set-- > 0;) {
      order.insert(order.begin(), first_cycle_axis + set);
    }
    order.insert(has_columns(pass) ? order.begin() : order.end(), line_axis);
    nesting_ = nest(order, Sweep{.axis = first_cycle_axis});

    for (const Sweep& sweep : sweeps) {
      if (sweep.sink.is_end() || sweep.places_results() ||
          (sweep.is_permuted() && sweep.order == DigitOrder::output)) {
        choices_.push_back({nest(store_order, sweep)});
      } else if (sweep.source.is_end() || sweep.is_permuted()) {
        choices_.push_back({nest(load_order, sweep)});
      } else if (sweep.body == Body::convolve && pass.has_spectra() && pass.axes[0].in.weight > 1 &&
                 order[0] != line_axis) {
        // Neighbouring lines have neighbouring factors.
        std::vector<int> across = order;
        std::ranges::rotate(across, across.end() - 1);
        choices_.push_back({nest(across, sweep)});
      } else {
        choices_.push_back(rotations(nest(order, sweep), sweep));
      }
    }
  }

  // Tries every padding of one digit at a time, from the outermost, whose padding costs least.
  SharedLayout run(SlotLimits limits, bool swizzles) {
    if (limits.built_in && tile_.pruned_digit >= 0) {
      extra_slots_[tile_.pruned_digit] =
          tile_.radices[0][tile_.pruned_digit] - kept_values(tile_, tile_.pruned_digit);
    }
    std::vector<int> padding(digits_.size());
    SharedLayout layout{.digits = digits_, .nests = {}, .banks = banks_};
    if (tile_.lanes > 0) return across_sets(padding, layout);
    double least = arrange(padding, layout);
    least += mean_conflicts(layout, no_bound);
    // It ends when every level has had its turn since the last gain, or has had two.
    const size_t levels = nesting_.size() - 1;
    for (size_t turn = 0, end = levels; turn < end && least > perfect; ++turn) {
      const size_t level = levels - turn % levels;
      int best = padding[level];
      for (padding[level] = 0; padding[level] < banks_; ++padding[level]) {
        double cost = arrange(padding, layout);
        if (layout.slots > limits.most) break;
        if (layout.slots > limits.comfortable) cost += price_of_a_block;
        cost += mean_conflicts(layout, least - cost);
        if (cost >= least - 1e-9) continue;
        least = cost;
        best = padding[level];
        end = std::min(turn + levels, 2 * levels);
      }
      padding[level] = best;
    }
    arrange(padding, layout);
    if (swizzles && least > worth_a_swizzle) {
      SharedLayout bare = layout;
      arrange(std::vector<int>(padding.size()), bare);
      if (bare.slots % banks_ == 0 && swizzle(bare) * worth_a_swizzle < least) layout = bare;
    }
    for (const std::vector<Nest>& nests : choices_)
      layout.nests.push_back(*calmest(nests, layout).first);
    return layout;
  }

 private:
  // In turns of the banks for each access.
  static constexpr double perfect = 1.01;
  static constexpr double price_of_a_block = 0.5;
  static constexpr double worth_a_swizzle = 1.1;  // for its instructions
  static constexpr double no_bound = 2 * most_banks;

  // A CPU has no banks. But values a multiple of 1 KiB apart would crowd a few sets of its cache.
  SharedLayout across_sets(std::vector<int>& padding, SharedLayout& layout) const {
    const int in_cache_line = std::max(1, banks_ / tile_.lanes);
    for (size_t level = 1; level < nesting_.size(); ++level) {
      arrange(padding, layout);
      const int stride = layout.digits[nesting_[level]].slot_stride;
      if (stride * tile_.lanes % (16 * banks_) == 0) padding[level] = in_cache_line;
    }
    arrange(padding, layout);
    for (const std::vector<Nest>& nests : choices_) layout.nests.push_back(nests[0]);
    return layout;
  }

  // Adds the best shift while one gains, and returns the conflicts that are left.
  double swizzle(SharedLayout& layout) {
    double least = mean_conflicts(layout, no_bound);
    for (int best = 1; best != 0 && least > perfect && layout.swizzle.size() < 3;) {
      best = 0;
      layout.swizzle.push_back(0);
      for (int shift = 1; layout.slots >> shift > 1; ++shift) {
        layout.swizzle.back() = shift;
        const double turns = mean_conflicts(layout, least);
        if (turns >= least - 1e-9) continue;
        least = turns;
        best = shift;
      }
      layout.swizzle.back() = best;
    }
    std::erase(layout.swizzle, 0);
    return least;
  }

  [[nodiscard]] Nest nest(const std::vector<int>& axes, const Sweep& sweep) const {
    Nest result;
    for (const int axis : axes) {
      const auto first = std::ssize(result);
      for (size_t i = 0; i < digits_.size(); ++i) {
        const bool leg = sweep.has_leg() && axis == sweep.axis && digits_[i].number == sweep.digit;
        // Within a cycle, its digits stand for the prime's.
        const bool replaced = tile_.uses<Rader>() && in_cycle(sweep.axis) && i == prime_digit;
        if (digits_[i].axis == axis && !leg && !replaced) result.push_back(i);
      }
      std::ranges::sort(result.begin() + first, result.end(), {},
                        [&](size_t i) { return digits_[i].weight(sweep.order); });
    }
    return result;
  }

  // The nest itself, and with each other digit moved to the front. A turning point or a mirror
  // reads its table in order, so the digits that count there stay as they are.
  [[nodiscard]] std::vector<Nest> rotations(const Nest& nest, const Sweep& sweep) const {
    std::vector<Nest> all{nest};
    for (int i = 1; i < std::ssize(nest); ++i) {
      const TileDigit& digit = digits_[nest[i]];
      const bool fixed = sweep.body == Body::convolve || sweep.is_mirror() ||
                         (sweep.body == Body::correlate && in_cycle(digit.axis));
      if (digit.extent == 1 || fixed) continue;
      Nest& rotated = all.emplace_back(nest);
      std::rotate(rotated.begin(), rotated.begin() + i, rotated.begin() + i + 1);
    }
    return all;
  }

  // The mean number of turns that the banks take to serve a group of consecutive items.
  double conflicts(const Nest& nest, const SharedLayout& layout) {
    counter_.assign(nest.size(), 0);
    int slot = 0;
    int turns = 0;
    int groups = 0;
    for (bool more = true; more && groups < sampled_groups; ++groups) {
      std::array<uint8_t, most_banks> hits{};
      int most = 0;
      for (int lane = 0; more && lane < banks_; ++lane) {
        most = std::max<int>(most, ++hits[layout.bank_of(slot)]);
        size_t level = 0;
        for (; level < nest.size(); ++level) {
          const TileDigit& digit = layout.digits[nest[level]];
          slot += digit.slot_stride;
          if (++counter_[level] < digit.extent) break;
          counter_[level] = 0;
          slot -= digit.extent * digit.slot_stride;
        }
        more = level < nest.size();
      }
      turns += most;
    }
    return static_cast<double>(turns) / groups;
  }

  // The first of the nests that has the fewest conflicts, and those.
  std::pair<const Nest*, double> calmest(const std::vector<Nest>& nests,
                                         const SharedLayout& layout) {
    std::pair<const Nest*, double> best{nullptr, no_bound};
    for (const Nest& nest : nests) {
      const double turns = conflicts(nest, layout);
      if (turns < best.second) best = {&nest, turns};
      if (turns == 1) break;
    }
    return best;
  }

  // Over all accesses. It stops counting at `bound`.
  double mean_conflicts(const SharedLayout& layout, double bound) {
    const auto weight = [&](size_t sweep) {
      if (sweeps_[sweep].is_permuted()) return 0;  // no padding orders those accesses
      return sweep == 0 || sweep + 1 == sweeps_.size() ? 1 : 2;
    };
    double accesses = 0;
    for (size_t sweep = 0; sweep < sweeps_.size(); ++sweep) accesses += weight(sweep);
    double total = accesses;
    for (size_t sweep = 0; sweep < sweeps_.size() && total / accesses < bound; ++sweep) {
      if (weight(sweep) > 0) total += weight(sweep) * (calmest(choices_[sweep], layout).second - 1);
    }
    return total / accesses;
  }

  // Sets the strides of `layout`, and returns a slight price on its size.
  double arrange(const std::vector<int>& padding, SharedLayout& layout) const {
    layout.slots = 1;
    int points = 1;
    for (size_t level = 0; level < nesting_.size(); ++level) {
      TileDigit& digit = layout.digits[nesting_[level]];
      const int extent = digit.extent + extra_slots_[nesting_[level]];
      digit.slot_stride = layout.slots + padding[level];
      layout.slots += (extent - 1) * digit.slot_stride;
      points *= extent;
      // The position that is not in the cycle comes right after it, with room for columns.
      if (in_cycle(digit.axis) && !in_cycle(digits_[nesting_[level + 1]].axis)) {
        layout.zero_slot = layout.slots;
        layout.slots += digits_[nesting_[0]].axis == line_axis ? tile_.lines : 1;
      }
    }
    return 0.5 * (layout.slots - points) / points;
  }

  std::vector<TileDigit> digits_;
  int banks_;
  std::vector<int> extra_slots_;  // the values that each digit has room for, beyond its extent
  const Tile& tile_;
  const std::vector<Sweep>& sweeps_;
  Nest nesting_;                            // of the digits in shared memory, innermost first
  std::vector<std::vector<Nest>> choices_;  // for each sweep
  std::vector<int> counter_;                // of conflicts(), which would otherwise allocate it
};

// The threads of a warp read the `first` sweep's items of one row, and then those of the next.
void make_room_for_arrival(const Pass& pass, const Sweep& first, SlotLimits limits,
                           SharedLayout& layout) {
  const int least = least_arrival_pitch(pass, limits.sector_bytes);
  const int64_t run = round_up(first.items, limits.sector_bytes / complex_bytes(pass.arithmetic));
  const auto calm = static_cast<int>(run + round_up(least - run, layout.banks));
  const bool fits =
      int64_t{calm} * first.lines <= std::max<int64_t>(layout.slots, limits.comfortable);
  layout.arrival_pitch = fits ? calm : least;
  layout.slots = std::max(layout.slots, layout.arrival_pitch * first.lines);
}

}  // namespace

int least_arrival_pitch(const Pass& pass, int sector_bytes) {
  return static_cast<int>(
      round_up(length_at(pass, End::load, 0), sector_bytes / complex_bytes(pass.arithmetic)));
}

bool may_swizzle(const Pass& pass, const Tile& tile) {
  const auto picks = [&](End end) {
    return pass.at(end).pick() != nullptr && !picks_in_memory(pass, tile, end);
  };
  return std::has_single_bit<uint64_t>(line_points(tile) * (has_columns(pass) ? tile.lines : 1)) &&
         pass.cluster() == nullptr && !picks(End::load) && !picks(End::store);
}

SharedLayout lay_out(const Pass& pass, const Tile& tile, const std::vector<Sweep>& sweeps,
                     SlotLimits limits) {
  SharedLayout layout = PaddingSearch(pass, tile, sweeps, limits.bank_bytes)
                            .run(limits, !limits.built_in && may_swizzle(pass, tile));
  if (arrives_in_rows(pass)) make_room_for_arrival(pass, sweeps[0], limits, layout);
  return layout;
}

const TileDigit& SharedLayout::digit(int axis, int number) const {
  return *std::ranges::find_if(
      digits, [&](const TileDigit& each) { return each.axis == axis && each.number == number; });
}

std::vector<uint16_t> cycle_slots(const Tile& tile, const SharedLayout& layout) {
  const int prime = tile.radices[0][prime_digit];
  const std::vector<int> powers = powers_of_root(prime);
  std::vector<uint16_t> slots(prime);
  slots[0] = layout.zero_slot;
  for (const TileDigit& digit : layout.digits) {
    if (!in_cycle(digit.axis)) continue;
    for (int q = 0; q < prime - 1; ++q) {
      slots[powers[q]] += q / digit.in_weight % digit.extent * digit.slot_stride;
    }
  }
  return slots;
}

}  // namespace stockade
