#include "plan/cost/workload.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "plan/factors.hpp"
#include "plan/kernel/access.hpp"
#include "plan/kernel/shared_layout.hpp"

namespace stockade {
namespace {

constexpr double lanes = 32;  // the model counts in warps of this many, whatever the device has

// About what lay_out() adds: a slot to make the stride of the top digit, or of short rows, odd.
int64_t padding_slots(const Pass& pass, const Tile& tile) {
  const std::vector<int>& radices = tile.radices[0];
  const int64_t slots = line_slots(tile) * tile.lines;
  int64_t row = product(radices) / (radices.size() > 1 ? radices[0] : 1);
  if (has_columns(pass)) row *= tile.lines;
  return std::max(slots / 64, row % 2 == 0 ? slots / row : 0);
}

// A cluster's lines, or a chunk's, are so few that the spare ones in its last tiles count.
double filled_share(const Pass& pass, const Tile& tile, int blocks) {
  if (blocks == 1 && pass.pipeline() == nullptr) return 1;
  const int64_t lines = blocks > 1 ? pass.cluster()->lines : volume(pass.batch);
  return static_cast<double>(lines) /
         static_cast<double>(round_up(lines, int64_t{blocks} * tile.lines));
}

// What consecutive threads send to one block. Runs that each fill a row of its tile join up.
Run delivered_run(int64_t sent_bytes, int64_t row_bytes, double cache_line_bytes) {
  if (sent_bytes == row_bytes) return {cache_line_bytes, cache_line_bytes};
  const int64_t alignment =
      std::gcd(std::gcd(sent_bytes, row_bytes), static_cast<int64_t>(cache_line_bytes));
  return {static_cast<double>(std::min(sent_bytes, row_bytes)), static_cast<double>(alignment)};
}

// Adds the work of one pass to a workload.
class PassWork {
 public:
  PassWork(const Pass& pass, const Tile& tile, const DeviceLimits& limits, Workload& workload)
      : pass_(pass),
        tile_(tile),
        limits_(limits),
        model_(limits.model),
        workload_(workload),
        lowered_(lower(pass, tile)),
        method_(
            std::visit([&](auto& method) { return method.cost(pass, tile, model_); }, tile.method)),
        value_bytes_(complex_bytes(pass.arithmetic)) {}

  // If the pass scatters its results, they go to the `next` tile.
  void add(const Pass& receiver, const Tile& next) {
    double table_values = method_.table_values;
    for (const Step& step : lowered_.steps) {
      workload_.twiddled_passes += std::holds_alternative<MakeFactors>(step) ? 1 : 0;
      if (!std::holds_alternative<Sweep>(step)) continue;
      SweepWork& sweep = workload_.sweeps.emplace_back(SweepWork{std::get<Sweep>(step)});
      if (sweep.source.place == Place::global) add_traffic(End::load, sweep);
      if (sweep.sink.place == Place::global) add_traffic(End::store, sweep);
      if (sweep.sink.place == Place::cluster) add_exchange(receiver, next, sweep);
      OperationCost operations;
      if (sweep.source.is_end()) add_operations(lowered_.load, operations);
      if (sweep.sink.is_end()) add_operations(lowered_.store, operations);
      add_arithmetic(operations, sweep);
      table_values += operations.table_values +
                      (sweep.body == Body::dif ? sweep.table_loads() * sweep.span : 0);
    }
    workload_.table_bytes += table_values * static_cast<double>(value_bytes_);
    workload_.twiddle_factors += lowered_.operation_slots();
    workload_.shared_bytes += slots_beside_tile(pass_, lowered_) * value_bytes_;
    workload_.latency_weight *= method_.latency_weight;
    const int64_t padding = method_.padding_slots.value_or(padding_slots(pass_, tile_));
    workload_.padding_bytes = std::max(workload_.padding_bytes, padding * slot_bytes(pass_, tile_));
    workload_.may_swizzle = may_swizzle(pass_, tile_);
  }

 private:
  void add_operations(const std::vector<Operation>& operations, OperationCost& sum) {
    for_each(operations, [&](const auto& operation) {
      const OperationCost cost = operation.cost({line_points(tile_), tile_.lines});
      sum = {sum.flops + cost.flops, sum.table_loads + cost.table_loads,
             sum.instructions + cost.instructions, sum.table_values + cost.table_values};
      workload_.has_operations |= cost.takes_registers;
    });
  }

