#include "plan/cost/demand.hpp"

#include <cmath>

#include "plan/cost/occupancy.hpp"
#include "plan/factors.hpp"

namespace stockade {
namespace {

// The warps of a sweep, and the cycles that they take to issue and to be served.
struct SweepCycles {
  double warps;
  double issuing;
  double serving;
};

SweepCycles cycles_of(const SweepWork& sweep, const DeviceLimits& limits) {
  const auto warps =
      static_cast<double>(round_up(sweep.items * sweep.lines, limits.warp_size)) / 32;
  return {
      warps,
      warps * sweep.instructions * limits.model.instruction * (128 / limits.operations_per_cycle),
      warps * sweep.wavefronts * limits.model.wavefront};
}

class DemandSum {
 public:
  DemandSum(const Workload& workload, const Design& design, const DeviceLimits& limits)
      : workload_(workload), design_(design), limits_(limits), model_(limits.model) {}

  Demand run(double missed) && {
    for (const SweepWork& sweep : workload_.sweeps) add_sweep(sweep);
    add_loads(missed);
    add_stores();
    add_exchange();
    add_tables();
    add_scheduling();
    add_fetching();
    return demand_;
  }

 private:
  [[nodiscard]] double first_cache_bytes() const {
    if (limits_.unified_bytes == 0) return static_cast<double>(limits_.first_cache_bytes);
    return static_cast<double>(limits_.unified_bytes - design_.shared_partition);
  }

  // The share of a multiprocessor that the other resident blocks have.
  [[nodiscard]] double other_blocks() const { return 1 - 1.0 / design_.resident_blocks; }

  void add_sweep(const SweepWork& sweep) {
    const auto [width, rounds] = sweep.deal(design_.threads);
    const bool loads = sweep.source.place == Place::global;
    const auto [warps, issuing, serving] = cycles_of(sweep, limits_);
    const double serial = rounds * width * sweep.instructions;
    // Warps wait at the barrier for those with one more turn.
    const double dealt_warps = rounds * width * design_.threads / 32.0;
    demand_.issue += issuing * dealt_warps / warps;
    demand_.wavefronts += serving;
    demand_.alone += std::sqrt(issuing * issuing + serving * serving + serial * serial) +
                     (loads ? 0 : (sweep.in_registers ? 2 : rounds) * model_.step_latency);
    // Even twiddles that hit the first-level cache queue behind the loads of other blocks.
    if (!loads && sweep.has_twiddles()) {
      demand_.alone += rounds * width * other_blocks() * model_.later_twiddle_latency;
    }
    code_ += width * sweep.instructions;
  }

  // Each load queues behind those of other blocks. Twiddles that are not eager wait in turn.
  void add_loads(double missed) {
    const SweepWork& sweep = workload_.sweeps.front();
    const auto [width, rounds] = sweep.deal(design_.threads);
    const bool eager =
        sweep.is_eager(design_.threads, registers_allowed(design_, limits_), workload_.arithmetic);
    const int late_twiddles = sweep.has_twiddles() && !eager ? sweep.twiddles().rows() : 0;
    const double item_wait =
        sweep.size * model_.load_interval + late_twiddles * model_.twiddle_latency;
    const double wait =
        model_.load_latency + (rounds - 1) * model_.reload_latency + rounds * width * item_wait;
    const double distance = workload_.loads_relayed ? model_.relayed_latency : missed;
    // Loads in flight crowd only a cache that shares its array with shared memory.
    const double crowding = limits_.unified_bytes == 0 ? 1 : 64.0 * kib / first_cache_bytes();
    demand_.queueing =
        workload_.loaded_cache_lines * distance * model_.line_residence *
        powf(static_cast<float>(crowding), static_cast<float>(model_.crowding_exponent));
    demand_.alone += demand_.queueing + distance * wait;
    demand_.spare_bytes += workload_.moved_bytes * crowding * model_.crowded_byte;
  }

  // Nothing hides the last round of stores, and large butterflies store in bursts.
  void add_stores() {
    const SweepWork& sweep = workload_.sweeps.back();
    const int rounds = sweep.deal(design_.threads).rounds;
    demand_.alone += workload_.stored_cache_lines *
                     (model_.line_drain / rounds + model_.line_burst * sweep.size);

    // A turn that ends within a line leaves sectors half written until the next.
    if (design_.threads % sweep.items != 0) {
      const int64_t turns = ceil_div(sweep.items * sweep.lines, design_.threads);
      demand_.spare_bytes += static_cast<double>(turns - 1) * workload_.cut_bytes;
    }
    // The more memory the resident blocks cover, the less orderly their traffic, and the longer a
    // half-written sector waits.
    const double spread = workload_.moved_bytes * design_.resident_blocks / (256 * kib);
    demand_.spare_bytes += spread * workload_.partial_bytes +
                           spread * spread * workload_.moved_bytes * model_.scattered_byte;
  }

  void add_exchange() {
    const double remote_bytes = workload_.exchanged_bytes * (1 - 1.0 / design_.blocks);
    demand_.wavefronts += remote_bytes * model_.exchange_byte;
  }

  void add_tables() {
    const double bytes = workload_.table_bytes;
    const double missed_bytes = bytes * bytes / (bytes + first_cache_bytes());
    demand_.last_cache +=
        workload_.twiddle_factors * model_.cache_lookup + missed_bytes * model_.cache_table_byte;
    demand_.alone += workload_.twiddled_passes * model_.factor_latency +
                     missed_bytes * model_.table_byte_latency;
  }

  void add_scheduling() {
    demand_.alone += design_.threads * model_.thread_start;
    if (workload_.chunks > 1) {
      demand_.alone += model_.ticket_latency + (workload_.stores_relayed ? model_.announcing : 0);
      demand_.last_cache += model_.ticket_counting;
    }
    // The busiest of the schedulers sets the pace.
    const int64_t all_warps =
        int64_t{design_.threads} / limits_.warp_size * design_.resident_blocks;
    demand_.issue *= static_cast<double>(round_up(all_warps, limits_.schedulers)) /
                     static_cast<double>(all_warps);
  }

  // Blocks in different steps drive each other's from the cache.
  void add_fetching() {
    const double size = code_ / model_.cached_instructions;
    const double overflow = size * size * size * size;
    demand_.issue += code_ * overflow / (1 + overflow) * other_blocks() * model_.instruction_fetch;
  }

  const Workload& workload_;
  const Design& design_;
  const DeviceLimits& limits_;
  const CostModel& model_;
  Demand demand_;
  double code_ = 0;  // the instructions in the kernel's code
};

}  // namespace

Demand least_demand(const Workload& workload, const DeviceLimits& limits) {
  Demand demand;
  for (const SweepWork& sweep : workload.sweeps) {
    const auto [warps, issuing, serving] = cycles_of(sweep, limits);
    const double serial = sweep.instructions;
    demand.issue += issuing;
    demand.wavefronts += serving;
    demand.alone += std::sqrt(issuing * issuing + serving * serving + serial * serial) +
                    (sweep.source.place == Place::global ? 0 : limits.model.step_latency);
  }
  return demand;
}

Demand demand_of(const Workload& workload, const Design& design, double missed,
                 const DeviceLimits& limits) {
  return DemandSum(workload, design, limits).run(missed);
}

}  // namespace stockade
