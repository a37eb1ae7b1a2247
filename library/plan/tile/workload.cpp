#include "plan/tile/workload.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "kernels/butterfly_shape.hpp"
#include "plan/tile/access.hpp"

namespace stockade {
namespace {

constexpr double lanes = 32;

double step_flops(const Step& step) {
  if (step.is_mirror()) return 6.0 * step.size;
  const double flops = kernels::butterfly_flops(step.size);
  if (step.is_turning_point()) return 2 * flops + 4.0 * step.size;
  if (!step.has_twiddles()) return flops;
  return flops + 8.0 * (step.size - 1) - 4.0 * twiddle_rows(step.size);
}

double table_loads(const Step& step) {
  if (step.has_twiddles()) return twiddle_rows(step.size);
  if (step.is_turning_point()) return step.size;
  return step.is_mirror() ? step.size / 2.0 : 0;
}

bool transposes(const Pass& pass) {
  return lines_come_first(pass, End::load) != lines_come_first(pass, End::store);
}

// About what lay_out() adds: a slot to make the stride of the top digit, or of short rows, odd.
int64_t padding_slots(const Pass& pass, const Tile& tile) {
  const std::vector<int>& radices = tile.radices[0];
  const int64_t slots = line_slots(tile) * tile.lines;
  if (tile.is_rader()) return slots / 32;
  // A convolution ends in natural order, so its rows step over whole sets of columns.
  if (tile.bluestein && tile.lines % 4 == 0 && transposes(pass)) return line_slots(tile);
  int64_t row = std::reduce(radices.begin() + (radices.size() > 1 ? 1 : 0), radices.end(), 1,
                            std::multiplies());
  if (has_columns(pass)) row *= tile.lines;
  return std::max(slots / 64, row % 2 == 0 ? slots / row : 0);
}

// The positions that differ in a stage's twiddles: those of the digits after its own.
int64_t twiddle_span(const Tile& tile, const Step& step) {
  const std::vector<int>& radices =
      in_cycle(step.axis) ? tile.cycle[step.axis - first_cycle_axis] : tile.radices[step.axis];
  return std::reduce(radices.begin() + step.digit + 1, radices.end(), 1, std::multiplies());
}

double table_entries(const Pass& pass, const Tile& tile, std::span<const Step> steps) {
  double twiddles = 0;
  for (const Step& step : steps) {
    if (step.kind != StepKind::dif) continue;
    twiddles += static_cast<double>(twiddle_rows(step.size) * twiddle_span(tile, step));
  }
  double per_point = tile.bluestein ? 1.5 : tile.half_length ? 0.5 : 0;
  // In a convolution of several passes, each line has entries of its own.
  if (pass.kind == PassKind::convolution) per_point += tile.lines;
  if (pass.load.whole.chirped || pass.store.whole.chirped) per_point += 0.5 * tile.lines;
  const double cycle = tile.is_rader() ? 1.25 * tile.radices[0][prime_digit] : 0;
  return per_point * static_cast<double>(line_points(tile)) + cycle + twiddles;
}

// A cluster's lines, or a chunk's, are so few that the spare ones in its last tiles count.
double filled_share(const Pass& pass, const Tile& tile, int blocks) {
  if (blocks == 1 && !is_pipelined(pass)) return 1;
  const int64_t lines = blocks > 1 ? pass.cluster_lines : volume(pass.batch);
  return static_cast<double>(lines) /
         static_cast<double>(round_up(lines, int64_t{blocks} * tile.lines));
}

// What consecutive threads send to one block. Runs that each fill a row of its tile join up.
Run delivered_run(int64_t sent_bytes, int64_t row_bytes) {
  if (sent_bytes == row_bytes) return {line_bytes, line_bytes};
  const int64_t alignment =
      std::gcd(std::gcd(sent_bytes, row_bytes), static_cast<int64_t>(line_bytes));
  return {static_cast<double>(std::min(sent_bytes, row_bytes)), static_cast<double>(alignment)};
}

class Accountant {
 public:
  Accountant(Workload& workload, const DeviceLimits& limits)
      : workload_(workload), limits_(limits), model_(limits.model) {}

  // `next` is the tile that this pass scatters its results to, if any.
  void add_pass(const Pass& pass, const Tile& tile, bool first, const Tile* next) {
    const std::vector<Step> steps = steps_of(pass, tile);
    const int held = values_held(steps, pass.arithmetic);
    for (const Step& step : steps) {
      const bool begins = &step == &steps.front();
      const bool ends = &step == &steps.back();
      Sweep sweep{step, tile.lines, held, begins && first, ends && next != nullptr};
      if (sweep.loads) add_traffic(pass, tile, End::load, sweep);
      if (ends && next == nullptr) add_traffic(pass, tile, End::store, sweep);
      if (sweep.exchange) add_exchange(pass, tile, *next, sweep);
      add_arithmetic(pass, tile, begins, ends, sweep);
      workload_.sweeps.push_back(sweep);
    }
    workload_.twiddle_factors += twiddle_factors(pass, tile).slots();
    workload_.twiddled_passes += pass.twiddle_order != 0 ? 1 : 0;
    workload_.table_bytes +=
        table_entries(pass, tile, steps) * static_cast<double>(workload_.value_bytes);
  }