  // The extra turns that an access to shared memory takes.
  [[nodiscard]] double conflicts(const Sweep& sweep) const {
    if (sweep.is_permuted() && !has_columns(pass_)) return model_.permuted_conflicts;
    const auto banks = limits_.bank_bytes / slot_bytes(pass_, tile_);
    return sweep.items % banks == 0 || sweep.lines % banks == 0 ? 0 : method_.conflicts;
  }

  void add_arithmetic(const OperationCost& operations, SweepWork& sweep) const {
    const double flops = sweep.flops() + sweep.size * operations.flops;
    const double loads = sweep.table_loads() + sweep.size * operations.table_loads;
    const int shared_ends =
        (sweep.source.place == Place::global ? 0 : 1) + (sweep.sink.place == Place::global ? 0 : 1);
    const double accesses =
        shared_ends * sweep.size * (1 + conflicts(sweep)) + loads * model_.table_wavefronts;
    sweep.wavefronts += accesses * lanes * static_cast<double>(value_bytes_) / limits_.bank_bytes;

    const auto further_axes = static_cast<double>(pass_.axes.size() - 1);
    const double others =
        sweep.instructions + model_.item_instructions +
        sweep.size * (2 + operations.instructions + (sweep.in_registers ? shared_ends : 0)) +
        loads + (sweep.is_mirror() ? model_.plane_mirror_instructions * further_axes : 0) +
        (sweep.is_mirror() && pass_.twins() != 0 ? model_.twin_instructions : 0);
    const double slowdown = pass_.arithmetic == Precision::f64 ? limits_.double_slowdown : 1;
    sweep.instructions = std::max(flops * slowdown, flops + others);
  }

  // In a pipeline the last-level cache is the busiest unit, and it serves each warp's loads itself.
  void add_traffic(End end, SweepWork& sweep) {
    const Access access = access_of(pass_, tile_, end, sweep, limits_.cache_units);
    const bool relayed = pass_.at(end).residence != Residence::memory;
    const double cache_lines =
        access.bytes / access.in_warp().bytes * access.in_warp().pieces(access.units.line_bytes);
    double& price = relayed ? workload_.relayed_bytes : workload_.memory_bytes;
    if (end == End::load) {
      const double spare = access.spare_cache_lines(access.in_warp());
      price += run_price(access, model_.load_run_bytes, model_.load_sector_bytes) +
               spare * model_.load_line_bytes;
      if (relayed) workload_.memory_bytes += spare * model_.relayed_load_line_bytes;
      workload_.loaded_cache_lines = cache_lines;
      workload_.loads_relayed = relayed;
      sweep.loads_strided = pass_.axes[0].in.stride != 1;
    } else {
      price += run_price(access, model_.store_run_bytes, model_.store_sector_bytes);
      workload_.stored_cache_lines = cache_lines;
      workload_.stores_relayed = relayed;
      add_partial_sectors(access, sweep);
    }
    workload_.moved_bytes += access.bytes;
    sweep.wavefronts += cache_lines * model_.line_wavefronts * lanes /
                        static_cast<double>(sweep.items * sweep.lines);
    sweep.instructions += access_instructions(end, sweep);
  }

  static double run_price(const Access& access, double for_run, double for_spare_sector) {
    const Run& run = access.in_tile;
    return access.bytes / run.bytes *
               (std::max<double>(run.bytes, access.units.sector_bytes) + for_run) +
           access.spare_sectors(run) * for_spare_sector;
  }

  void add_partial_sectors(const Access& stores, const Sweep& sweep) {
    workload_.partial_bytes = stores.spare_sectors(stores.in_warp()) * model_.split_sector_bytes;
    if (!workload_.stores_relayed) {
      workload_.partial_bytes +=
          stores.spare_sectors(stores.in_tile) * model_.scattered_sector_bytes;
    }
    if (!stores.splits_sectors()) return;
    // The second part of a sector comes later the more values an item stores.
    const double delay = sweep.size * sweep.size / (16.0 * 16);
    workload_.cut_bytes = sweep.size * stores.in_sweep.spare_pieces(stores.units.sector_bytes) *
                          delay * model_.late_sector_bytes;
  }

