// Prices a kernel. Memory, arithmetic, shared memory and latency each bound its time from below.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "plan/device_limits.hpp"
#include "plan/pass.hpp"
#include "plan/tile/design.hpp"
#include "plan/tile/steps.hpp"

namespace stockade {

// What one block of a kernel has to do, whatever its number of threads.
class Workload {
 public:
  struct Estimate {
    double cycles;
    int resident_blocks;
  };

  Workload(std::span<const Pass> passes, std::span<const Tile> tiles, int blocks,
           const DeviceLimits& limits);

  // The numbers of threads worth trying.
  [[nodiscard]] std::vector<int> thread_counts() const;

  // Empty if the block does not fit the device.
  [[nodiscard]] std::optional<Estimate> estimate(int threads) const;

 private:
  struct Sweep {
    Step step;
    int lines;
    int held;
    bool loads;
    bool exchange;
    double instructions;  // of one item
    double wavefronts;    // of a warp of items
  };

  void add_pass(const Pass& pass, const Tile& tile, bool first, bool last);
  void add_traffic(const Pass& pass, const Tile& tile, End end, Sweep& sweep);
  [[nodiscard]] int resident_blocks(int threads, int values) const;

  const DeviceLimits& limits_;
  std::vector<Sweep> sweeps_;
  int blocks_;
  int64_t value_bytes_;
  int64_t grid_blocks_;
  int64_t shared_bytes_ = 0;
  int fused_registers_ = 0;
  bool callbacks_;
  double useful_bytes_ = 0;
  double memory_bytes_ = 0;  // with the price of short runs
  double exchanged_bytes_ = 0;
};

// The least that moving `bytes` in and out again can take, launch included.
double copy_cycles(int64_t bytes, const DeviceLimits& limits);

}  // namespace stockade