 private:
  // What the policies at one end do for each value.
  struct Fused {
    double flops = 0;
    double loads = 0;
    double instructions = 0;
  };

  void add_policies(const Pass& pass, const Tile& tile, End end, Fused& fused) {
    const WholeTransform& whole = end_of(pass, end).whole;
    const bool twiddled = end == End::store && pass.twiddle_order != 0;
    const bool chirped = tile.bluestein || whole.chirped;
    const bool folded = whole.real_factor != 0;
    fused.flops += (twiddled ? 8 : 0) + (chirped ? 2 : 0);
    fused.loads += (twiddled ? 1.2 : 0) + (chirped ? 0.5 : 0);
    fused.instructions += whole.chirped ? model_.chirp_instructions : 0;
    workload_.fused = workload_.fused || twiddled || chirped || folded;
  }

  // The extra turns that an access to shared memory takes.
  [[nodiscard]] double conflicts(const Pass& pass, const Tile& tile, const Step& step) const {
    if (is_permuted(tile, step) && !has_columns(pass)) return model_.permuted_conflicts;
    const auto banks = static_cast<int64_t>(line_bytes) / workload_.value_bytes;
    if (step.items % banks == 0 || tile.lines % banks == 0) return 0;
    return tile.is_rader() ? model_.cycle_conflicts : model_.odd_conflicts;
  }

  void add_arithmetic(const Pass& pass, const Tile& tile, bool begins, bool ends, Sweep& sweep) {
    const Step& step = sweep.step;
    Fused fused;
    if (begins) add_policies(pass, tile, End::load, fused);
    if (ends) add_policies(pass, tile, End::store, fused);
    const double flops = step_flops(step) + step.size * fused.flops;
    const double loads = table_loads(step) + step.size * fused.loads;
    const int shared_ends = (sweep.loads ? 0 : 1) + (ends && !sweep.exchange ? 0 : 1);
    const double accesses = shared_ends * step.size * (1 + conflicts(pass, tile, step)) +
                            loads * model_.table_wavefronts;
    sweep.wavefronts += accesses * lanes * static_cast<double>(workload_.value_bytes) / line_bytes;

    const double others = sweep.instructions + model_.item_instructions +
                          step.size * (2 + fused.instructions) + loads +
                          (step.is_mirror() ? model_.mirror_instructions +
                                                  model_.plane_mirror_instructions *
                                                      static_cast<double>(pass.axes.size() - 1)
                                            : 0) +
                          (step.has_leg() ? 0 : model_.copy_instructions) +
                          (is_permuted(tile, step) ? model_.permuted_instructions : 0);
    const double slowdown = pass.arithmetic == Precision::f64 ? limits_.double_slowdown : 1;
    sweep.instructions = std::max(flops * slowdown, flops + others);
  }

  void add_traffic(const Pass& pass, const Tile& tile, End end, Sweep& sweep) {
    const Access access = access_of(pass, tile, end, sweep.step);
    const bool relayed = end_of(pass, end).residence != Residence::memory;
    const double lines =
        access.bytes / access.in_warp().bytes * access.in_warp().pieces(line_bytes);
    double& priced_bytes = relayed ? workload_.relayed_bytes : workload_.memory_bytes;
    if (end == End::load) {
      priced_bytes += run_price(access, model_.load_run_bytes, model_.load_sector_bytes) +
                      access.spare_lines(access.in_warp()) * model_.load_line_bytes;
      workload_.loaded_lines = lines;
      workload_.loads_relayed = relayed;
      sweep.loads_strided = pitch_of(pass.axes[0], end).stride != 1;
    } else {
      priced_bytes += run_price(access, model_.store_run_bytes, model_.store_sector_bytes);
      workload_.stored_lines = lines;
      workload_.stores_relayed = relayed;
      add_partial_sectors(pass, tile, access, sweep.step);
    }
    if (relayed) add_requests(access, end);
    workload_.moved_bytes += access.bytes;
    sweep.wavefronts += lines * model_.line_wavefronts * lanes /
                        static_cast<double>(sweep.step.items * sweep.lines);
    sweep.instructions += access_instructions(pass, tile, end, sweep.step);
  }

  static double run_price(const Access& access, double for_run, double for_spare_sector) {
    const Run& run = access.in_tile;
    return access.bytes / run.bytes * (std::max(run.bytes, sector_bytes) + for_run) +
           access.spare_sectors(run) * for_spare_sector;
  }

  // In a pipeline the last-level cache is the busiest unit. It serves each warp's loads itself.
  void add_requests(const Access& access, End end) {
    workload_.memory_bytes +=
        end == End::load ? access.spare_lines(access.in_warp()) * model_.relayed_load_line_bytes
                         : access.spare_lines(access.in_tile) * model_.relayed_store_line_bytes;
  }