  [[nodiscard]] double access_instructions(End end, const Sweep& sweep) const {
    const bool strided = pass_.axes[0].at(end).stride != 1 || pass_.axes.size() > 1;
    const Precision stored = pass_.at(end).storage.precision;
    const bool converts = format_of(stored).arithmetic != stored;
    // Each item finds its digits and its line by division.
    int64_t digits = tile_.lines > 1 ? 1 : -1;
    for (const std::vector<int>& radices : tile_.radices) digits += std::ssize(radices);
    const bool divides =
        sweep.has_leg() && !std::has_single_bit(static_cast<uint64_t>(sweep.items));
    const int choosing = end == End::store && tile_.overlap > 0 ? 4 : 0;
    return sweep.size *
               ((strided ? 3 : 1.5) + choosing + (converts ? model_.half_instructions : 0)) +
           (divides ? static_cast<double>(digits) * model_.digit_instructions : 0);
  }

  // Columns arrive as short runs of rows. Rows arrive in the `next` tile, as many as it has lines.
  void add_exchange(const Pass& receiver, const Tile& next, SweepWork& sweep) {
    const Access access = access_of(pass_, tile_, End::store, sweep, limits_.cache_units);
    const auto sent_bytes = static_cast<int64_t>(access.in_sweep.bytes);
    const int64_t row_bytes = next.lines * value_bytes_;
    const int64_t cache_line_bytes = access.units.line_bytes;
    const Run delivered =
        arrives_in_rows(receiver)
            ? Run{access.in_sweep.bytes,
                  static_cast<double>(std::gcd(sent_bytes, cache_line_bytes))}
            : delivered_run(sent_bytes, row_bytes, static_cast<double>(cache_line_bytes));
    const double bytes =
        access.bytes + access.spare_sectors(delivered) * model_.exchange_sector_bytes;
    workload_.exchanged_bytes += filled_share(pass_, tile_, workload_.blocks) * bytes;
    const bool divides = !std::has_single_bit(static_cast<unsigned>(next.lines));
    sweep.instructions +=
        sweep.size * (model_.exchange_instructions + (divides ? model_.dividing_instructions : 0));
  }

  const Pass& pass_;
  const Tile& tile_;
  const DeviceLimits& limits_;
  const CostModel& model_;
  Workload& workload_;
  LoweredPass lowered_;
  MethodCost method_;
  int64_t value_bytes_;
};

}  // namespace

Workload workload_of(std::span<const Pass> passes, std::span<const Tile> tiles, int blocks,
                     const DeviceLimits& limits) {
  Workload workload;
  workload.sweeps.reserve(8);
  workload.blocks = blocks;
  workload.chunks = passes[0].chunks().length;
  workload.grid_blocks = blocks * cluster_count(passes[0], tiles[0]) * workload.chunks;
  workload.rank = passes[0].axes.size();
  workload.filled = (filled_share(passes.front(), tiles.front(), blocks) +
                     filled_share(passes.back(), tiles.back(), blocks)) /
                    2;
  workload.arithmetic = passes[0].arithmetic;
  workload.callbacks = passes.front().load.storage.has_pointer_callback() ||
                       passes.back().store.storage.has_pointer_callback();
  // An inlined callback has indices of 64 bits. Compilers that need spare registers spill for them.
  workload.has_operations = limits.spare_registers > 0 && (passes.front().load.storage.inlined ||
                                                           passes.back().store.storage.inlined);

  int64_t tile_slots = 0;
  for (size_t i = 0; i < passes.size(); ++i) {
    const Tile& tile = tiles[i];
    const size_t next = std::min(i + 1, passes.size() - 1);
    PassWork(passes[i], tile, limits, workload).add(passes[next], tiles[next]);
    int64_t slots = line_slots(tile) * tile.lines;
    // A scattered spectrum has one more bin than the tile has points.
    if (i > 0 && tile.paired) slots += slots / tile.radices[0][0];
    if (arrives_in_rows(passes[i]))
      slots = int64_t{least_arrival_pitch(passes[i], limits.cache_units.sector_bytes)} * tile.lines;
    tile_slots = std::max(tile_slots, slots);
  }
  // A single sweep goes from registers to registers.
  if (workload.sweeps.size() == 1) tile_slots = workload.padding_bytes = 0;
  workload.shared_bytes += tile_slots * slot_bytes(passes[0], tiles[0]);
  return workload;
}

}  // namespace stockade
