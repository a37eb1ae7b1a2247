#include "plan/cost/occupancy.hpp"

#include <algorithm>

#include "kernels/butterfly_shape.hpp"
#include "plan/factors.hpp"

namespace stockade {
namespace {

// Fitted to what NVRTC uses. It is no guarantee: a few designs spill a little with this many.
int64_t registers_needed(const Workload& workload, int threads, const DeviceLimits& limits) {
  const int64_t words = complex_bytes(workload.arithmetic) / 4;
  int64_t most = 0;
  for (const SweepWork& sweep : workload.sweeps) {
    const int width = sweep.deal(threads).width;
    const int64_t indices = sweep.has_leg() && sweep.sink.place != Place::cluster ? 0 : 2 * width;
    // Direct sums and convolutions keep more than their values alive.
    const auto prime = static_cast<int>(largest_prime_factor(sweep.size));
    const bool greedy = sweep.is_turning_point() || (sweep.body != Body::direct && prime > 16 &&
                                                     !kernels::prefers_rader(prime));
    const int64_t held = width * sweep.size * words * (sweep.body == Body::direct ? 3 : 4) / 4;
    const int64_t alive = std::min<int64_t>(held / (greedy ? 2 : 4), greedy ? 44 : 32);
    const int64_t twiddles = prime > 43 && sweep.has_twiddles() ? 24 : 0;
    // No constant offset serves strided loads, which tells once a butterfly fills the registers.
    const int64_t address = sweep.loads_strided && sweep.size >= 20 && indices == 0 ? 2 : 0;
    // A tile in registers keeps the places of its slots from the first part to the second, and
    // beside a long direct sum they cost more.
    const int64_t places = sweep.in_registers ? (prime > 16 ? held : width * sweep.size) / 2 : 0;
    most = std::max(most, held + alive + twiddles + indices + address + places);
  }
  return round_up(
      most + 12 + 5 * words + (workload.has_operations ? 8 : 0) + limits.spare_registers, 8);
}

}  // namespace

int64_t blocks_by_registers(const Workload& workload, int threads, const DeviceLimits& limits) {
  int64_t registers = registers_needed(workload, threads, limits);
  if (registers > limits.registers_per_thread + 1) return 0;
  // A callback may use every register that a thread can have.
  if (workload.callbacks) registers = limits.registers_per_thread + 1;
  const int64_t of_scheduler = limits.registers_per_multiprocessor / limits.schedulers;
  const int64_t warps =
      of_scheduler / (round_up(registers, limits.register_piece) * limits.warp_size);
  return warps * limits.schedulers * limits.warp_size / threads;
}

int registers_allowed(const Design& design, const DeviceLimits& limits) {
  const int64_t threads = round_up(int64_t{design.threads} * design.resident_blocks,
                                   int64_t{limits.schedulers} * limits.warp_size);
  const int64_t share =
      limits.registers_per_multiprocessor / threads / limits.register_piece * limits.register_piece;
  return static_cast<int>(std::min<int64_t>(share, limits.registers_per_thread)) -
         limits.spare_registers;
}

}  // namespace stockade