  void add_partial_sectors(const Pass& pass, const Tile& tile, const Access& stores,
                           const Step& step) {
    workload_.partial_bytes = stores.spare_sectors(stores.in_warp()) * model_.split_sector_bytes;
    if (!workload_.stores_relayed) {
      workload_.partial_bytes +=
          stores.spare_sectors(stores.in_tile) * model_.scattered_sector_bytes;
    }
    if (step.is_mirror() && pass.axes.size() > 1) {
      const int64_t rows = tile.lines * volume(pass.axes) / pass.axes[0].length;
      workload_.partial_bytes += static_cast<double>(rows) * model_.mirrored_row_bytes;
    }
    if (!stores.splits_sectors()) return;
    // The second part of a sector comes later the more values an item stores.
    const double delay = step.size * step.size / (16.0 * 16);
    workload_.cut_bytes =
        step.size * stores.in_sweep.spare_sectors() * delay * model_.late_sector_bytes;
  }

  [[nodiscard]] double access_instructions(const Pass& pass, const Tile& tile, End end,
                                           const Step& step) const {
    const bool strided = pitch_of(pass.axes[0], end).stride != 1 || pass.axes.size() > 1;
    const bool converts = end_of(pass, end).storage.precision == Precision::f16;
    // Each item finds its digits and its line by division.
    int64_t digits = tile.lines > 1 ? 1 : -1;
    for (const std::vector<int>& radices : tile.radices) digits += std::ssize(radices);
    const bool divides = step.has_leg() && !std::has_single_bit(static_cast<uint64_t>(step.items));
    const int choosing = end == End::store && tile.overlap > 0 ? 4 : 0;
    return step.size *
               ((strided ? 3 : 1.5) + choosing + (converts ? model_.half_instructions : 0)) +
           (divides ? static_cast<double>(digits) * model_.digit_instructions : 0);
  }

  void add_exchange(const Pass& pass, const Tile& tile, const Tile& next, Sweep& sweep) {
    const Access access = access_of(pass, tile, End::store, sweep.step);
    const int64_t row_bytes = next.lines * workload_.value_bytes;
    const auto is_ragged = [&](const Tile& of) {
      return of.lines * workload_.value_bytes % static_cast<int64_t>(line_bytes) != 0;
    };
    const double price = 1 + (is_ragged(tile) ? model_.ragged_sender : 0) +
                         (next.half_length ? model_.spectrum_exchange : 0);
    const double runs = access.bytes / std::min({access.in_sweep.bytes,
                                                 static_cast<double>(row_bytes), line_bytes});
    const Run delivered = delivered_run(static_cast<int64_t>(access.in_sweep.bytes), row_bytes);
    const double bytes = access.bytes * price + runs * model_.exchange_run_bytes +
                         access.spare_sectors(delivered) * model_.exchange_sector_bytes;
    workload_.exchanged_bytes += filled_share(pass, tile, workload_.blocks) * bytes;
    sweep.instructions +=
        sweep.step.size * model_.exchange_instructions * (is_ragged(next) ? 2 : 1);
  }

  Workload& workload_;
  const DeviceLimits& limits_;
  const CostModel& model_;
};

}  // namespace

Workload workload_of(std::span<const Pass> passes, std::span<const Tile> tiles, int blocks,
                     const DeviceLimits& limits) {
  Workload workload;
  workload.sweeps.reserve(8);
  workload.blocks = blocks;
  workload.chunks = passes[0].chunks.length;
  workload.grid_blocks = blocks * cluster_count(passes[0], tiles[0]) * workload.chunks;
  workload.rank = passes[0].axes.size();
  workload.filled = (filled_share(passes.front(), tiles.front(), blocks) +
                     filled_share(passes.back(), tiles.back(), blocks)) /
                    2;
  workload.value_bytes = complex_bytes(passes[0].arithmetic);
  workload.bluestein = tiles[0].bluestein;
  workload.callbacks = passes.front().load.storage.callback || passes.back().store.storage.callback;

  int64_t tile_slots = 0;
  int64_t padding = 0;
  for (size_t i = 0; i < passes.size(); ++i) {
    const Tile& tile = tiles[i];
    Accountant(workload, limits)
        .add_pass(passes[i], tile, i == 0, i + 1 < tiles.size() ? &tiles[i + 1] : nullptr);
    int64_t slots = line_slots(tile) * tile.lines;
    // A scattered spectrum has one more bin than the tile has points.
    if (i > 0 && tile.half_length) slots += slots / tile.radices[0][0];
    tile_slots = std::max(tile_slots, slots);
    padding = std::max(padding, padding_slots(passes[i], tile));
  }
  workload.shared_bytes =
      ((workload.sweeps.size() > 1 ? tile_slots : 0) + slots_beside_tile(passes, tiles)) *
      workload.value_bytes;
  workload.padding_bytes = workload.sweeps.size() > 1 ? padding * workload.value_bytes : 0;
  return workload;
}

}  // namespace stockade
